"""The layout that town scenes share: a header, the map with its caption, and a panel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.engine.plan import Plan
from game.rules.moves import IllegalMove
from game.rules.referee import adoption
from game.ui.map.pointer import MapPointer
from game.ui.panels.caption import ROOM, Caption, draw_caption
from game.ui.panels.header import draw_header, menu_buttons
from game.ui.panels.scores import Figure, draw_scores, scores_height
from game.ui.places import Place
from game.ui.platform.geometry import FRect, Vector2
from game.ui.scene import Context, Scene
from game.ui.session import Session
from game.ui.theme import BODY, BUTTON, GAP, PAD, ROUNDER, TARGET, TIGHT, TITLE
from game.ui.widgets.controls import Control, Gesture
from game.ui.widgets.keys import ARROWS
from game.ui.widgets.layout import Column, cut_right
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Button, Ui

_BANNER, _AWNING = 70, 11
_ZOOM = 1.5
_PAN = 120


class Slide(NamedTuple):
    """What a scene is given to be a topic of the lecture."""

    title: str
    place: Place
    at_end: bool  # it was reached by going back
    turn: Callable[[int], object]  # to the next slide, or with -1, the one before

    @property
    def footer(self) -> list[Button]:
        """In place of the scene's own, since a lecture has no game to go back to or play on."""
        return [
            Button("slide.less", "Topic before", partial(self.turn, -1)),
            Button("slide.more", "Next topic", partial(self.turn, 1)),
        ]


