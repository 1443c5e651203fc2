"""Towns as wide as countries, and a search on the sphere that shares no code with the game."""

import numpy as np

RADIUS = 6371.0088
# Longitude and latitude of large cities, to the nearest degree.
CITIES = {
    "United States": "-74 41,-118 34,-88 42,-95 30,-112 33,-122 48,-80 26,-71 42,-105 40,-84 34,"
    "-122 38,-93 45,-97 33,-77 39",
    "India": "73 19,77 29,78 13,88 23,80 13,78 17,73 23,81 27,92 26,75 34,77 8,79 21",
    "China": "121 31,116 40,113 23,104 31,114 31,109 34,127 46,88 44,91 30,103 25,76 39,110 20",
}


def country(name, houses, rng):
    """Positions in degrees. "Limit" is a disc of 3,900 km, and "Rim" clusters at its edge."""
    if name in CITIES:
        cities = np.array([city.split() for city in CITIES[name].split(",")], float)
        return rng.choice(cities, houses) + rng.normal(0, 1.2, (houses, 2))
    half = (houses + 1) // 2
    if name == "Limit":
        reach, bearing = 3900 * rng.random(half) ** 0.5, rng.uniform(0, 2 * np.pi, half)
    else:
        reach = rng.uniform(3000, 3900, half)
        bearing = rng.choice(rng.uniform(0, 2 * np.pi, 3), half) + rng.normal(0, 0.15, half)
    # Each house has one nearly opposite, which holds the centre in place.
    angle = np.append(reach, reach * rng.uniform(0.99, 1, half)) / RADIUS
    bearing = np.append(bearing, bearing + np.pi + rng.normal(0, 0.01, half))
    east, north, up = (
        np.sin(angle) * np.cos(bearing),
        np.sin(angle) * np.sin(bearing),
        np.cos(angle),
    )
    tilt = rng.uniform(-1.5, 1.5)
    x, z = up * np.cos(tilt) - north * np.sin(tilt), up * np.sin(tilt) + north * np.cos(tilt)
    return np.degrees([np.arctan2(east, -x), np.arcsin(z)]).T


def directions(degrees):
    lon, lat = np.radians(degrees).T
    return np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]).T


def great_circles(houses, trucks):
    """In km, from each house to each truck, all given as directions."""
    chords = np.linalg.norm(houses[:, None] - trucks[..., None, :, :], axis=-1)
    return 2 * RADIUS * np.arcsin(chords / 2)


def least_by_plain_search(degrees, orders, trucks, power, rng, starts=40, driveways=False):
    """Lloyd's and Weiszfeld's steps from many random starts at once."""
    houses = directions(degrees)
    spots = houses[[rng.choice(len(houses), trucks, replace=False) for _ in range(starts)]]
    between = great_circles(houses, houses) ** power if driveways else None
    spots = spots if driveways else spots + rng.normal(0, 1e-3, spots.shape)
    for _ in range(8 if driveways else 120):
        spots /= np.linalg.norm(spots, axis=-1, keepdims=True)
        km = great_circles(houses, spots)
        owned = (km == km.min(axis=-1, keepdims=True)) * orders[:, None]
        if driveways:
            spots = houses[(owned.transpose(0, 2, 1) @ between).argmin(axis=-1)]
        else:
            km = np.maximum(km, 1e-6)
            pulls = owned * km ** (power - 1) / np.sin(km / RADIUS)
            spots = pulls.transpose(0, 2, 1) @ houses + 1e-12 * spots
    spots /= np.linalg.norm(spots, axis=-1, keepdims=True)
    return (great_circles(houses, spots).min(axis=-1) ** power @ orders).min()
