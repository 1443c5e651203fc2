"""What stands on the journey's map: levels, names, islets, the truck, and the level's card."""

import math
from collections.abc import Sequence

from game.rules.level import Level
from game.ui.goals.registry import PRESENTERS
from game.ui.map.thumbnail import Album
from game.ui.places import place_of
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.scenes.levels.islands import sea_theme
from game.ui.scenes.levels.journey import District, Stop
from game.ui.theme import (
    BOLD,
    CHARCOAL,
    GAP,
    GOLD,
    HEADING,
    PAD,
    ROUNDER,
    SMALL,
    SMALL_BOLD,
    TARGET,
    UNSERVED,
    WHITE,
    Type,
    liveries,
    mix,
    rgb,
)
from game.ui.widgets.controls import Action, Control
from game.ui.widgets.layout import Column, cut_left, inset
from game.ui.widgets.ui import Button, Ui

_NUMBER = Type(14, "Bold")
(_RED,) = liveries(("red",))


def id(level: Level) -> str:
    return f"level.{level.id}"


def draw_stop(ui: Ui, stop: Stop, stars: int, play: Action | None) -> None:
    """A pizza for a lesson, a house for a puzzle and a face for a duel. Won, it is served."""
    level, spot = stop.level, stop.spot
    if play is None:
        ui.disc(spot, 7, mix(ui.theme.muted, ui.theme.card, 0.5))
        return
    size = 44 + 4 * ui.add(Control(id(level), _target(spot), play))
    number = str(level.story.number)
    if PRESENTERS[type(level.goal)].has_opponent:
        ui.disc(spot, size / 2 - 1, ui.theme.consultant)
        ui.sprite(Sprite(f"consultant-{'sulky' if stars else 'smug'}"), spot, size - 8)
        corner = spot + Vector2(17, -15)
        ui.disc(corner, 11, ui.theme.consultant)
        ui.label(number, corner, _NUMBER, ui.theme.card)
    elif level.story.core:
        ui.sprite(Sprite("pizza"), spot, size - 2)
        ui.label(number, spot, BOLD, CHARCOAL)
    else:
        color = (_RED if stars else UNSERVED).color
        ui.sprite(Sprite(place_of(level).house, color, bare=True), spot, size)
        ui.label(number, spot + Vector2(0, size * 0.185), _NUMBER, CHARCOAL)
    if stars:
        ui.stars((spot.x - 1.62 * 13, spot.y + 25), 13, stars)


def draw_finish(ui: Ui, spot: Vector2, show_ending: Action) -> None:
    hot = ui.add(Control("ending", _target(spot), show_ending, tip="The ending, and the credits"))
    ui.disc(spot, 16 + 2 * hot, GOLD)
    ui.icon("flag", spot, 22, CHARCOAL)


def draw_truck(ui: Ui, stops: Sequence[Stop], number: float) -> None:
    """It parks at a puzzle's turning, and above a lesson's pizza."""

    def parking(stop: Stop) -> Vector2:
        return stop.turning - Vector2(0, 34 if stop.level.story.core else 10)

    before, after = (parking(stops[whole(number) - 1]) for whole in (math.floor, math.ceil))
    spot = before.lerp(after, number % 1 if after.x > before.x else round(number % 1))
    ui.sprite(Sprite("truck", _RED.color, _RED.emblem), spot, 44)


def draw_name(ui: Ui, district: District, button: Button) -> None:
    width = min(ui.width(button.label, BOLD) + 1.5 * PAD, district.rect.w - GAP)
    plate = FRect(0, district.rect.top + GAP, width, TARGET)
    plate.centerx = district.rect.centerx
    control = Control(button.id, plate, button.action, None, button.keys, button.tip)
    control.enabled, control.focusable = button.enabled, False
    color = mix(rgb(district.place.accent), CHARCOAL, 0.3 if ui.add(control) else 0.18)
    ui.box(plate.inflate(0, -4), color, TARGET)
    ui.text(button.label, plate.inflate(-PAD, 0), BOLD, WHITE, "center", smallest=11)


def draw_islet(ui: Ui, cell: FRect, button: Button) -> None:
    hot = ui.add(Control(button.id, cell, button.action, None, button.keys, button.tip))
    with ui.in_theme(sea_theme(ui.theme.is_dark)):
        ui.sprite(Sprite("islet", ui.theme.ground), (cell.centerx, cell.top + 38), 96)
        spot = Vector2(cell.centerx, cell.top + 24 - 3 * hot)
        ui.disc(spot, 21, ui.theme.card)
        ui.ring(spot, 21, ui.theme.accent, 2.5)
        ui.icon(button.icon, spot, 26, ui.theme.ink)
    label = Column(cell).take_bottom(SMALL.line)
    ui.text(button.label, label, SMALL_BOLD, align="center", elide=True)


def draw_card(ui: Ui, card: FRect, album: Album, level: Level, stars: int, is_next: bool) -> None:
    theme, presenter = ui.theme, PRESENTERS[type(level.goal)]
    ui.box(card, theme.card, ROUNDER)
    picture, words = cut_left(inset(card, GAP - 2), 104, GAP + 2)
    album.show_level(ui, picture, level)
    column = Column(words.move(0, 2))
    about = [f"Level {level.story.number}", presenter.title, *["Next"] * is_next]
    ui.text(" · ".join(about), column.take(SMALL.line, 0), SMALL, theme.muted, smallest=11)
    ui.text(level.town.name, column.take(26, 0), HEADING, smallest=SMALL.size)
    ui.stars(column.take(22).midleft, 18, stars)


def _target(spot: Vector2) -> FRect:
    return FRect(0, 0, 36, 36).move_to(center=spot)
