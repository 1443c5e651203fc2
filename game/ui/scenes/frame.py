"""The layout that town scenes share: a header, the map with its caption, and a panel."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect, Vector2

from game.ui.kit.controls import Action, Control, Gesture
from game.ui.kit.keys import ARROWS
from game.ui.kit.layout import Column, cut_left, cut_right
from game.ui.kit.ui import Button, Ui
from game.ui.map.pointer import MapPointer
from game.ui.scene import Scene
from game.ui.scenes.scores import Figure, draw_scores, scores_height
from game.ui.theme import (
    BODY,
    BUTTON,
    GAP,
    HEADER,
    HEADING,
    PAD,
    ROUNDER,
    SMALL,
    TARGET,
    TIGHT,
    TITLE,
    WIDE,
)

if TYPE_CHECKING:
    from game.ui.app import App

_FACE, _CAPTION, _BANNER = 44, 56, 70
_ZOOM = 1.5
_PAN = 120


class Caption(NamedTuple):
    text: str
    face: str = ""  # the consultant's mood, if it is the consultant who speaks


def draw_header(
    ui: Ui, column: Column, back: Button | None, title: str, goal: str, buttons: Sequence[Button]
) -> None:
    height = HEADER - (PAD - TIGHT if ui.cramped else 0)
    row = column.take(height, 0).inflate(0, BUTTON - height)
    if back:
        cell, row = cut_left(row, BUTTON, GAP + TIGHT)
        ui.button(cell, back)
    row, cells = cut_right(row, ui.row_width(buttons, TIGHT + 2), PAD)
    ui.row(cells, buttons, TIGHT + 2)
    style = HEADING if ui.cramped else TITLE
    cell, row = cut_left(
        row, min(ui.width(title, style), row.w if ui.cramped else row.w * 0.55), PAD
    )
    ui.text(title, cell, style, elide=True, smallest=HEADING.size)
    if ui.width(goal) <= row.w:
        ui.text(goal, row.move(0, 2), BODY, ui.theme.muted)
    elif row.w > 200 and ui.height(goal, row.w, SMALL) <= BUTTON:
        ui.paragraph(goal, row, SMALL, ui.theme.muted)
    else:
        ui.write(column, goal, SMALL, ui.theme.muted, TIGHT)


def undo_buttons(undo: Action, can_undo: bool, redo: Action, can_redo: bool) -> list[Button]:
    return [
        Button("Undo", undo, ("ctrl+z", "z"), icon="undo", enabled=can_undo),
        Button("Redo", redo, ("ctrl+y", "ctrl+shift+z", "y"), icon="redo", enabled=can_redo),
    ]


class TownScene(Scene):
    panel_share = 0.325  # of the window's width
    has_board = False  # a part of the panel that a presenter keeps

    def __init__(self, app: "App", pointer: MapPointer) -> None:
        super().__init__(app)
        self.pointer, self.view = pointer, pointer.view

    def heading(self) -> tuple[str, str]:
        """The title, and the line beside it."""
        raise NotImplementedError

    def back_button(self) -> Button:
        return Button("Back", self.close, ("escape",), icon="back")

    def header_buttons(self, ui: Ui) -> list[Button]:
        return []

    def figures(self, ui: Ui) -> tuple[Figure, Figure] | None:
        """The two scores at the top of the panel. They are all that a presenter sees of it."""
        return None

    def caption(self) -> Caption | None:
        return None

    def advance(self, ui: Ui) -> None:
        """Bring the scene up to the clock, before anything is drawn."""

    def draw_map(self, ui: Ui) -> None:
        raise NotImplementedError

    def draw_panel(self, ui: Ui, column: Column) -> None:
        """`column` is the panel less its margins and scores."""
        raise NotImplementedError

    def draw_board(self, ui: Ui, column: Column) -> None:
        raise NotImplementedError

    @property
    def stroke(self) -> Gesture | None:
        return self.pointer if self.pointer.stroking else None

    def interrupt(self) -> None:
        self.pointer.cancel()

    def draw(self, ui: Ui) -> None:
        self.advance(ui)
        margin = GAP if ui.cramped else PAD
        page = Column(FRect(margin, 0, ui.area.w - 2 * margin, ui.area.h - margin))
        figures = self.figures(ui)
        if self.app.presenting and figures:
            with ui.hidden():
                self._draw_header(ui, Column(ui.area))
                self._draw_panel(ui, FRect(0, 0, 400, 600), figures)
            page.take(margin, 0)
            self._draw_banner(ui, page, figures)
            map_rect = page.rest
            if self.has_board and map_rect.w > 800:
                map_rect, board = cut_right(map_rect, 320, margin)
                ui.box(board, ui.theme.card, ROUNDER)
                self.draw_board(ui, Column(board.inflate(-2 * PAD, -2 * GAP)))
            self._draw_map(ui, map_rect)
        else:
            self._draw_header(ui, page)
            width = max(292, min(ui.area.w * self.panel_share, 1400 * self.panel_share))
            map_rect, panel = cut_right(page.rest, max(width, 0 if ui.cramped else 348), margin)
            self._draw_map(ui, map_rect)
            self._draw_panel(ui, panel, figures)

    def _draw_header(self, ui: Ui, page: Column) -> None:
        buttons = [
            *self.header_buttons(ui),
            Button("Help", self.app.show_help, ("f1",), icon="help"),
            Button("Settings", self.app.show_settings, ("f2",), icon="settings"),
        ]
        draw_header(ui, page, self.back_button(), *self.heading(), buttons)

    def _draw_banner(self, ui: Ui, page: Column, figures: tuple[Figure, Figure]) -> None:
        row, cell = cut_right(page.take(_BANNER, TIGHT), BUTTON)
        title, scores = cut_right(row, min(420, row.w * 0.62))
        ui.text(self.heading()[0], title, TITLE, elide=True, smallest=BODY.size)
        draw_scores(ui, scores, *figures, banner=True)
        leave = Button(
            "Leave presenter mode",
            partial(self.app.set_presenting, False),
            ("f5", "escape"),
            icon="close",
        )
        ui.button(FRect(cell.topleft, (BUTTON, BUTTON)), leave)

    def _draw_panel(self, ui: Ui, panel: FRect, figures: tuple[Figure, Figure] | None) -> None:
        ui.box(panel, ui.theme.card, ROUNDER)
        column = Column(panel.inflate(-2 * PAD, -2 * (GAP if ui.cramped else PAD)))
        if figures:
            draw_scores(ui, column.take(scores_height(ui)), *figures)
        self.draw_panel(ui, column)

    def _draw_map(self, ui: Ui, rect: FRect) -> None:
        pointer = self.pointer
        self.view.aim(rect, _CAPTION, TARGET + GAP)
        ui.add(Control("Map", rect, gesture=pointer, focusable=pointer.edits))
        ui.controls.wheels.append((rect, pointer))
        with ui.clipped(rect):
            self.draw_map(ui)
            if pointer.by_keys and pointer.point is not None and ui.controls.focus == "Map":
                _draw_crosshair(ui, pointer.point)
            if caption := self.caption():
                draw_caption(ui, rect, caption)
        ui.round_off(rect, ui.theme.page, ROUNDER)
        self._draw_camera_buttons(ui, rect)
        for arrow in ARROWS if pointer.edits else ():
            ui.shortcut(partial(self._steer, arrow), arrow)

    def _steer(self, arrow: str) -> None:
        self.app.controls.focus = "Map"
        self.pointer.key(arrow)

    def _draw_camera_buttons(self, ui: Ui, rect: FRect) -> None:
        camera = self.view.camera
        zoom = partial(camera.zoom_about, camera.frame.center)
        zooms = [
            Button("Zoom in", partial(zoom, _ZOOM), ("plus",), icon="plus", look="quiet"),
            Button("Zoom out", partial(zoom, 1 / _ZOOM), ("minus",), icon="minus", look="quiet"),
            Button("Fit to town", self.view.fit, ("0",), icon="fit", look="quiet"),
        ]
        icons = {"left": "back", "right": "forward", "up": "up", "down": "down"}
        pans = [
            Button(
                f"Pan {way}",
                partial(camera.pan, -Vector2(step) * _PAN),
                (f"ctrl+{way}",),
                icon=icons[way],
                look="quiet",
            )
            for way, step in ARROWS.items()
        ]
        shown = [] if self.app.presenting else zooms if camera.fitted else zooms + pans
        column = Column(FRect(rect.right - TARGET - GAP, rect.top + GAP, TARGET, rect.h))
        for button in zooms + pans:
            if button in shown:
                ui.button(column.take(TARGET, 2), button)
            else:
                ui.shortcut(button.action, *button.keys)


def draw_caption(ui: Ui, rect: FRect, caption: Caption) -> None:
    style = SMALL if ui.cramped else BODY
    face = (TARGET if ui.cramped else _FACE) if caption.face else 0
    padding = 2 * (PAD if ui.cramped else WIDE) + face - (GAP if face else 0)
    width = min(ui.width(caption.text, style) + 2, rect.w - 2 * PAD - padding)
    height = max(
        ui.height(caption.text, width, style) + 1.5 * GAP,
        TARGET + TIGHT if ui.cramped else _FACE + TIGHT,
    )
    plate = FRect(0, 0, width + padding, height)
    plate.midbottom = (rect.centerx, rect.bottom - (GAP if ui.cramped else 1.5 * GAP))
    ui.box(plate, ui.theme.card, WIDE)
    words = plate.inflate(-padding, 0)
    if face:
        ui.sprite(f"consultant-{caption.face}", (plate.left + face / 2 + 3, plate.centery), face)
        words.left = plate.left + face + 1.5 * GAP
    ui.paragraph(caption.text, words, style, centered=not face)


def _draw_crosshair(ui: Ui, point: Vector2) -> None:
    ui.ring(point, 30, ui.theme.card, 6)
    ui.ring(point, 28.5, ui.theme.consultant, 3)
    for way in map(Vector2, ARROWS.values()):
        ui.line(point + way * 21, point + way * 27, ui.theme.consultant, 2)
