"""The consultant's run as a PNG or a GIF. Needs no display."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from game.engine.consultant import HalfStep
from game.engine.costs import gas
from game.engine.plan import Plan
from game.engine.tasks import Task
from game.files.atomic import write_atomically
from game.files.exports.formats import Export, Subject
from game.files.exports.svg import drawing_plan
from game.rules.narration import narrate
from game.rules.truck_names import name_trucks
from game.rules.wording import amount, counted
from game.ui.clock import Clock
from game.ui.map.blend import Blend
from game.ui.map.view import MapView
from game.ui.panels import steps
from game.ui.panels.caption import ROOM, Caption, draw_caption
from game.ui.panels.scores import Figure, draw_scores, scores_height
from game.ui.platform.canvas import Canvas, Picture, blank_picture, png_bytes, rgb_bytes
from game.ui.platform.geometry import FRect
from game.ui.platform.sprites import rasterized
from game.ui.scheduler import Drawing
from game.ui.theme import HEADER, LIGHT, PAD, ROUNDER, SMALL_BOLD, TITLE, WHITE, Type, rgb
from game.ui.widgets.controls import Controls
from game.ui.widgets.layout import Column, cut_right, inset
from game.ui.widgets.ui import Ui

_SIZE = (1120, 630)  # points
_PNG_SCALE, _GIF_SCALE, _MAP_SCALE = 1.5, 6 / 7, 2
_TABLE_ROWS = 8
_MOST_FRAMES = 120  # a long run loses its in-between frames, and then whole half-steps
_FRAME_MS, _REST_MS, _END_MS = 70, 800, 2500


def _writing_result(path: Path, subject: Subject) -> Task[None]:
    renderer = yield from _RunRenderer.of(subject)
    picture = renderer.frame(renderer.last, _PNG_SCALE)
    yield 0.5
    write_atomically(path, png_bytes(picture))


def _writing_run(path: Path, subject: Subject) -> Task[None]:
    renderer = yield from _RunRenderer.of(subject)
    samples = [renderer.frame(at, _GIF_SCALE) for at in (0, renderer.last)]
    yield from writing_gif(path, renderer.film(), samples)


def _writing_map(path: Path, subject: Subject) -> Task[None]:
    """The SVG map. The rasteriser leaves text out, so that is drawn over it."""
    svg = yield from drawing_plan(subject)
    sheet = ElementTree.fromstring(svg)
    width, height = (round(float(sheet.attrib[side]) * _MAP_SCALE) for side in ("width", "height"))
    canvas = Canvas(rasterized(svg, (width, height)), _MAP_SCALE, LIGHT)
    yield Drawing(0.5)
    for text in sheet.iterfind("{*}text"):
        about, words = sheet.attrib | text.attrib, text.text or ""
        style = Type(float(about["font-size"]), "Bold" if "font-weight" in about else "")
        color = WHITE if about["fill"] == "white" else rgb(int(about["fill"][1:], 16))
        shift = {"middle": 0, "end": -0.5}.get(about.get("text-anchor", ""), 0.5)
        x, y = float(about["x"]) + shift * canvas.width(words, style), float(about["y"])
        if "rotate(-90" in about.get("transform", ""):
            canvas.upright_label(words, (x - 0.35 * style.size, y), style, color)
        else:
            canvas.label(words, (x, y - 0.35 * style.size), style, color)
    yield 0.9
    write_atomically(path, png_bytes(canvas.surface))


_PNGS = (
    Export("map", ".png", "A plain map, as PNG", _writing_map),
    Export("result", ".png", "The consultant's map and table, as PNG", _writing_result, True),
)
_GIF = Export("run", ".gif", "The consultant's whole run, as GIF", _writing_run, True)
PICTURES = _PNGS if sys.platform == "emscripten" else (*_PNGS, _GIF)  # a browser has no Pillow


def writing_gif(
    path: Path, frames: Iterable[tuple[Picture, int]], samples: Sequence[Picture]
) -> Task[None]:
    """Frames with their milliseconds. One undithered palette, from `samples`, is quickest."""
    yield 0.0
    from PIL import Image

    def converted(picture: Picture) -> Image.Image:
        return Image.frombytes("RGB", picture.size, rgb_bytes(picture))

    sheet = Image.fromarray(np.vstack([np.asarray(converted(sample)) for sample in samples]))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    images, durations, file = [], [], io.BytesIO()
    yield Drawing(0)
    for picture, milliseconds in frames:
        images.append(converted(picture).quantize(palette=palette, dither=Image.Dither.NONE))
        durations.append(milliseconds)
        yield Drawing(min(0.9, len(images) / _MOST_FRAMES))
    yield 0.9
    first, *rest = images
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True
    )
    write_atomically(path, file.getvalue())


class _RunRenderer:
    def __init__(self, half_steps: Sequence[HalfStep], subject: Subject) -> None:
        self._half_steps, self.last = half_steps, len(half_steps) - 1
        self._town, self._center, trucks = (
            subject.town,
            subject.options.center,
            half_steps[0].plan.trucks,
        )
        self._names = name_trucks(len(trucks), subject.truck_names)
        self._view = MapView(self._town, trucks, subject.scenery)
        self._clock = Clock()
        self._clock.reduced_motion = True

    @classmethod
    def of(cls, subject: Subject) -> Task["_RunRenderer"]:
        """Its last yield moves the work to the frame loop, for drawing."""
        half_steps = []
        for item in subject.run():
            if isinstance(item, HalfStep):
                _ = item.gas  # cached here, off the frame loop
                half_steps.append(item)
            yield 0.0
        yield Drawing(0)
        return cls(half_steps, subject)

    def film(self) -> Iterator[tuple[Picture, int]]:
        last, before = self.last, self._half_steps[0].plan
        between = min(8, _MOST_FRAMES // (last + 1))
        for at in [*range(0, last, 1 + last // _MOST_FRAMES), last]:
            blend = Blend(self._town, before, self._half_steps[at].plan)
            before = blend.after
            for frame in range(1, between if at else 0):
                yield self.frame(at, _GIF_SCALE, blend.at(frame / between)), _FRAME_MS
            rest = _REST_MS if between > 2 else 2 * _FRAME_MS
            yield self.frame(at, _GIF_SCALE), _END_MS if at == last else rest

    def frame(self, at: int, scale: float, on_the_way: Plan | None = None) -> Picture:
        surface = blank_picture((round(_SIZE[0] * scale), round(_SIZE[1] * scale)))
        ui, half = Ui(surface, scale, LIGHT, self._clock, Controls()), self._half_steps[at]
        plan = on_the_way or half.plan
        ui.clear()
        page = Column(FRect(PAD, 0, ui.area.w - 2 * PAD, ui.area.h - PAD))
        title = page.take(HEADER, 0)
        counts = f"{counted(len(self._town), 'house')}, {counted(len(self._names), 'truck')}"
        ui.text(self._town.name, cut_right(title, 260)[0], TITLE, elide=True)
        ui.text(counts, title, color=ui.theme.muted, align="right")
        area, panel = cut_right(page.rest, 400, PAD)
        self._view.update(self._clock, plan)
        self._view.aim(area, ROOM)
        with ui.clipped(area):
            trails = [earlier.plan.trucks for earlier in self._half_steps[:at:2]]
            self._view.draw(ui, self._names, territories=at > 0, trails=trails)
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
        now = Figure("Gas now", amount(gas(self._town, plan)), "consultant", unit)
        draw_scores(ui, column.take(scores_height(ui), 0), start, now)
        width = min(130, max(70, ui.width(amount(seen[0].gas)) + PAD))
        cell = steps.draw_heading(ui, column.take(steps.ROW, 0), width)
        ui.text("Gas", cell, SMALL_BOLD, ui.theme.muted, "right")
        rows = steps.rows_of(seen)
        shown = rows if len(rows) <= _TABLE_ROWS else [*rows[:2], None, *rows[3 - _TABLE_ROWS :]]
        for row in shown:
            line = column.take(steps.ROW - 2, 0)
            if row is None:
                ui.text("…", line, color=ui.theme.muted)
            else:
                steps.draw_row(ui, line, seen[row], "gas", row == at, width)
        steps.draw_chart(ui, column.take_bottom(150), seen, "gas", None)
