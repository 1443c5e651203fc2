"""The night of the grand opening, when everybody has come, and the credits."""

import math

import numpy as np

from game.files.campaign import campaign
from game.ui.map.customers import CAST, portrait
from game.ui.map.ground import prop_sprite
from game.ui.places import PLACES, Prop
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.scene import Context, Scene
from game.ui.theme import (
    BLACK,
    BODY,
    BUTTON,
    FIGURE,
    GAP,
    GOLD,
    HEADING,
    PAD,
    SMALL,
    SMALL_BOLD,
    TITLE,
    WHITE,
    WIDE,
    liveries,
    mix,
)
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

_FAREWELL = (
    "Mr Lloyd tears up his last invoice. “Nearest truck, middle of the houses, and again. "
    "It is all I ever knew, and you can do it with your eyes shut. Is there a job going?”"
)
_NOT_YET = "The tables are laid and the town is waiting. Mr Lloyd will not sit down until you win "
_CREDITS = (
    "The loop is Stuart Lloyd's, from 1957. James MacQueen named it k-means. "
    "David Arthur and Sergei Vassilvitskii gave it k-means++, and Peter Rousseeuw the silhouette.",
    "Ireland's towns are from GeoNames (CC BY 4.0). The type is Adobe's Source Sans. "
    "Made by the Grayville project with Python, NumPy and pygame-ce, under the MIT licence.",
)
_FLEET = liveries(("red", "green", "blue"))
_FIREWORKS, _BURST_SECONDS = 9, 2.4


class EndingScene(Scene):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.place, self._since = list(PLACES.values())[-1], ctx.clock.now
        self._stars = [ctx.saves.stars(level.id or "") for level in campaign()]
        if self._stars[-1]:
            ctx.speaker.play("win")

    def draw(self, ui: Ui) -> None:
        with ui.in_theme(ui.theme.outdoors):
            ui.box(ui.area, mix(ui.theme.ground, BLACK, 0.35), 0)
            width = min(ui.area.w - 2 * WIDE, 780)
            page = Column(FRect((ui.area.w - width) / 2, GAP, width, ui.area.h - GAP - PAD))
            button = FRect(0, 0, 220, BUTTON).move_to(center=page.take_bottom(BUTTON).center)
            credits = page.take_bottom(sum(ui.height(c, width, SMALL) + GAP for c in _CREDITS), 0)
            street = page.take_bottom(min(page.rest.h * 0.5, 250))
            self._draw_fireworks(ui, FRect(0, 0, ui.area.w, street.centery))
            _draw_party(ui, street)
            self._draw_words(ui, page)
            rows = Column(credits)
            for text in _CREDITS:
                row = rows.take(ui.height(text, width, SMALL))
                ui.paragraph(text, row, SMALL, ui.theme.muted, centered=True)
            keys = ("return", "escape")
            ui.button(
                button, Button("back", "Back to the road", self._to_the_road, keys, look="primary")
            )

    def _to_the_road(self) -> None:
        """Past the closing card, if that is what led here."""
        go = self.ctx.go
        self.close()
        if not go.scenes[-1].covers:
            go.scenes[-1].close()
            go.levels()

    def _draw_words(self, ui: Ui, page: Column) -> None:
        won, stars = self._stars[-1], sum(self._stars)
        title, style = (TITLE, SMALL) if ui.cramped else (FIGURE, BODY)
        text = _FAREWELL if won else f"{_NOT_YET}{campaign()[-1].town.name}."
        page.take(max(0, page.rest.h - 170) / 2, 0)
        heading = "Thank you for playing" if won else "The grand opening"
        ui.text(heading, page.take(title.line, GAP / 2), title, align="center")
        ui.paragraph(text, page.take(ui.height(text, page.width, style)), style, centered=True)
        tally = f"{stars} of {3 * len(self._stars)} stars"
        ui.text(tally, page.take(HEADING.line), HEADING, GOLD, "center")

    def _draw_fireworks(self, ui: Ui, sky: FRect) -> None:
        """They open slowly, at the sides, and then hang there as stars."""
        random = np.random.default_rng(3)
        for x, y in (random.random((70, 2)) * sky.size).tolist():
            ui.disc((x, y), 1, ui.theme.tree)
        for at, (x, y) in enumerate(
            random.random((_FIREWORKS * bool(self._stars[-1]), 2)).tolist()
        ):
            share = 1 - (1 - ui.clock.progress(self._since + at * 0.5, _BURST_SECONDS)) ** 3
            center = Vector2(sky.w * (0.03 + 0.12 * x + 0.82 * (at % 2)), sky.h * (0.1 + 0.7 * y))
            color = mix((GOLD, *(livery.color for livery in _FLEET))[at % 4], WHITE, 0.25)
            for spark in range(12 * bool(share)):
                way = Vector2(math.cos(spark * math.pi / 6), math.sin(spark * math.pi / 6))
                for far, size in ((0.6, 1.5), (1, 2.5)):
                    ui.disc(center + way * share * far * sky.w / 30, size, color)


def _draw_party(ui: Ui, street: FRect) -> None:
    theme, unit = ui.theme, min((street.h - 24) / 2.5, street.w / 9)
    kerb = street.top + 1.45 * unit
    ui.box(FRect(0, kerb - 0.2 * unit, ui.area.w, ui.area.h), theme.ground, 0)
    wheel = prop_sprite(ui, Prop(theme.place.landmark, paint="stone"))
    ui.sprite(wheel, (street.centerx, kerb - 0.95 * unit), 1.9 * unit)
    for at in range(-12, 13):
        livery, spot = _FLEET[at // 2 % 3], (street.centerx + at * 1.15 * unit, kerb - 0.4 * unit)
        if abs(at) % 6 in (1, 4):
            ui.sprite(Sprite("truck", livery.color, livery.emblem, at > 0), spot, 1.05 * unit)
        elif at and at % 3 == 0:
            ui.sprite(prop_sprite(ui, Prop("lantern", paint="stone")), spot, 0.8 * unit)
        elif at:
            ui.sprite(Sprite(theme.place.house, livery.color, livery.emblem), spot, 0.8 * unit)
    guests = [(name, portrait(name)) for name in CAST]
    guests.insert(len(guests) // 2, ("Mr Lloyd", Sprite("consultant-warm")))
    for at, (name, face) in enumerate(guests):
        x = street.centerx + (at + 0.5 - len(guests) / 2) * min(street.w / len(guests), 96)
        ui.sprite(face or Sprite("slice"), (x, kerb + 0.6 * unit), 0.85 * unit)
        ui.label(name, (x, kerb + 1.05 * unit + 12), SMALL_BOLD)
