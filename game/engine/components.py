"""A map of many columns: the first two principal components, once each is standardised."""

from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Floats, Points
from game.engine.errors import BadInput

MAX_COLUMNS = 1000


@dataclass(frozen=True, eq=False)
class Components:
    columns: tuple[str, ...]
    loadings: Floats  # a row for each axis of the map: the weight of each standardised column
    shares: tuple[float, float]  # of all the variance, along each axis

    @property
    def kept(self) -> float:
        return sum(self.shares)

    @property
    def axes(self) -> tuple[str, str]:
        first, second = self.shares
        return f"component 1 ({first:.0%})", f"component 2 ({second:.0%})"

    @property
    def description(self) -> str:
        return (
            f"The {len(self.columns):,} columns are standardised, and the map is their first two "
            f"principal components, which keep {self.kept:.0%} of the variance."
        )


def check_columns(count: int) -> None:
    if not 2 <= count <= MAX_COLUMNS:
        raise BadInput(
            f"A map of all columns takes 2 to {MAX_COLUMNS:,} columns of numbers, not {count:,}."
        )


def principal_components(values: Floats, columns: tuple[str, ...]) -> tuple[Points, Components]:
    """Each row's place on the map. An axis points along its heaviest column, as in scikit-learn."""
    check_columns(len(columns))
    scores = _standardized(values)
    variances, directions = np.linalg.eigh(scores.T @ scores)
    if not variances[-1] > 0:
        raise BadInput("Every row holds the same numbers, so there is no map to make of them.")
    loadings = directions.T[:-3:-1]
    # Rounded, so that of columns which weigh the same, the first decides on every machine.
    heaviest = np.abs(loadings).round(9).argmax(axis=1)
    loadings = loadings * np.sign(loadings[[0, 1], heaviest])[:, None]
    first, second = (variances[:-3:-1].clip(0) / variances.sum()).tolist()
    # Not by matrix product: equal rows must land on exactly the same spot.
    points = np.zeros((len(scores), 2))
    for column, weights in zip(scores.T, loadings.T, strict=True):
        points += column[:, None] * weights
    if second < 1e-12:  # the columns say one thing only, and the rest is rounding
        points[:, 1] = 0
    return points, Components(columns, loadings, (first, second))


def _standardized(values: Floats) -> Floats:
    """A constant column becomes 0. Halving and scaling first keep any float from overflowing."""
    scores = values / 2 - values[0] / 2
    reach = np.abs(scores).max(axis=0)
    scores /= np.where(reach > 0, reach, 1)
    scores -= scores.mean(axis=0)
    scores /= np.where(reach > 0, scores.std(axis=0), 1)
    return np.asarray(scores)
