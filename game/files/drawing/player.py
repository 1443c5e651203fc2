"""A run to step through or play, in HTML and CSS alone, since a notebook may not run scripts.

Each frame has a radio button that shows it and one that plays from it. The controls are labels
of those buttons, and belong to the frame, so that Pause knows where the run has got to.
"""

from collections.abc import Iterator, Sequence
from secrets import token_hex
from typing import NamedTuple

import numpy as np

from game.engine.arrays import Points
from game.engine.consultant import HalfStep
from game.files.drawing.markup import IF_TRUSTED, TRUST_NOTICE, output, safe
from game.files.drawing.town_map import Paper, TownMap
from game.files.exports.run_log import StepRow
from game.rules.wording import amount, shortened

_PAPER = Paper(420, 320, left=60, top=12, bottom=48, margin=24)
_SECONDS, _DRIVE = 1.2, 0.6  # a frame lasts the one, and trucks take the other to arrive
_MOST_CHARACTERS = 3_000_000  # of pictures; a notebook keeps its outputs in its file

_STYLE = """
& {position:relative; display:flex; flex-wrap:wrap; gap:0 24px; align-items:start}
& > input {position:absolute; top:min(420px, 70%); opacity:0; pointer-events:none}
& .stage {width:710px; max-width:100%}
& svg {display:block; max-width:100%; height:auto; margin:6px 0}
& .frame {visibility:hidden}
& .captions {display:grid}
& .captions > div {grid-area:1/1}
& .captions p {margin:8px 0}
& .captions label, & .captions span {display:inline-block; width:5.5em; padding:4px 0;
  margin-right:6px; text-align:center; border:1px solid #999; border-radius:5px; user-select:none}
& .captions span {opacity:.35}
& label {cursor:pointer}
& .captions label:hover, & :focus-visible ~ .stage .captions .toggle {background:#8884}
& .captions .pause, & .playing:checked ~ * .captions .play {display:none}
& .playing:checked ~ * .captions .pause {display:inline-block}
& .steps {max-height:480px; overflow:auto}
& table {border-collapse:collapse; table-layout:auto; margin:0}
& td, & th {padding:3px 7px; text-align:right}
& td:nth-child(2), & th:nth-child(2) {text-align:left}
& td label {display:block}
& tbody tr {background:none !important}
& .truck {transition:transform DRIVE}
& .playing:checked ~ * .frame {animation:&-show FRAME calc((var(--at) - var(--from)) * FRAME)}
& .playing:checked ~ * .frame.last {animation-fill-mode:forwards}
@keyframes &-show {from, to {visibility:visible}}
@keyframes &-lit {from, to {background:#8884}}
"""


class Frame(NamedTuple):
    half: HalfStep
    before: HalfStep | None  # None where the frame before is not the half-step before
    caption: str
    crosses: Points | None = None  # where the trucks should have gone


def player(frames: Sequence[Frame], rows: Sequence[StepRow], names: Sequence[str]) -> str:
    town, name = frames[0].half.town, f"run-{token_hex(6)}"
    in_view = [p for f in frames for p in (f.half.plan.trucks, f.crosses) if p is not None]
    town_map = TownMap(town, names, _PAPER, in_view)
    frames, pictures = _within_budget(town_map, frames)
    last = len(frames) - 1

    def framed(tag: str, at: int, inside: str) -> str:
        kind = f"frame at{at}{' last' * (at == last)}"
        return f'<{tag} class="{kind}" style="--at:{at}">{inside}</{tag}>'

    trucks = (
        f'<g class="truck truck{truck}">{town_map.badge(truck, 0, 0)}</g>'
        for truck in range(len(names))
    )
    layers = (framed("g", at, picture) for at, picture in enumerate(pictures))
    crosses = (
        framed("g", at, "".join(town_map.crosses(frame.crosses)))
        for at, frame in enumerate(frames)
        if frame.crosses is not None
    )
    captions = (
        framed("div", at, f"{_controls(name, at, last)}<p>{_caption(frame)}</p>")
        for at, frame in enumerate(frames)
    )
    return output(
        f"<style>{''.join(_style(name, town_map, frames))}</style>",
        TRUST_NOTICE,
        *_radio_buttons(name, frames),
        f'<div class="stage" {IF_TRUSTED}><b>{safe(shortened(town.name, 60))}</b>',
        town_map.picture([*town_map.frame(), *layers, *trucks, *crosses]),
        f'<div class="captions">{"".join(captions)}</div></div>',
        f'<div class="steps">{_table(name, frames, rows)}</div>',
        kind=name,
    )


