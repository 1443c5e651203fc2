"""Rows that sum up other rows. A label raises the doubt, and arithmetic or place settles it."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from game.engine.arrays import Flags, Floats, Indices, Points
from game.files.readers.headings import words

_STEMS = (
    *("total", "totaal", "totaux", "sum", "somme", "gesamt", "razem", "toplam"),
    *("mean", "average", "avg", "median", "mittelwert", "durchschnitt", "moyenne", "promedio"),
    *("итог", "всего", "средн", "合计", "合計", "总计", "総計", "小计", "小計", "平均"),
    *("합계", "소계", "평균"),
)
_TOTAL = re.compile(
    rf"(sub|grand|ins|zwischen)?({'|'.join(''.join(words(stem)) for stem in _STEMS)})"
    r"(s|e|es|a|me|summe|о|ее|值)?"
)
_QUALIFIERS = {"grand", "sub", "overall", "weighted", "wtd", "all", "of", "general", "running"}
# Every cell of a million rows is searched, and bytes are the quickest to search.
_SIGNS = {form.encode().lower(): s for s in _STEMS for form in (s, s.title(), s.upper())}
_LOWER_CASE = bytes(range(256)).lower()
_NO_LETTERS = bytes(range(ord("A")))
_LONGEST_LABEL = 40
_LONGEST_FOOT = 6  # rows; more of them are a kind of house


def total_labels(rows: Iterable[list[str]], text: str) -> dict[int, str]:
    """By row, a cell such as "Total" or "North Total". `text` has all the cells in it."""
    letters = text.encode(errors="replace").translate(_LOWER_CASE, _NO_LETTERS)
    stems = [stem for sign, stem in _SIGNS.items() if sign[0] in letters and sign in letters]
    searched = list(rows) if stems else []
    row_texts = list(map(str.lower, map("".join, searched)))
    return {
        index: cell.strip()
        for stem in stems
        for index, row_text in enumerate(row_texts)
        if stem in row_text
        for cell in searched[index]
        if stem in cell.lower() and _is_label(cell)
    }


def proven_totals(
    labels: dict[int, str],
    positions: Sequence[Floats],
    orders: Floats,
    placed: Flags,
    degrees: bool,
) -> Indices:
    """Of the labelled rows that have a position, those that are surely no houses."""
    labelled = np.array(sorted(row for row in labels if placed[row]), dtype=np.intp)
    plain = placed.copy()
    plain[labelled] = False
    if not labelled.size or not plain.any():
        return labelled[:0]
    proven = _add_up(labelled, plain, positions, orders)
    foot = np.flatnonzero(labelled > np.flatnonzero(plain)[-1])
    for at in foot if len(foot) <= _LONGEST_FOOT else ():
        said = words(labels[int(labelled[at])])
        is_filling_station = degrees and said == ("total",)
        only_a_total = all(word in _QUALIFIERS or _TOTAL.fullmatch(word) for word in said)
        proven[at] |= only_a_total and not is_filling_station
    return labelled[proven]


def ends_in_a_sum(positions: Points) -> bool:
    """Whether the last house stands at the sum of the others, as a total with no label would."""
    with np.errstate(over="ignore", invalid="ignore"):
        return all(
            len(axis) > 3 and axis[-1] and np.isclose(axis[:-1].sum(), axis[-1], rtol=1e-9, atol=0)
            for axis in positions.T
        )


def _is_label(cell: str) -> bool:
    said = words(cell) if len(cell) <= _LONGEST_LABEL else ()
    return any(map(_TOTAL.fullmatch, said[:1] + said[-1:]))


@np.errstate(all="ignore")
def _add_up(labelled: Indices, plain: Flags, positions: Sequence[Floats], orders: Floats) -> Flags:
    """Whether each is the sum or the mean of its group, of the rows above it, or of all rows."""
    before, after = np.append(0, labelled[:-1]), np.append(labelled[1:], len(plain))
    first, last = np.zeros_like(labelled), np.full_like(labelled, len(plain))
    starts, ends = (
        np.array([before, labelled, first, first]),
        np.array([labelled, after, labelled, last]),
    )

    def sums(values: Floats | float) -> Floats:
        running = np.append(0, np.where(plain, values, 0).cumsum())
        return np.asarray(running[ends] - running[starts], dtype=np.float64)

    count, load = sums(1), sums(orders)
    agree = np.array([count > 0, count > 1, count > 1])
    for axis in positions:
        # A spreadsheet rounds what it shows, but a mean that is far off is none.
        slack = np.minimum(_rounding(axis[labelled]), 0.01 * np.ptp(axis[plain]))
        results = np.array([sums(axis), sums(axis) / count, sums(axis * orders) / load])
        agree &= np.isclose(results, axis[labelled], rtol=1e-9, atol=slack)
    return np.asarray(agree.any(axis=(0, 1)))


def _rounding(values: Floats) -> Floats:
    """Half a unit of the last decimal that each one shows."""
    halves = [np.where(values.round(digits) == values, 0.5 / 10**digits, 0) for digits in range(9)]
    return np.asarray(np.max(halves, axis=0))
