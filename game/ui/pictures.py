"""The consultant's run as a PNG or a GIF. Needs no display."""

import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pygame
from pygame import FRect

from game.engine.centers import Center
from game.engine.consultant import HalfStep
from game.engine.costs import gas
from game.engine.plan import Plan
from game.engine.tasks import Report, unwatched
from game.files.atomic import write_atomically
from game.rules.level import Level
from game.rules.narration import narrate
from game.rules.wording import amount, counted
from game.ui.kit.clock import Clock
from game.ui.kit.controls import Controls
from game.ui.kit.layout import Column, cut_right, inset
from game.ui.kit.ui import Ui
from game.ui.map.blend import Blend
from game.ui.map.view import MapView
from game.ui.scenes import ledger
from game.ui.scenes.frame import Caption, draw_caption
from game.ui.scenes.scores import Figure, draw_scores, scores_height
from game.ui.theme import HEADER, LIGHT, PAD, ROUNDER, SMALL_BOLD, TITLE

_SIZE = (1120, 630)  # points
_PNG_SCALE, _GIF_SCALE = 1.5, 6 / 7
_TABLE_ROWS = 8
_MOST_FRAMES = 120  # a long run loses its in-between frames, and then whole half-steps
_FRAME_MS, _REST_MS, _END_MS = 70, 800, 2500


def write_picture(
    path: Path,
    level: Level,
    half_steps: Sequence[HalfStep],
    report: Report = unwatched,
    center: Center = "mean",
) -> None:
    studio, file = _Studio(level, half_steps, center), io.BytesIO()
    if path.suffix.lower() == ".gif":
        write_gif(
            path,
            studio.film(report),
            [studio.frame(at, _GIF_SCALE) for at in (0, len(half_steps) - 1)],
        )
    else:
        pygame.image.save(studio.frame(len(half_steps) - 1, _PNG_SCALE), file, "png")
        write_atomically(path, file.getvalue())


def write_gif(
    path: Path, frames: Iterable[tuple[pygame.Surface, int]], samples: Sequence[pygame.Surface]
) -> None:
    """Frames with their milliseconds. One undithered palette, from `samples`, is quickest."""
    from PIL import Image

    def converted(surface: pygame.Surface) -> Image.Image:
        return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))

    sheet = Image.fromarray(np.vstack([np.asarray(converted(sample)) for sample in samples]))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    images, durations, file = [], [], io.BytesIO()
    for surface, milliseconds in frames:
        images.append(converted(surface).quantize(palette=palette, dither=Image.Dither.NONE))
        durations.append(milliseconds)
    images[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=images[1:],
        duration=durations,
        loop=0,
        optimize=True,
    )
    write_atomically(path, file.getvalue())


class _Studio:
    def __init__(self, level: Level, half_steps: Sequence[HalfStep], center: Center) -> None:
        self._names, self._half_steps, self._center = level.truck_names, half_steps, center
        self._town = half_steps[0].town
        self._view = MapView(self._town, half_steps[0].plan.trucks, level.scenery)
        self._clock = Clock()
        self._clock.reduced_motion = True

    def film(self, report: Report) -> Iterator[tuple[pygame.Surface, int]]:
        last = len(self._half_steps) - 1
        between = min(8, _MOST_FRAMES // (last + 1))
        before = self._half_steps[0].plan
        for at in [*range(0, last, 1 + last // _MOST_FRAMES), last]:
            report(at / (last + 1))
            blend, before = (
                Blend(self._town, before, self._half_steps[at].plan),
                self._half_steps[at].plan,
            )
            for frame in range(1, between if at else 0):
                yield self.frame(at, _GIF_SCALE, blend.at(frame / between)), _FRAME_MS
            rest = _REST_MS if between > 2 else 2 * _FRAME_MS
            yield self.frame(at, _GIF_SCALE), _END_MS if at == last else rest

    def frame(self, at: int, scale: float, on_the_way: Plan | None = None) -> pygame.Surface:
        surface = pygame.Surface([round(side * scale) for side in _SIZE], depth=32)
        ui, half = Ui(surface, scale, LIGHT, self._clock, Controls()), self._half_steps[at]
        plan = on_the_way or half.plan
        surface.fill(ui.theme.page)
        page = Column(FRect(PAD, 0, ui.area.w - 2 * PAD, ui.area.h - PAD))
        title = page.take(HEADER, 0)
        counts = f"{counted(len(self._town), 'house')}, {counted(len(self._names), 'truck')}"
        ui.text(self._town.name, cut_right(title, 260)[0], TITLE, elide=True)
        ui.text(counts, title, color=ui.theme.muted, align="right")
        area, panel = cut_right(page.rest, 400, PAD)
        self._view.aim(area, 56)
        with ui.clipped(area):
            trails = [earlier.plan.trucks for earlier in self._half_steps[:at:2]]
            self._view.draw(ui, plan, self._names, territories=at > 0, trails=trails)
            words = narrate(self._half_steps[max(0, at - 1)], half, self._names, self._center)
            draw_caption(ui, area, Caption(words, "calm"))
        ui.round_off(area, ui.theme.page, ROUNDER)
        ui.box(panel, ui.theme.card, ROUNDER)
        self._draw_panel(ui, Column(inset(panel, PAD)), at - (on_the_way is not None), plan)
        return surface

    def _draw_panel(self, ui: Ui, column: Column, at: int, plan: Plan) -> None:
        seen = self._half_steps[: at + 1]
        unit = self._town.units.distance
        start = Figure("Gas at the start", amount(seen[0].gas), note=unit)
        now = Figure("Gas now", amount(gas(self._town, plan)), ui.theme.consultant, unit)
        draw_scores(ui, column.take(scores_height(ui), 0), start, now)
        width = min(130, max(70, ui.width(amount(seen[0].gas)) + PAD))
        cell = ledger.draw_heading(ui, column.take(ledger.ROW, 0), width)
        ui.text("Gas", cell, SMALL_BOLD, ui.theme.muted, "right")
        rows = ledger.rows_of(seen)
        shown = rows if len(rows) <= _TABLE_ROWS else [*rows[:2], None, *rows[3 - _TABLE_ROWS :]]
        for row in shown:
            line = column.take(ledger.ROW - 2, 0)
            if row is None:
                ui.text("…", line, color=ui.theme.muted)
            else:
                ledger.draw_row(ui, line, seen[row], "gas", row == at, width)
        ledger.draw_chart(ui, column.take_bottom(150), seen, "gas", None)
