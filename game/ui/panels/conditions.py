"""A puzzle's conditions as lamps, and what its stars ask for."""

from collections.abc import Sequence

from game.engine.costs import idle_trucks
from game.engine.plan import Plan
from game.engine.town import Town
from game.rules.wording import counted
from game.ui.map.customers import wishers
from game.ui.platform.geometry import FRect, Point, Vector2
from game.ui.theme import BOLD, CHARCOAL, GAP, GOLD, PAD, SMALL, SMALL_BOLD, TIGHT, mix
from game.ui.widgets.layout import Column, cut_left, cut_right, split
from game.ui.widgets.ui import Ui

_FACE, _ROOM_FOR_FACES = 34, 340


def draw_lamp(ui: Ui, center: Point, icon: str, lit: bool) -> None:
    """Lit, it is filled and has a tick."""
    theme = ui.theme
    ui.disc(center, 14, GOLD if lit else theme.card)
    ui.ring(center, 14, theme.ink if lit else theme.muted, 2)
    ui.icon(icon, center, 18, CHARCOAL if lit else theme.muted)
    if lit:
        corner = Vector2(center) + Vector2(10, 10)
        ui.disc(corner, 7, theme.ink)
        ui.icon("check", corner, 12, theme.card)


def draw_conditions(
    ui: Ui, rows: Column, texts: Sequence[str], icons: Sequence[str], granted: Sequence[bool]
) -> None:
    style = SMALL_BOLD if ui.cramped else BOLD
    for text, icon, lit in zip(texts, icons, granted, strict=True):
        faces = [] if rows.width < _ROOM_FOR_FACES else wishers(text)[:2]
        aside = _FACE * len(faces)
        height = max(32, ui.height(text, rows.width - 32 - GAP - aside, style))
        lamp, rest = cut_left(rows.take(height, TIGHT), 32)
        words, portraits = cut_right(rest, aside, 0)
        for at, face in enumerate(faces):
            ui.sprite(face, (portraits.left + (at + 0.5) * _FACE, portraits.centery), _FACE - 2)
        draw_lamp(ui, lamp.center, icon, lit)
        ui.paragraph(text, words, style)


def draw_feats(ui: Ui, row: FRect, runs: int, open_to_win: Sequence[bool], solved: bool) -> None:
    """Each star is earned, still to be had, or lost."""
    theme = ui.theme
    ui.box(row, mix(theme.card, theme.page, 0.9))
    texts = ("Solve it", "No hint", f"In {counted(runs, 'run')}")
    for cell, text, possible in zip(
        split(row.inflate(-PAD, -GAP), (1, 1, 1)), texts, open_to_win, strict=True
    ):
        column = Column(cell)
        ui.star(column.take(18, 0).center, 18, possible and solved)
        words = ui.text(text, column.rest, SMALL_BOLD, None if possible else theme.muted, "center")
        if not possible:
            ui.box(FRect(words.left, words.centery, words.w, 1.5), theme.muted, 0)


def draw_idle_rule(ui: Ui, rows: Column, town: Town, plan: Plan) -> None:
    """The consultant's one surprising rule, shown only when this start will call on it."""
    if len(plan.trucks) and len(idle_trucks(town, plan)):
        rule = "A truck with no orders will drive to the house with the longest ride."
        ui.write(rows, rule, SMALL, ui.theme.consultant)
