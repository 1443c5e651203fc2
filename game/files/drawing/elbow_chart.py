"""The elbow: inertia and silhouette, each against the number of trucks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import wrap

from game.engine.elbow import ElbowRow, suggest
from game.files.drawing.markup import (
    BOLD,
    END,
    INK,
    MIDDLE,
    MUTED,
    RULE,
    SMALL,
    circle,
    lines,
    rect,
    svg,
    text,
)
from game.rules.ticks import ticks
from game.rules.wording import counted, shortened

_LEFT, _TOP, _WIDTH, _HEIGHT, _GAP = 70, 76, 280, 220, 76
_DASHED = 'stroke-dasharray="4 3"'
_ACCENT = "#d9422b"

Curve = dict[int, float]  # by the number of trucks


def elbow_chart(name: str, rows: Sequence[ElbowRow]) -> str:
    suggestion = suggest(rows)
    inertia = {row.trucks: row.inertia for row in rows}
    silhouette = {row.trucks: row.silhouettes.mean for row in rows if row.silhouettes}
    by_chance = {row.trucks: row.reference.mean for row in rows if row.reference}
    second = _LEFT + _WIDTH + _GAP
    title = f"{shortened(name, 35)}: {counted(suggestion.trucks, 'truck')} suggested"
    reason, below = wrap(suggestion.reason, 95), _TOP + _HEIGHT + 64
    parts = [
        text(title, _LEFT, 36, INK, 'font-size="20"', BOLD),
        text("Inertia", _LEFT, _TOP - 10, INK),
        *_panel(_LEFT, len(rows), suggestion.trucks, inertia, {}),
        text("Silhouette; dashed, in towns with no groups", second, _TOP - 10, INK),
        *_panel(second, len(rows), suggestion.trucks, silhouette, by_chance),
        *(text(line, _LEFT, below + 18 * at, MUTED) for at, line in enumerate(reason)),
    ]
    return svg(second + _WIDTH + 24, below + 18 * len(reason), parts)


def _panel(left: float, most: int, suggested: int, curve: Curve, dashed: Curve) -> Iterator[str]:
    values = [0, *curve.values(), *dashed.values()]
    low, high, bottom = 1.08 * min(values), 1.08 * max(values) or 1, _TOP + _HEIGHT

    def place(trucks: float, value: float) -> tuple[float, float]:
        return left + _WIDTH * (trucks - 0.5) / most, bottom - _HEIGHT * (value - low) / (
            high - low
        )

    yield rect(left, _TOP, _WIDTH, _HEIGHT, f'fill="none" stroke="{RULE}"')
    for tick in ticks(low, high, 6):
        yield text(f"{tick:,g}", left - 6, place(1, tick)[1] + 4, MUTED, END, SMALL)
    for tick in filter(float.is_integer, map(float, ticks(1, most, 12))):
        yield text(f"{tick:g}", place(tick, 0)[0], bottom + 18, MUTED, MIDDLE, SMALL)
    yield text("trucks", left + _WIDTH / 2, bottom + 36, INK, MIDDLE)
    for series, color, style in ((dashed, MUTED, _DASHED), (curve, INK, 'stroke-width="2"')):
        points = (place(*point) for point in series.items())
        yield lines(((*start, *end) for start, end in pairwise(points)), color, style)
    for trucks, value in curve.items():
        radius, color = (6, _ACCENT) if trucks == suggested else (3.5, INK)
        yield circle(*place(trucks, value), radius, f'fill="{color}"')
