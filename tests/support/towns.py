"""Seeded towns of any size, in the shapes that make k-means easy or hard."""

import numpy as np

from game.engine.town import Town

SIDE = 10_000.0


def blobs(rng, count):
    middles = rng.uniform(0, SIDE, (20, 2))
    spreads = rng.uniform(0.01, 0.05, (20, 1)) * SIDE
    blob = rng.integers(20, size=count)
    return middles[blob] + spreads[blob] * rng.normal(size=(count, 2))


def uniform(rng, count):
    return rng.uniform(0, SIDE, (count, 2))


def streets(rng, count):
    """Houses along 200 streets that run north or east, thickest in the middle of town."""
    corners = rng.normal(SIDE / 2, SIDE / 5, (200, 2))
    runs = np.eye(2)[rng.integers(2, size=200)] * rng.uniform(0.05, 0.4, (200, 1)) * SIDE
    street = rng.integers(200, size=count)
    along = rng.uniform(-0.5, 0.5, (count, 1))
    return corners[street] + along * runs[street] + rng.normal(0, 5, (count, 2))


def duplicates(rng, count):
    """Blocks of flats: about fifty houses on each spot."""
    spots = blobs(rng, max(count // 50, 1))
    return spots[rng.integers(len(spots), size=count)]


def outlier(rng, count):
    """Blobs, and one house a thousand towns away."""
    houses = blobs(rng, count)
    houses[count // 2] = 1000 * SIDE
    return houses


SHAPES = {shape.__name__: shape for shape in (blobs, uniform, streets, duplicates, outlier)}


def make_town(shape, count, seed=0, orders=False):
    rng = np.random.default_rng(seed)
    houses = SHAPES[shape](rng, count)
    return Town(houses, rng.integers(1, 10, count) if orders else None, name=shape)


def write_city(folder, size):
    """An address file: streets, with names, in degrees."""
    path = folder / f"city-{size}.csv"
    degrees = make_town("streets", size, seed=41).houses / 50_000 + (9, 48)
    rows = np.column_stack([np.arange(size), degrees])
    np.savetxt(path, rows, "House %d,%.6f,%.6f", header="name,lon,lat", comments="")
    return path
