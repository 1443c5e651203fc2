"""Exercises as pages to print, and their key. They suit both A4 and Letter."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.engine.arrays import Floats, Points, batches
from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.engine.working import distances
from game.files.drawing.markup import safe, table
from game.files.drawing.town_map import Paper, TownMap
from game.rules.arithmetic import figure, weight
from game.rules.exercises import PaperExercise
from game.rules.truck_names import name_trucks
from game.rules.wording import listed, shortened
from game.rules.written_working import (
    decimals_by_axis,
    decimals_for_nearest,
    decimals_in,
    drive,
    point,
)

_GRID = Paper(340, 340, left=52, top=6, right=8, bottom=46, margin=24, ticks=19, squared=True)
_MOST_BLANKS = 12  # in a row of the table to fill in

_STYLE = """
@page {margin:12mm}
body {font:10pt/1.35 sans-serif; color:#222; background:white; max-width:186mm; margin:auto}
section {break-after:page}
section:last-child {break-after:auto}
@media screen {section {padding:12mm 0; border-bottom:1px dashed #999}}
header {display:flex; justify-content:space-between; align-items:baseline; gap:6mm}
h1 {font-size:15pt; margin:0 0 2mm}
h2 {font-size:11pt; margin:2.5mm 0 1mm}
p, li {margin:0 0 1.5mm}
ol {padding-left:5mm; margin:0}
.name {white-space:nowrap}
.beside {display:flex; gap:5mm; align-items:start}
.beside > div {flex:1}
svg {width:98mm; height:auto}
table {border-collapse:collapse; width:100%; margin:2.5mm 0; break-inside:avoid}
th, td {border:1px solid #999; padding:0 1.5mm; text-align:center}
th {font-weight:600}
.blanks {table-layout:fixed; font-size:9pt}
.blanks tbody tr {height:8.5mm}
.blanks .house {width:14mm}
.blanks .place {width:19mm}
.blanks th {overflow-wrap:anywhere; padding:0}
.long .blanks tbody tr {height:6mm}
.blanks .last {border-right:2px solid #222}
.question {margin:3mm 0 7mm}
.key {font-size:8.5pt; line-height:1.3}
.key h2 {font-size:10pt; margin:2mm 0 .5mm}
.key svg {width:66mm}
.key td:nth-child(2), .key td:last-child, .key thead {white-space:nowrap}
.sum {display:inline-block; margin-left:4mm}
.key table {margin:1mm 0}
.key p {margin:0 0 1mm}
.step {break-inside:avoid}
"""


def document(title: str, pages: Sequence[str]) -> str:
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{safe(title)}</title>'
        f"<style>{_STYLE}</style></head><body>\n{''.join(pages)}</body></html>\n"
    )


class Worksheet:
    """Trucks go by their numbers, since a printer may have no colours."""

    def __init__(self, exercise: PaperExercise, label: str) -> None:
        self._exercise, self._town, self._label = exercise, exercise.town, safe(label)
        self._trucks = [f"Truck {truck + 1}" for truck in range(len(exercise.trucks))]
        self._decimals = decimals_in(self._town.houses)
        self._is_weighted = bool((self._town.orders != 1).any())
        stops = [half.plan.trucks for half in exercise.steps]
        self._is_street = self._town.is_street and not exercise.trucks[:, 1].any()
        self._map = TownMap(
            self._town, name_trucks(len(self._trucks)), _GRID, [*exercise.grid, *stops]
        )

    def question(self) -> str:
        steps = self._exercise.steps
        grid = [
            *self._map.frame(),
            *self._map.houses(None),
            *self._map.trucks(steps[0].plan.trucks),
        ]
        blanks = (
            self._blanks(steps[some])
            for some in batches(len(steps), _MOST_BLANKS // (len(self._trucks) + 1))
        )
        times = "orders × " * self._is_weighted
        return (
            f'<section class="{"long" * (len(self._town) > 10)}">'
            f"<header><h1>k-means by hand: {self._label}</h1>"
            f'<span class="name">Name {"_" * 26}</span></header>'
            f'<div class="beside">{self._map.picture(grid)}<div>{self._rules()}</div></div>'
            f"{self._stops()}{''.join(blanks)}"
            f'<p class="question">Add up {times}distance² from each house to its truck. What is '
            "this inertia in step 1, and what is it at the end?</p>"
            '<p class="question">Why would one more step change nothing?</p></section>\n'
        )

    def key(self) -> str:
        halves, town_map = self._exercise.halves, self._map
        steps, end = self._exercise.steps, halves[-1].plan
        trails = [
            line
            for a, b in pairwise(steps)
            for line in town_map.trails(a.plan.trucks, b.plan.trucks)
        ]
        picture = [*town_map.frame(), *town_map.houses(end), *trails, *town_map.trucks(end.trucks)]
        worked = (
            self._worked(half, steps[at - 1].plan if at else None) for at, half in enumerate(steps)
        )
        return (
            f'<section class="key"><header><h1>Key: {self._label}</h1></header>'
            f'<div class="beside">{town_map.picture(picture)}'
            f"<div>{''.join(self._answers())}</div></div>"
            f"{''.join(worked)}</section>\n"
        )

    def _rules(self) -> str:
        exercise = self._exercise
        formula = "dx²" if self._is_street else "dx² + dy²"
        mean = "their mean" if self._is_street else "the mean of their x and the mean of their y"
        rules = [
            f"<b>Reassign.</b> Write each house's distance² to each truck, which is {formula}. "
            "Send the house to the nearest."
            + " In a tie, it takes the lower number."
            * exercise.has_tie,
            f"<b>Move.</b> Drive each truck to the middle of its houses: {mean}."
            + " Count a house once for each order." * self._is_weighted
            + " A truck with no houses drives to the house that costs most."
            * exercise.has_idle_truck
            + " Draw the drive on the map.",
            "<b>Repeat</b> until no house changes truck.",
        ]
        return (
            "<p>The dots are houses, and the squares are pizza trucks. Step 1 only reassigns. "
            "Every later step moves, then reassigns.</p>"
            f"<ol>{''.join(f'<li>{rule}</li>' for rule in rules)}</ol>"
        )

    def _stops(self) -> str:
        later = [""] * (len(self._exercise.steps) - 1)
        head = ["Position", *(f"Step {half.step}" for half in self._exercise.steps)]
        starts = zip(self._trucks, self._exercise.trucks, strict=True)
        return table(head, ([name, self._point(start), *later] for name, start in starts), "blanks")

    def _blanks(self, steps: Sequence[HalfStep]) -> str:
        trucks = range(1, len(self._trucks) + 1)
        heads = "".join(f"<th>to {truck}</th>" for truck in trucks) + '<th class="last">truck</th>'
        cells = "<td></td>" * len(trucks) + '<td class="last"></td>'
        spans = (
            f'<th colspan="{len(trucks) + 1}" class="last">Step {half.step}: distance²</th>'
            for half in steps
        )
        rows = (
            f'<tr><th>{safe(name)}</th><td class="last">{place}</td>{cells * len(steps)}</tr>'
            for name, place in self._houses()
        )
        return (
            '<table class="blanks"><thead><tr><th rowspan="2" class="house">House</th>'
            f'<th rowspan="2" class="place last">At</th>{"".join(spans)}</tr>'
            f"<tr>{heads * len(steps)}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
        )

    def _answers(self) -> Iterator[str]:
        town, steps = self._town, self._exercise.steps
        yield "<h2>The end</h2>"
        for truck, name in enumerate(self._trucks):
            own = np.flatnonzero(steps[-1].plan.assignment == truck).tolist()
            houses = listed([shortened(town.house_name(house)) for house in own]) or "nobody"
            place = self._point(steps[-1].plan.trucks[truck])
            yield f"<p>{name} stands at {place}, and serves {safe(houses)}.</p>"
        inertias = (f"{self._square(half.inertia)} in step {half.step}" for half in steps)
        yield f"<h2>Inertia</h2><p>{listed(list(inertias))}.</p>"
        yield (
            "<h2>One more step</h2><p>No house changed truck, so every mean stays the same. No "
            "truck moves, so every distance stays the same.</p>"
            "<h2>Below</h2><p>Each cell has the distance², and in brackets the distance. "
            "Figures are rounded only when they are written.</p>"
        )

    def _worked(self, half: HalfStep, before: Plan | None) -> str:
        town, plan = self._town, half.plan
        drives = ""
        for truck, name in enumerate(self._trucks if before else ()):
            assert before
            said, *sums = drive(town, before, plan, truck, "mean")
            written = "".join(f' <span class="sum">{safe(line)}</span>' for line in sums)
            drives += f"<p>{name} {safe(said)}{written}</p>"
        stops = zip(self._trucks, plan.trucks, strict=True)
        head = [
            "House",
            "At",
            *(f"{name} at {self._point(stop)}" for name, stop in stops),
            "Nearest",
        ]
        rows, rides = [], distances(town, plan.trucks)
        for house, about in enumerate(self._houses()):
            truck, was = plan.assignment[house], (before or plan).assignment[house]
            cells = self._rides(town.houses[house] - plan.trucks, rides[house])
            rows.append([*about, *cells, f"{truck + 1}" + f", was {was + 1}" * int(was != truck)])
        return f'<div class="step"><h2>Step {half.step}</h2>{drives}{table(head, rows)}</div>'

    def _rides(self, offsets: Points, rides: Floats) -> Iterator[str]:
        decimals = decimals_for_nearest(rides, self._decimals)
        for offset, ride in zip(np.abs(offsets), rides, strict=True):
            sides = (f"{figure(side, decimals)}²" for side in offset[: 2 - self._is_street])
            square = self._square(offset @ offset)
            yield f"{' + '.join(sides)} = {square} ({figure(ride, decimals)})"

    def _houses(self) -> Iterator[tuple[str, str]]:
        town = self._town
        for house, (place, orders) in enumerate(zip(town.houses, town.orders, strict=True)):
            times = f" × {weight(orders)}" * self._is_weighted
            yield shortened(town.house_name(house), 14), self._point(place) + times

    def _point(self, place: Floats) -> str:
        decimals = decimals_by_axis(self._town.houses)
        return figure(place[0], decimals[0]) if self._is_street else point(place.tolist(), decimals)

    def _square(self, value: float) -> str:
        return figure(value, 2 * self._decimals - 2)