def _within_budget(town_map: TownMap, frames: Sequence[Frame]) -> tuple[list[Frame], list[str]]:
    """The first frames and the last, with their pictures."""
    pictures, spent = [], 0
    for frame in frames[:-1]:
        if spent > _MOST_CHARACTERS:
            break
        pictures.append(_picture(town_map, frame))
        spent += len(pictures[-1])
    last = frames[-1] if len(pictures) == len(frames) - 1 else frames[-1]._replace(before=None)
    return [*frames[: len(pictures)], last], [*pictures, _picture(town_map, last)]


def _picture(town_map: TownMap, frame: Frame) -> str:
    plan = frame.half.plan
    parts = [*town_map.houses(plan), *town_map.key(plan)]
    if frame.before:
        parts += town_map.trails(frame.before.plan.trucks, plan.trucks)
        parts += town_map.rings(frame.before.plan.assignment != plan.assignment)
    return "".join(parts)


def _caption(frame: Frame) -> str:
    jump = "" if frame.before else " Some steps are not drawn, to keep the notebook small."
    return f"<b>Step {frame.half.step}.</b> {safe(frame.caption)}{jump}"


def _radio_buttons(name: str, frames: Sequence[Frame]) -> Iterator[str]:
    """In one group, so that the arrow keys step too once JupyterLab lets them through."""
    group = f'type="radio" name="{name}" {IF_TRUSTED} data-lm-suppress-shortcuts'
    for at, frame in enumerate(frames):
        says = f"Step {frame.half.step}: {frame.half.action}"
        yield f'<input {group} id="{name}-{at}" aria-label="{says}"{" checked" * (at == 0)}>'
    for at in range(len(frames) - 1):
        yield f'<input {group} id="{name}-from{at}" class="playing" aria-label="Play">'


def _controls(name: str, at: int, last: int) -> str:
    def button(words: str, to: int | str, kind: str = "") -> str:
        if to in (-1, last + 1):
            return f"<span>{words}</span>"
        return f'<label for="{name}-{to}" class="{kind}">{words}</label>'

    middle = button("Play", f"from{at}", "toggle play") + button("Pause", at, "toggle pause")
    if at == last:
        middle = button("Rewind", 0, "toggle")
    return button("Back", at - 1) + middle + button("Next", at + 1)


def _table(name: str, frames: Sequence[Frame], rows: Sequence[StepRow]) -> str:
    """A click on a row goes to the end of its step."""
    ends = {frame.half.step: at for at, frame in enumerate(frames)}
    heads = ("Step", "What happens", "Switched", "Gas", "Inertia")
    html = f"<table><thead><tr>{''.join(f'<th>{head}</th>' for head in heads)}</tr></thead><tbody>"
    for row in rows:
        switched = f"{row.switched:,}" if row.step else ""
        cells = [str(row.step), row.action, switched, amount(row.gas), amount(row.inertia)]
        if row.step in ends:
            cells = [f'<label for="{name}-{ends[row.step]}">{cell}</label>' for cell in cells]
        html += f'<tr class="step{row.step}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
    return f"{html}</tbody></table>"


def _style(name: str, town_map: TownMap, frames: Sequence[Frame]) -> Iterator[str]:
    shared = _STYLE.replace("&-", f"{name}-").replace("&", f".{name}")
    yield shared.replace("DRIVE", f"{_DRIVE}s").replace("FRAME", f"{_SECONDS}s")
    stops = np.array([town_map.placed(frame.half.plan.trucks) for frame in frames])
    parked = [[f"{{transform:translate({x:.1f}px,{y:.1f}px)}}" for x, y in at] for at in stops]
    playing, steps = f".{name} .playing:checked ~ *", [frame.half.step for frame in frames]

    def during(animation: str, first: int, count: int) -> str:
        delay = f"calc(({first} - var(--from)) * {_SECONDS}s)"
        fill = "forwards" if first + count == len(frames) else "none"
        return f"{{animation:{name}-{animation} {count * _SECONDS:.1f}s {delay} {fill}}}"

    for at, step in enumerate(steps):
        shown = f"#{name}-{at}:checked ~ *"
        yield f"{shown} .at{at}{{visibility:visible}}{shown} .step{step} td{{background:#8884}}"
        yield from (f"{shown} .truck{truck}{spot}" for truck, spot in enumerate(parked[at]))
        yield f"#{name}-from{at}:checked ~ *{{--from:{at}}}"
    for step in dict.fromkeys(steps):
        yield f"{playing} .step{step} td{during('lit', steps.index(step), steps.count(step))}"
    for truck, route in enumerate(zip(*parked, strict=True)):
        waits = (
            f"{(at and at + _DRIVE / _SECONDS) / len(route):.3%},{(at + 1) / len(route):.3%}{spot}"
            for at, spot in enumerate(route)
        )
        yield f"@keyframes {name}-drive{truck}{{{''.join(waits)}}}"
        yield f"{playing} .truck{truck}{during(f'drive{truck}', 0, len(frames))}"
