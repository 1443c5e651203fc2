"""The buttons that play, step and skip the consultant's run."""

from functools import partial

from game.ui.map.playback import Playback
from game.ui.widgets.ui import Button, Ui


def transport(ui: Ui, playback: Playback, step_label: str = "") -> list[Button]:
    over, begun = playback.current.ending is not None, not playback.at_start
    play = "Pause" if playback.playing else "Replay" if over else "Play"
    icon = {"Replay": "restart"}.get(play, play.lower())
    coming = playback.half_steps[playback.at + 1 : playback.at + 2]
    moves_next = coming[0].action == "move" if coming else playback.current.action == "reassign"
    if playback.aside or (over and not playback.at_end):
        step_label = "Next"
    back, on = partial(playback.step, -1), partial(playback.step, 1)
    return [
        Button("step back", "Step back", back, ("left", "pageup"), icon="back", enabled=begun),
        Button("play", play, playback.toggle, ("space",), look="consultant", icon=icon),
        Button(
            "step",
            step_label or ("Move trucks" if moves_next else "Reassign"),
            on,
            ("right", "pagedown"),
            "The next half-step",
            icon="forward" if ui.cramped else "",
            enabled=not playback.at_end,
            sized_for="Move trucks",
        ),
        Button("skip", "Skip to the end", playback.skip, ("end",), icon="end", enabled=not over),
        Button(
            "speed",
            f"{playback.speed:g}×",
            playback.change_speed,
            ("s",),
            "Speed",
            sized_for="0.5×",
        ),
    ]
