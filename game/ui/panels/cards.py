"""Cards in the panel: a program in its slots, and the hand that it is written from."""

from collections.abc import Callable, Sequence
from functools import partial

from game.rules.goals.programs import RULES, Card
from game.ui.platform.geometry import FRect
from game.ui.theme import GAP, SMALL, SMALL_BOLD, TIGHT, Type, mix
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_left, inset, split
from game.ui.widgets.ui import Ui

_KEYS: dict[Card, str] = {"dispatcher": "d", "driver": "v", "median": "e", "idlest": "i"}
_NAME = Type(12, "Semibold")
_WIDTH, _HEIGHT, _CORNER = 68, 72, 6


def draw_program(
    ui: Ui,
    rows: Column,
    slots: Sequence[Card | None],
    setup: int,
    marked: int | None,
    click: Callable[[int], object] | None = None,
) -> None:
    """The first `setup` slots, and then the loop's in a tray. With `click`, they are controls."""
    theme, height = ui.theme, 52 if ui.cramped else _HEIGHT
    row = rows.take(SMALL.line + height + 2 * TIGHT + 2)
    row.w = min(row.w, len(slots) * (_WIDTH + GAP) + GAP)
    line = FRect(row.left, row.bottom - height - TIGHT, row.w - GAP - TIGHT, height)
    cells = split(line, [1] * len(slots), TIGHT)
    for cell in cells[setup:]:
        cell.x += GAP
    tray = FRect(cells[setup].left - TIGHT, row.top, 0, row.h)
    tray.w = row.right - tray.left
    ui.box(tray, theme.consultant_wash)
    title = FRect(row.left, row.top + 2, tray.left - row.left, SMALL.line)
    if setup:
        ui.text("Set-up: once", title, SMALL_BOLD, theme.muted, smallest=9)
    icon, words = cut_left(FRect(tray.left + TIGHT, title.top, tray.w - GAP, title.h), 16, TIGHT)
    ui.icon("restart", icon.center, 16, theme.consultant)
    ui.text("Loop: repeats", words, SMALL_BOLD, theme.consultant, smallest=7)
    for slot, (cell, card) in enumerate(zip(cells, slots, strict=True)):
        tip = "Take it back" if card else "Lay the next card here"
        hot = click is not None and ui.add(
            Control(f"slot.{slot}", cell, partial(click, slot), keys=(str(slot + 1),), tip=tip)
        )
        if card:
            _draw_card(ui, cell, card, hot, lit=slot == marked)
        else:
            _draw_slot(ui, cell, hot, slot == marked)


def draw_hand(ui: Ui, rows: Column, hand: Sequence[Card], lay: Callable[[Card], object]) -> None:
    """Each card beside its rule."""
    for card in hand:
        height = max(44, ui.height(RULES[card], rows.width - _WIDTH - GAP, SMALL))
        row = rows.take(height, TIGHT)
        face, words = cut_left(row, _WIDTH)
        lay_it, key = partial(lay, card), _KEYS[card]
        ui.shortcut(lay_it, key)  # the card shows its key, since a tooltip would hide a rule
        hot = ui.add(Control(f"card.{card}", row, lay_it))
        _draw_card(ui, face.inflate(0, 44 - height), card, hot)
        ui.label(key.upper(), (face.left + 11, face.centery - 11), _NAME, ui.theme.muted)
        ui.paragraph(RULES[card], words, SMALL)
    rows.take(0, TIGHT)


def _draw_card(ui: Ui, rect: FRect, card: Card, hot: bool, lit: bool = False) -> None:
    """Lit, it is dark with light print."""
    theme, name = ui.theme, card.capitalize()
    paper, ink = (theme.consultant, theme.card) if lit else (theme.card, theme.ink)
    face = FRect(rect.topleft, (rect.w, rect.h - 2))
    ui.box(face.move(0, 2), mix(theme.rule, theme.muted, 0.4), _CORNER)
    ui.box(face, mix(paper, ink, 0.08 * hot), _CORNER)
    ui.outline(face, theme.consultant if lit else theme.ink, _CORNER, 1.5)
    picture = Column(inset(face, 3))
    if ui.width(name, Type(10, "Semibold")) <= picture.width:
        ui.text(name, picture.take_bottom(_NAME.line, 0), _NAME, ink, "center", smallest=9)
    size = min(34, *picture.rest.size)
    ui.icon(f"card-{card}", picture.rest.center, size, ink if lit else theme.consultant)


def _draw_slot(ui: Ui, rect: FRect, hot: bool, marked: bool) -> None:
    theme = ui.theme
    ui.box(rect, mix(theme.control, theme.ink, 0.08 * hot), _CORNER)
    ui.outline(rect, theme.consultant if marked else theme.rule, _CORNER, 2.5 if marked else 1.5)
    if marked:
        ui.icon("plus", rect.center, 22, theme.consultant)