class TownScene(Scene):
    panel_share = 0.325  # of the window's width
    has_board = False  # a part of the panel that a presenter keeps

    def __init__(self, ctx: Context, pointer: MapPointer, slide: Slide | None = None) -> None:
        super().__init__(ctx)
        self.pointer, self.view = pointer, pointer.view
        self.slide, self.place = slide, slide.place if slide else None
        self.scroll = Scroll()  # the panel's

    def heading(self) -> tuple[str, str]:
        """The title, and the line beside it."""
        raise NotImplementedError

    def back_button(self) -> Button:
        return Button("back", "Back", self.close, ("escape",), icon="back")

    def header_buttons(self, ui: Ui) -> list[Button]:
        return []

    def figures(self) -> tuple[Figure, Figure] | None:
        """The two scores at the top of the panel. They are all that a presenter sees of it."""
        return None

    def caption(self) -> Caption | None:
        return None

    def draw_map(self, ui: Ui) -> None:
        raise NotImplementedError

    def draw_panel(self, ui: Ui, column: Column) -> None:
        """`column` is the panel less its margins and scores."""
        raise NotImplementedError

    def draw_board(self, ui: Ui, column: Column) -> None:
        raise NotImplementedError

    def to_own_plan(self, ui: Ui) -> Button:
        label = "My plan" if ui.cramped else "Back to my plan"
        return Button("my plan", label, self.close, ("escape",), look="outline")

    def carry_on(self, session: Session, plan: Plan) -> Button:
        def adopt() -> None:
            try:
                session.game.make(adoption(session.level.town, plan))
            except IllegalMove as refusal:
                self.ctx.refuse(refusal)
            self.close()

        tip = "Play on from this plan. That counts as assisted, and sets no best score"
        return Button("carry on", "Use this plan (no stars)", adopt, ("a",), tip, "outline")

    @property
    def stroke(self) -> Gesture | None:
        return self.pointer if self.pointer.stroking else None

    def interrupt(self) -> None:
        self.pointer.cancel()

    def draw(self, ui: Ui) -> None:
        margin = GAP if ui.cramped else PAD
        page = Column(FRect(margin, 0, ui.area.w - 2 * margin, ui.area.h - margin))
        figures = self.figures()
        if self.slide:  # the scene takes these keys for itself while it has more to show
            ui.shortcut(partial(self.slide.turn, 1), "pagedown", "right")
            ui.shortcut(partial(self.slide.turn, -1), "pageup", "left")
        if self.ctx.preferences.presenting and figures:
            self.keep_shortcuts(ui)
            page.take(margin, 0)
            self._draw_banner(ui, page, figures)
            map_rect = page.rest
            if self.has_board:
                width = min(max(map_rect.w * 0.36, 284), 340)
                map_rect, board = cut_right(map_rect, width, margin)
                ui.box(board, ui.theme.card, ROUNDER)
                self.draw_board(ui, Column(board.inflate(-2 * PAD, -2 * GAP)))
            self._draw_map(ui, map_rect)
        else:
            self._draw_header(ui, page)
            width = max(292, min(ui.area.w * self.panel_share, 1400 * self.panel_share))
            map_rect, panel = cut_right(page.rest, max(width, 0 if ui.cramped else 348), margin)
            self._draw_map(ui, map_rect)
            self._draw_panel(ui, panel, figures)

    def keep_shortcuts(self, ui: Ui) -> None:
        """Those of the header and the panel, in a layout that shows neither."""
        with ui.hidden():
            self._draw_header(ui, Column(ui.area))
            self._draw_panel(ui, FRect(0, 0, 400, 600), self.figures())

    def _draw_header(self, ui: Ui, page: Column) -> None:
        buttons = [*self.header_buttons(ui), *menu_buttons(self.ctx.go)]
        draw_header(ui, page, self.back_button(), *self.heading(), buttons)

    def _draw_banner(self, ui: Ui, page: Column, figures: tuple[Figure, Figure]) -> None:
        row, cell = cut_right(page.take(_BANNER, TIGHT), BUTTON)
        title, scores = cut_right(row, min(480, row.w * 0.7))
        if any(figure.is_empty for figure in figures):
            title.w += scores.w * 0.46
        name = self.slide.title if self.slide else self.heading()[0]
        ui.text(name, title, TITLE, elide=True, smallest=BODY.size)
        draw_scores(ui, scores, *figures, banner=True)
        leave, keys = partial(self.ctx.preferences.set_presenting, False), ("f5", "escape")
        button = Button("presenting", "Leave presenter mode", leave, keys, icon="close")
        ui.button(FRect(cell.topleft, (BUTTON, BUTTON)), button)

    def _draw_panel(self, ui: Ui, panel: FRect, figures: tuple[Figure, Figure] | None) -> None:
        ui.box(panel, ui.theme.card, ROUNDER)
        column = Column(panel.inflate(-2 * PAD, -2 * (GAP if ui.cramped else PAD)))
        if not ui.cramped:
            ui.awning(panel, _AWNING, ui.theme.page, ROUNDER)
        if figures:
            draw_scores(ui, column.take(scores_height(ui)), *figures)
        self.draw_panel(ui, column)

    def _draw_map(self, ui: Ui, rect: FRect, aside: float = 0) -> None:
        """`aside` is kept clear at the right, in place of the camera's buttons."""
        pointer = self.pointer
        self.view.aim(rect, ROOM, aside or (0 if ui.presenting else TARGET + GAP))
        ui.add(Control("map", rect, gesture=pointer, focusable=pointer.edits))
        ui.controls.wheels.append((rect, pointer))
        with ui.clipped(rect):
            with ui.in_theme(ui.theme.outdoors):
                self.draw_map(ui)
            if pointer.by_keys and pointer.point is not None and ui.controls.focus == "map":
                _draw_crosshair(ui, pointer.point)
            if caption := self.caption():
                draw_caption(ui, cut_right(rect, aside, 0)[0], caption)
        ui.round_off(rect, ui.theme.page, ROUNDER)
        self._draw_camera_buttons(ui, rect, bool(aside) or self.ctx.preferences.presenting)
        for arrow in ARROWS if pointer.edits else ():
            ui.shortcut(partial(self._steer, arrow), arrow)

    def _steer(self, arrow: str) -> None:
        self.ctx.controls.focus = "map"
        self.pointer.key(arrow)

    def _draw_camera_buttons(self, ui: Ui, rect: FRect, hidden: bool) -> None:
        camera = self.view.camera
        zoom = partial(camera.zoom_about, camera.frame.center)
        zooms = [
            Button("zoom in", "Zoom in", partial(zoom, _ZOOM), ("plus",), icon="plus"),
            Button("zoom out", "Zoom out", partial(zoom, 1 / _ZOOM), ("minus",), icon="minus"),
            Button("fit", "Fit to town", self.view.fit, ("0",), icon="fit"),
        ]
        pans = []
        for way, icon in zip(ARROWS, ("back", "forward", "up", "down"), strict=True):
            pan = partial(camera.pan, -Vector2(ARROWS[way]) * _PAN)
            pans.append(Button(f"pan {way}", f"Pan {way}", pan, (f"ctrl+{way}",), icon=icon))
        shown = [] if hidden else zooms if camera.fitted else zooms + pans
        column = Column(FRect(rect.right - TARGET - GAP, rect.top + GAP, TARGET, rect.h))
        for button in zooms + pans:
            if button in shown:
                ui.button(column.take(TARGET, 2), replace(button, look="quiet"))
            else:
                ui.shortcut(button.action, *button.keys)


def _draw_crosshair(ui: Ui, point: Vector2) -> None:
    ui.ring(point, 30, ui.theme.card, 6)
    ui.ring(point, 28.5, ui.theme.consultant, 3)
    for way in map(Vector2, ARROWS.values()):
        ui.line(point + way * 21, point + way * 27, ui.theme.consultant, 2)
