"""One frame's canvas, with the widgets that scenes put on it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar

from game.ui.clock import Clock
from game.ui.platform.canvas import Canvas, Picture
from game.ui.platform.geometry import FRect, Point
from game.ui.platform.sprites import Sprite
from game.ui.theme import (
    BODY,
    BOLD,
    BUTTON,
    GAP,
    GOLD,
    PAD,
    ROUND,
    SMALL,
    SMALL_BOLD,
    TARGET,
    TIGHT,
    WHITE,
    Color,
    Livery,
    Theme,
    Type,
    mix,
)
from game.ui.widgets.controls import Action, Control, Controls
from game.ui.widgets.layout import Column, cut_left, cut_right, inset, split

T = TypeVar("T")
Look = Literal["plain", "primary", "consultant", "outline", "quiet"]
_ICON = 20


@dataclass(frozen=True)
class Button:
    id: str
    label: str
    action: Action
    keys: tuple[str, ...] = ()
    tip: str = ""
    look: Look = "plain"
    icon: str = ""  # shown instead of the label, which moves to the tooltip
    enabled: bool = True
    sized_for: str = ""  # the longest label, so that the row stands still when it changes


class Ui(Canvas):
    def __init__(
        self, surface: Picture, scale: float, theme: Theme, clock: Clock, controls: Controls
    ) -> None:
        super().__init__(surface, scale, theme)
        self.clock, self.controls = clock, controls
        self.presenting = False
        self.reveal: Callable[[FRect], None] | None = None  # set inside a scrolling area
        hovered = controls.hovered
        self.hovered = hovered.id if hovered else None
        controls.clear()

    @property
    def cramped(self) -> bool:
        """Large text in a small window."""
        return self.area.w < 900 or self.area.h < 560

    def add(self, control: Control) -> bool:
        """Make a control live, and say whether the pointer is on it."""
        control.visible, control.reveal = control.rect.clip(self.clip), self.reveal
        self.controls.add(control)
        return control.enabled and control.id == self.hovered

    def shortcut(self, action: Action, *keys: str) -> None:
        self.controls.shortcuts.update(dict.fromkeys(keys, action))

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Lay something out without showing it. Only its shortcuts stay live."""
        controls, letters = len(self.controls.all), len(self.lettering)
        with self.clipped(FRect()):
            yield
        del self.controls.all[controls:], self.lettering[letters:]
        self.controls.wheels.clear()

    @contextmanager
    def in_theme(self, theme: Theme) -> Iterator[None]:
        usual, self.theme = self.theme, theme
        try:
            yield
        finally:
            self.theme = usual

    def write(
        self,
        column: Column,
        text: str,
        style: Type = BODY,
        color: Color | None = None,
        gap: float = GAP,
    ) -> None:
        """A paragraph as the column's next row."""
        self.paragraph(text, column.take(self.height(text, column.width, style), gap), style, color)

    def button(self, rect: FRect, button: Button) -> None:
        tip = button.tip or (button.label if button.icon else "")
        control = Control(
            button.id, rect, button.action, None, button.keys, tip, button.label, button.enabled
        )
        ink = self.plate(control, button.look)
        if button.icon:
            self.icon(button.icon, rect.center, _ICON, ink)
        else:
            self.text(button.label, inset(rect, TIGHT), BOLD, ink, "center", smallest=SMALL.size)

    def plate(self, control: Control, look: Look = "plain", behind: Color | None = None) -> Color:
        """Add a control on a button's background, and give the colour to write on it."""
        theme = self.theme
        fill, ink = {
            "plain": (theme.control, theme.ink),
            "primary": (theme.ink, theme.card),
            "consultant": (theme.consultant, theme.card),
            "outline": (theme.card, theme.ink),
            "quiet": (behind or theme.card, theme.ink),
        }[look]
        if not control.enabled:
            fill = fill if look == "quiet" else mix(theme.control, theme.card, 0.4)
            ink = mix(theme.muted, fill, 0.45)
        if self.add(control):
            held = self.controls.held
            fill = mix(fill, ink, 0.16 if held and held.id == control.id else 0.08)
        self.box(control.rect, fill)
        if look == "outline":
            self.outline(control.rect, theme.rule, width=1.5)
        return ink

    def button_width(self, button: Button) -> float:
        return (
            BUTTON
            if button.icon
            else self.width(button.sized_for or button.label, BOLD) + 2 * PAD - GAP
        )

    def row(self, rect: FRect, buttons: Sequence[Button], gap: float = GAP) -> None:
        """Buttons that share a row's whole width."""
        cells = split(rect, [self.button_width(button) for button in buttons], gap)
        for cell, button in zip(cells, buttons, strict=True):
            self.button(cell, button)

    def row_width(self, buttons: Sequence[Button], gap: float = GAP) -> float:
        return sum(self.button_width(button) + gap for button in buttons) - gap

    def flow(self, column: Column, buttons: Sequence[Button], height: float = BUTTON) -> None:
        """Buttons in as many rows as they need."""
        waiting = list(buttons)
        while waiting:
            count = len(waiting)
            while count > 1 and self.row_width(waiting[:count]) > column.width:
                count -= 1
            self.row(column.take(height), waiting[:count])
            del waiting[:count]

    def switch(
        self,
        rect: FRect,
        id: str,
        label: str,
        on: bool,
        change: Callable[[bool], object],
        keys: tuple[str, ...] = (),
        tip: str = "",
    ) -> None:
        theme = self.theme
        self.plate(Control(id, rect, partial(change, not on), None, keys, tip, label), "quiet")
        words, track = cut_right(rect.inflate(-TIGHT, 0), 40, TIGHT)
        track = track.inflate(0, 22 - track.h)
        self.text(label, words.move(-TIGHT / 2, 0), smallest=SMALL.size)
        self.box(track, theme.good if on else mix(theme.rule, theme.muted, 0.5), 11)
        knob = (track.right - 11 if on else track.left + 11, track.centery)
        self.disc(knob, 8, theme.card)
        if on:
            self.icon("check", knob, 12, theme.good)

    def choice(
        self,
        rect: FRect,
        id: str,
        options: Mapping[T, str],
        chosen: T,
        choose: Callable[[T], object],
    ) -> None:
        """A row of options of which one is on."""
        self.box(rect, self.theme.control)
        widths = [self.width(label, SMALL_BOLD) + 1.5 * PAD for label in options.values()]
        for cell, (value, label) in zip(split(rect, widths, 0), options.items(), strict=True):
            control = Control(f"{id}.{value}".lower(), cell, partial(choose, value))
            ink = self.plate(control, "primary" if value == chosen else "plain")
            self.text(label, cell, SMALL_BOLD, ink, "center")

    def labelled(self, column: Column, label: str, share: float = 0.66) -> FRect:
        """A row with a label at its left; gives the room for the control."""
        words, room = cut_right(column.take(TARGET + TIGHT), column.width * share)
        self.text(label, words, smallest=SMALL.size)
        return room

    def stepper(
        self,
        rect: FRect,
        id: str,
        value: T,
        values: Sequence[T],
        change: Callable[[T], object],
        show: Callable[[T], str] = str,
        keys: tuple[str, ...] = (),
    ) -> None:
        """Less and more buttons around one of `values`."""
        at = values.index(value)
        less, rest = cut_left(rect, BUTTON, 0)
        middle, more = cut_right(rest, BUTTON, 0)
        for cell, icon, word, to in (
            (less, "minus", "less", at - 1),
            (more, "plus", "more", at + 1),
        ):
            there = 0 <= to < len(values)
            action = partial(change, values[to if there else at])
            shortcut = keys[:1] if to < at else keys[1:]
            self.button(
                cell,
                Button(
                    f"{id}.{word}", word.capitalize(), action, shortcut, icon=icon, enabled=there
                ),
            )
        self.text(show(value), middle, BOLD, align="center", smallest=SMALL.size)

    def meter(self, rect: FRect, share: float) -> None:
        bar = rect.inflate(0, GAP - rect.h)
        self.box(bar, self.theme.control, TIGHT)
        bar.w *= min(1, max(0.03, share))
        self.box(bar, self.theme.consultant, TIGHT)

    def awning(self, card: FRect, depth: float, behind: Color, radius: float) -> None:
        """A pizza truck's, in the place's colour, along the top of a card."""
        top = FRect(card.left, card.top - 2 * depth, card.w, 3 * depth)
        with self.clipped(card):
            for at, stripe in enumerate(split(top, [1] * (2 * round(card.w / 52) + 1), 0)):
                self.box(stripe, mix(self.theme.accent, self.theme.card, 0.8 * (at % 2)), depth)
        self.round_off(card, behind, radius)

    def star(self, center: Point, size: float, earned: bool) -> None:
        if earned:
            self.sprite(Sprite("star", GOLD), center, size)
        else:
            color = mix(self.theme.rule, self.theme.muted, 0.3)
            self.sprite(Sprite("star-empty", color), center, size)

    def stars(self, left: Point, size: float, earned: int, total: int = 3) -> None:
        for star in range(total):
            self.star((left[0] + size * (star * 1.08 + 0.5), left[1]), size, star < earned)

    def badge(self, center: Point, livery: Livery) -> None:
        self.sprite(Sprite("badge", livery.color, livery.emblem), center, 22)
        if livery.number:
            self.label(str(livery.number), center, Type(12, "Bold"), WHITE)

    def pill(self, text: str, above: Point, within: FRect, below: float = 0) -> FRect:
        """A dark label over a point, or `below` points under it if there is no room above."""
        width = min(self.width(text, SMALL_BOLD) + 1, within.w - 2 * PAD, 380)
        rect = FRect(0, 0, width + 1.5 * PAD, self.height(text, width, SMALL_BOLD) + 1.5 * GAP)
        rect.midbottom = (above[0], above[1] - TIGHT)
        if rect.top < within.top:
            rect.top = above[1] + below + TIGHT
        rect.clamp_ip(inset(within, TIGHT))
        self.box(rect, self.theme.ink, ROUND)
        self.paragraph(text, rect.inflate(-1.5 * PAD, 0), SMALL_BOLD, self.theme.card, True)
        return rect
