"""Watching the consultant. In goals that end with "hands off", this run is the player's score."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.engine.consultant import HalfStep
from game.engine.costs import bill
from game.engine.plan import Plan, switched
from game.engine.restarts import RunOptions, run
from game.engine.tasks import results
from game.rules.goals import Predict, switched_houses
from game.rules.narration import marking, narrate, verdict
from game.rules.referee import adoption
from game.rules.wording import counted, margin, quantity
from game.ui.dialogs.briefing import BriefingDialog
from game.ui.dialogs.export import ExportDialog, Subject
from game.ui.dialogs.result import ResultCard
from game.ui.jobs import Job
from game.ui.kit.layout import Column
from game.ui.kit.ui import Button, Ui
from game.ui.map.life import draw_confetti
from game.ui.map.pointer import MapPointer
from game.ui.map.view import MapView
from game.ui.scenes import ledger
from game.ui.scenes.frame import Caption, TownScene
from game.ui.scenes.playback import Playback
from game.ui.scenes.run_table import RunTable
from game.ui.scenes.scores import Figure, best_figure
from game.ui.scenes.showing import leaving_buttons
from game.ui.theme import BUTTON, GAP, TARGET, TIGHT
from game.ui.visit import Visit, stretch

_TRAIL = 40  # half-steps


class WatchScene(TownScene):
    has_board = True

    def __init__(self, visit: Visit, playing: bool = True) -> None:
        level, self.position = visit.level, visit.position
        self.visit, self.goal = visit, level.goal
        self.town, self._own_plan = level.goal.consultant_town(level.town, self.position.plan)
        view = visit.view
        if self.town is not level.town:
            view = MapView(self.town, self._own_plan.trucks, level.scenery)
            view.morph_from(stretch(level.town, self.town), visit.app.clock.now)
        super().__init__(visit.app, MapPointer(view))
        self._table = RunTable(level.goal.cost)
        self._best = best_figure(visit)  # as it was, so that it does not give the ending away
        self._score: float | None = None
        self.brief(level.goal.run_options, not level.goal.live, playing)
        if not level.goal.live:
            self.app.jobs.start(self, self._work_out_score, self._take_score)

    def brief(self, briefing: RunOptions, from_own_plan: bool, playing: bool = True) -> None:
        """Start the consultant afresh."""
        self.briefing, self.from_own_plan = briefing, from_own_plan
        level, town = self.visit.level, self.town
        plan = self._own_plan if from_own_plan else level.start
        self.names = self.position.truck_names if from_own_plan else level.truck_names
        self.playback = Playback(HalfStep(town, 0, "initial", plan), self.app.clock, playing)
        self._heard = plan
        self._ended_at: float | None = None

        def work(job: Job) -> Iterator[HalfStep]:
            for half_step in results(run(town, plan, briefing), job.report):
                _ = half_step.gas, half_step.inertia  # cached here, off the frame loop
                yield half_step

        self.app.jobs.cancel(self)
        self.app.jobs.start(self, work, self._take)

    def heading(self) -> tuple[str, str]:
        loop = "Send every house to its nearest truck, move every truck, repeat."
        if rent := self.goal.rent_for(self.playback.plan):
            loop = f"The score includes rent of {quantity(rent)}; the table does not."
        return self.town.name, loop if self.goal.live else self.goal.summary

    def header_buttons(self, ui: Ui) -> list[Button]:
        export = Button(
            "Export", self._export, ("ctrl+e",), "Save this run as a table or a picture"
        )
        if not self.goal.live:
            return [export]
        swap = partial(self.brief, replace(self.briefing, start=None), not self.from_own_plan)
        whose = "the town's plan" if self.from_own_plan else "my plan"
        return [
            *([] if ui.cramped else [Button(f"Run from {whose}", swap, ("p",), name="Run from")]),
            Button(
                "Options",
                self._ask_for_briefing,
                ("o",),
                "Starts, restarts, centres and when to stop",
            ),
            export,
        ]

    def advance(self, ui: Ui) -> None:
        playback, speaker = self.playback, self.app.speaker
        playback.advance()
        if 0 < playback.current.switched <= 30 and switched(self._heard, playback.plan):
            so_far = switched(playback.half_steps[playback.at - 1].plan, playback.plan)
            speaker.play("flip", min(7, so_far))
        self._heard = playback.plan
        if playback.finished and self._ended_at is None:
            self._ended_at = ui.clock.now
            speaker.play("win" if self._outcome == "shocked" else "drop")

    def figures(self, ui: Ui) -> tuple[Figure, Figure]:
        playback, goal, theme = self.playback, self.goal, ui.theme
        label = f"Consultant, step {playback.current.step}"
        if isinstance(goal, Predict):
            done = playback.finished and self._score is not None
            marks = Figure("Houses marked", f"{len(self.position.marks):,}")
            switches = f"{switched(self._own_plan, playback.plan):,}"
            note = counted(int(self._score or 0), "mistake") if done else ""
            return marks, Figure("Houses switched", switches, theme.consultant, note)
        price, note, color = self._price(playback.plan), "", None
        if goal.live and (record := self.visit.record):
            ahead = goal.beats(record.score, price)
            color, gap = theme.good if ahead else theme.muted, margin(price, record.score)
            behind = goal.beats(price, record.score)
            note = f"You lead by {gap}" if ahead else f"You trail by {gap}" if behind else "Level"
        return self._best, Figure(label, goal.show(price), theme.consultant, note, color)

    def caption(self) -> Caption:
        playback = self.playback
        before = playback.half_steps[max(0, playback.at - 1)]
        text = narrate(before, playback.current, self.names, self.briefing.center)
        if playback.finished and isinstance(self.goal, Predict):
            text = marking(*map(len, self._marking()))
        if playback.finished and self.goal.live:
            record = self.visit.record
            result = verdict(self.goal, record.score, self._price(playback.plan)) if record else ""
            text = f"{text} {result}." if result else f"{text} Can you do better?"
        return Caption(text, self._outcome if playback.finished else "calm")

    def draw_map(self, ui: Ui) -> None:
        playback, view, theme = self.playback, self.view, ui.theme
        earlier = playback.half_steps[max(0, playback.at - _TRAIL) : playback.at]
        trails = [half.plan.trucks for half in earlier if half.action == "reassign"]
        marks, switched = self.position.marks, []
        if not marks and 0 < playback.current.switched <= 12:
            before = playback.half_steps[playback.at - 1].plan
            switched = sorted(switched_houses(before, playback.plan))
        shown = playback.plan
        view.draw(
            ui, shown, self.names, territories=playback.at > 0, trails=trails, switched=switched
        )
        if isinstance(self.goal, Predict) and playback.finished:
            right, wrong, missed = self._marking()
            view.ring(ui, right, theme.good, "check")
            view.ring(ui, wrong, theme.bad, "close")
            view.ring(ui, missed, theme.bad, "plus")
        elif marks:
            view.ring(ui, sorted(marks), theme.consultant, "help")
        if self._ended_at is not None and self._outcome == "shocked":
            draw_confetti(ui, view.camera.rect, self._ended_at)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        height = TARGET if ui.cramped else BUTTON
        footer, transport = column.take_bottom(height, GAP - 2), column.take_bottom(height, TIGHT)
        if not self.app.presenting:
            self.draw_board(ui, column)
        ui.row(transport, self._transport(ui), TIGHT + 2)
        ui.row(footer, self._leaving(ui))

    def draw_board(self, ui: Ui, column: Column) -> None:
        playback, record, best = self.playback, self.visit.record, None
        if record and self.goal.live and self.goal.cost == self._table.cost:
            best = record.score - self.goal.rent_for(record.plan)
        self._table.draw(ui, column, playback, best)

    @property
    def _outcome(self) -> str:
        """The consultant's face at the end."""
        record = self.visit.record
        if not self.goal.live or record is None:
            return "calm"
        end = self._price(self.playback.half_steps[-1].plan)
        return "shocked" if self.goal.beats(record.score, end) else "smug"

    def _marking(self) -> tuple[list[int], list[int], list[int]]:
        """The houses that were marked rightly, marked wrongly, and missed."""
        marks, answer = self.position.marks, switched_houses(self._own_plan, self.playback.plan)
        return sorted(marks & answer), sorted(marks - answer), sorted(answer - marks)

    def _price(self, plan: Plan) -> float:
        """The goal's score of a plan, from the run's own figures where it has them."""
        known = next(
            (h for h in (self.playback.current, self.playback.half_steps[-1]) if h.plan is plan),
            None,
        )
        cost = (
            ledger.cost_of(known, self.goal.cost)
            if known
            else bill(self.town, plan, self.goal.cost)
        )
        return cost + self.goal.rent_for(plan)

    def _take(self, half_step: HalfStep) -> None:
        playback = self.playback
        if half_step.action == "initial":
            playback.half_steps, playback.plan = [half_step], half_step.plan
        else:
            playback.half_steps.append(half_step)

    def _work_out_score(self, job: Job) -> Iterator[float]:
        yield self.visit.level.score(self.position)

    def _take_score(self, score: float) -> None:
        self._score = score
        self.visit.bank(self.position, score)
        self.visit.commit()

    def _transport(self, ui: Ui) -> list[Button]:
        playback = self.playback
        over, moves_next = (
            playback.current.ending is not None,
            playback.current.action == "reassign",
        )
        play = (
            ("Pause", "pause")
            if playback.playing
            else ("Replay", "restart")
            if over
            else ("Play", "play")
        )
        step = "Move trucks" if moves_next else "Reassign"
        return [
            Button(
                "Step back",
                partial(playback.step, -1),
                ("left", "pageup"),
                icon="back",
                enabled=playback.at > 0,
            ),
            Button(
                play[0], playback.toggle, ("space",), look="consultant", icon=play[1], name="Play"
            ),
            Button(
                step,
                partial(playback.step, 1),
                ("right", "pagedown"),
                "The next half-step",
                icon="forward" if ui.cramped else "",
                enabled=not over,
                name="Step",
                sized_for="Move trucks",
            ),
            Button("Skip to the end", playback.skip, ("end",), icon="end", enabled=not over),
            Button(
                f"{playback.speed:g}×",
                playback.change_speed,
                ("s",),
                "Speed",
                name="Speed",
                sized_for="0.5×",
            ),
        ]

    def _leaving(self, ui: Ui) -> list[Button]:
        back, carry_on = leaving_buttons(ui, self.close, self._carry_on)
        if self.goal.live:
            return [back, carry_on]
        ready = self._score is not None and self.playback.half_steps[-1].ending is not None
        result = Button("See the result", self._show_result, ("f", "return"), look="primary")
        return [back, replace(result, enabled=ready)]

    def _carry_on(self) -> None:
        self.visit.make(adoption(self.town, self.playback.current.plan))
        self.close()

    def _show_result(self) -> None:
        assert self._score is not None
        ending = self.playback.half_steps[-1].plan
        self.close()
        self.app.push(ResultCard(self.visit, self.position, ending, self._score))

    def _ask_for_briefing(self) -> None:
        self.app.push(
            BriefingDialog(self.app, self.town, self.briefing, self.from_own_plan, self.brief)
        )

    def _export(self) -> None:
        start = self._own_plan if self.from_own_plan else self.visit.level.start
        subject = Subject(self.town, self.playback.current.plan, self.names, start, self.briefing)
        self.app.push(ExportDialog(self.visit, subject))
