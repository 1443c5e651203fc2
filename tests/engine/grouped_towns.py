"""Generated towns whose number of groups is known, to judge the elbow's suggestion by.

`python -m tests.engine.grouped_towns` prints its score on seeds that it was not tuned on.
"""

import numpy as np

from game.engine.elbow import elbow, suggest
from game.engine.town import Town


def square(rng, count):
    return rng.random((count, 2)), 1


def strip(rng, count):
    return rng.random((count, 2)) * (rng.uniform(3, 30), 1), 1


def disc(rng, count):
    spots = np.sqrt(rng.random(count)) * np.exp(2j * np.pi * rng.random(count))
    return np.column_stack([spots.real, spots.imag]), 1


def triangle(rng, count):
    return np.sort(rng.random((count, 2)), axis=1), 1


def bell(rng, count):
    return rng.normal(size=(count, 2)) * (rng.uniform(1, 5), 1), 1


def skewed(rng, count):
    return rng.gamma(2, size=(count, 2)) * (rng.uniform(1, 3), 1), 1


def blobs(rng, count, apart=6):
    """Two to six bells, whose middles are at least `apart` deviations from each other."""
    groups, middles = rng.integers(2, 7), []
    while len(middles) < groups:
        middle = rng.uniform(0, apart * (1 + groups / 3), 2)
        if all(np.hypot(*(middle - other)) >= apart for other in middles):
            middles.append(middle)
    return np.array(middles)[np.arange(count) % groups] + rng.normal(size=(count, 2)), groups


def touching(rng, count):
    return blobs(rng, count, apart=4)


def in_a_row(rng, count):
    groups = rng.integers(2, 6)
    middles = np.outer(np.arange(count) % groups, (rng.uniform(6, 10), 0))
    return middles + rng.normal(size=(count, 2)), groups


def city_and_villages(rng, count):
    villages, size = rng.integers(1, 4), max(count // 25, 4)
    bearings = 2 * np.pi * (np.arange(villages) + rng.uniform(0, 0.4, villages)) / villages
    middles = rng.uniform(7, 14, (villages, 1)) * np.c_[np.cos(bearings), np.sin(bearings)]
    outside = middles.repeat(size, axis=0) + rng.normal(0, 0.3, (villages * size, 2))
    return np.vstack([rng.normal(size=(count, 2)), outside]), villages + 1


WITHOUT_GROUPS = [square, strip, disc, triangle, bell, skewed]
WITH_GROUPS = [blobs, touching, in_a_row, city_and_villages]


def grouped_town(shape, seed):
    """A town of 30 to 500 houses at any angle, and its number of groups. One in four has orders."""
    rng = np.random.default_rng([seed, *shape.__name__.encode()])
    houses, groups = shape(rng, int(30 * (500 / 30) ** rng.random()))
    turned = (houses @ (1, 1j)) * np.exp(2j * np.pi * rng.random())
    orders = rng.integers(1, 6, len(houses)) if seed % 4 == 3 else None
    return Town(np.column_stack([turned.real, turned.imag]), orders), int(groups)


def right_answers(shape, seeds):
    towns = (grouped_town(shape, seed) for seed in seeds)
    return sum(suggest(list(elbow(town))).trucks == groups for town, groups in towns)


if __name__ == "__main__":
    for shape in WITHOUT_GROUPS + WITH_GROUPS:
        print(f"{shape.__name__}: {right_answers(shape, range(100, 130))} of 30", flush=True)
