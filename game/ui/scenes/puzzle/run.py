"""The run that decides a puzzle. Its timeline shows at which step each condition came or went."""

from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise

from game.engine.consultant import HalfStep
from game.engine.plan import same_plan, switched
from game.rules.matching import switched_houses
from game.rules.narration import switchers
from game.ui.goals.puzzle import AnyPresenter
from game.ui.map.effects import draw_confetti
from game.ui.map.playback import Playback
from game.ui.map.view import MapView
from game.ui.onward import tell_if_day_is_lost
from game.ui.panels.caption import Caption
from game.ui.panels.conditions import draw_conditions
from game.ui.panels.transport import transport
from game.ui.platform.geometry import FRect
from game.ui.scene import Context
from game.ui.scenes.town_scene import TownScene
from game.ui.theme import BOLD, BUTTON, GAP, PAD, SMALL, SMALL_BOLD, TARGET, TIGHT
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_left
from game.ui.widgets.ui import Button, Look, Ui
from game.ui.working.card import card_height
from game.ui.working.explainer import Explainer


class PuzzleRun(TownScene):
    def __init__(self, ctx: Context, presenter: AnyPresenter, view: MapView, playing: bool) -> None:
        self.explainer = Explainer(ctx, view)
        super().__init__(ctx, self.explainer.pointer)
        self.presenter, self.goal, self.session = presenter, presenter.goal, presenter.session
        self.town, self.position = presenter.level.town, presenter.game.position
        halves = list(self.goal.run(self.town, self.position))
        self._granted = [self.goal.granted(self.town, self.position, half) for half in halves]
        self._jumps = presenter.jumps(halves)
        self._outcome, self._won = self.session.commit(), all(self._granted[-1])
        self.playback = Playback(halves[0], ctx.clock, playing)
        self.playback.half_steps = halves
        self.explainer.follow(self.playback, self.position.truck_names)
        self.explainer.districts = [district.trucks for district in presenter.enclosures]
        self.explainer.ends_on_a_silhouette = False  # it ends on the verdict
        self._revealed: object = None
        self._ended_at: float | None = None
        self._showed_result = False

    def heading(self) -> tuple[str, str]:
        going = "the loop is running" if self.playback.playing else "paused"
        state = "the run is over" if self.playback.finished else going
        return self.town.name, f"Hands off: {state}."

    def update(self) -> None:
        if self._showed_result and self.is_on_top:  # it stayed as the backdrop
            self.close()
            return
        playback, lit = self.playback, sum(self._granted[self.playback.arrived])
        playback.update()
        if change := sum(self._granted[playback.arrived]) - lit:
            self.ctx.speaker.play("save" if change > 0 else "waste")
        if playback.finished and self._ended_at is None:
            self._ended_at = self.ctx.clock.now
            self.ctx.speaker.play("win" if self._won else "no")
            tell_if_day_is_lost(self.ctx, self.session)
        self.explainer.center = self.presenter.center_at(self.position, playback.current)
        self.explainer.update()

    def caption(self) -> Caption:
        playback, presenter = self.playback, self.presenter
        if playback.finished:
            verdict = presenter.verdict(self.position, playback.current, self._granted[-1])
            return Caption(f"{verdict} {self._why}".strip(), "shocked" if self._won else "smug")
        return Caption(
            self.goal.narrate(playback.previous, playback.current, self.position), "calm"
        )

    def draw_map(self, ui: Ui) -> None:
        playback, view, presenter = self.playback, self.view, self.presenter
        trails = [half.plan.trucks for half in playback.half_steps[: playback.at]]
        ground = partial(presenter.draw_ground, ui, view, self.position, True)
        self.explainer.draw_map(ui, True, trails, ground)
        if not self.explainer.shown:
            presenter.draw_run(ui, view, playback)
            presenter.draw_jumps(ui, view, playback)
        presenter.draw_conditions(ui, view, self.position, playback.half_steps[playback.arrived])
        self.explainer.draw_marks(ui)
        if self._won and self._ended_at is not None:
            draw_confetti(ui, view.camera.rect, self._ended_at)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        playback, over = self.playback, self._ended_at is not None
        look: Look = "primary" if over and not self._won else "outline"
        keys = ("escape",) if self._won and over else ("escape", "return", "f")
        footer = [
            Button(
                "my plan", "Try again" if look == "primary" else "Back", self.close, keys, look=look
            )
        ]
        if over and self._won:
            footer.append(
                Button("finish", "See the result", self._finish, ("f", "return"), look="primary")
            )
        elif not over:
            footer[0] = replace(footer[0], keys=("escape",))
        ui.row(column.take_bottom(BUTTON, GAP - 2), footer)
        ui.row(
            column.take_bottom(TARGET if ui.cramped else BUTTON, TIGHT),
            transport(ui, playback, self.presenter.step_label),
            TIGHT + 2,
        )
        with self.scroll.rows(ui, column) as rows:
            self.presenter.draw_choices(ui, rows, self.position, playback.current)
            texts, icons = self.goal.conditions(self.town), self.presenter.icons()
            draw_conditions(ui, rows, texts, icons, self._granted[playback.arrived])
            rows.take(0, PAD - TIGHT)
            self._draw_working(ui, rows)
            self._draw_timeline(ui, rows)

    def _draw_working(self, ui: Ui, rows: Column) -> None:
        """A new card is scrolled into view."""
        explainer, shown = self.explainer, self.explainer.shown
        explainer.draw_controls(ui, rows)
        if shown:
            card = rows.take(card_height(ui, rows.width, shown))
            explainer.draw_card(ui, card)
            if self._revealed != (now := (shown, self.scroll.content)):
                self._revealed = now
                self.scroll.reveal(card)

    def _draw_timeline(self, ui: Ui, rows: Column) -> None:
        """A row for each step that has been seen, with how things stood after it."""
        playback = self.playback
        ui.text(
            "Step by step: click one to look",
            rows.take(SMALL.line, TIGHT),
            SMALL_BOLD,
            ui.theme.muted,
        )
        seen = [end for end in self._step_ends if end <= playback.reached]
        for before, at in pairwise([*seen[:1], *seen]):
            row, now = rows.take(TARGET + 2, 0), playback.half_steps[at]
            step = now.step
            if self.scroll.near_view(row):
                wash = ui.theme.consultant_wash if step == playback.current.step else None
                ui.plate(Control(f"step.{step}", row, partial(playback.jump, at)), "quiet", wash)
                words, rest = cut_left(row.inflate(-PAD, 0), 64)
                note = self.presenter.draw_standing(ui, rest, self.position, now)
                ui.text(self.presenter.step_name(step), words, BOLD, smallest=11)
                if at != before:
                    self._draw_switches(ui, note, playback.half_steps[before], now)
            for jump in self._jumps:
                if jump.after.step == step:
                    text = self.presenter.tell_jump(self.position, jump)
                    line = rows.take(SMALL.line, TIGHT).inflate(-PAD, 0)
                    ui.text(text, line, SMALL_BOLD, ui.theme.consultant, smallest=10)

    def _draw_switches(self, ui: Ui, rect: FRect, before: HalfStep, now: HalfStep) -> None:
        """As many names as fit, and first those that a condition is about."""
        if not switched(before.plan, now.plan):
            words = "Nothing moved" if same_plan(before.plan, now.plan) else "Only trucks moved"
            ui.text(words, rect, SMALL, ui.theme.muted, elide=True)
            return
        watched = self.presenter.watched
        names = [switchers(before, now, watched, most) for most in (3, 2, 1)]
        texts = [f"Switched: {who}" for who in names]
        if watched & {now.town.house_name(h) for h in switched_houses(before.plan, now.plan)}:
            texts += names
        for text in (*texts, f"{switched(before.plan, now.plan)} switched"):
            if ui.width(text, SMALL) <= rect.w:
                ui.text(text, rect, SMALL, ui.theme.muted)
                return

    @property
    def _step_ends(self) -> list[int]:
        return list({half.step: at for at, half in enumerate(self.playback.half_steps)}.values())

    @cached_property
    def _why(self) -> str:
        """What decided the run, as far as the verdict does not show it."""
        jumps = [self.presenter.tell_jump(self.position, jump) for jump in self._jumps[:1]]
        if self._won:
            return "".join(jumps)
        return self.presenter.post_mortem(self.position) or self._what_broke() or "".join(jumps)

    def _what_broke(self) -> str:
        """The condition that held out longest."""
        failed = [condition for condition, lit in enumerate(self._granted[-1]) if not lit]
        held = [(at, c) for at in self._step_ends for c in failed if self._granted[at][c]]
        texts = self.goal.conditions(self.town)
        if not held:
            never = [c for c in failed if not any(granted[c] for granted in self._granted)]
            return f"“{texts[never[0]]}” was never true." if never else ""
        at, condition = held[-1]
        halves = self.playback.half_steps
        before, after = halves[at], halves[min(end for end in self._step_ends if end > at)]
        step = self.presenter.step_name(after.step).lower()
        who = switchers(before, after, self.presenter.watched)
        return f"“{texts[condition]}” broke at {step}." + (f" Switched: {who}." if who else "")

    def _finish(self) -> None:
        self.playback.jump(len(self.playback.half_steps) - 1)
        self._showed_result = True
        self.ctx.go.result(self.session, self._outcome, self.playback.half_steps[-1].plan)
