"""How a file's own coordinates relate to the flat map on which costs are measured."""

from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Floats, Points, batches

EARTH_RADIUS_KM = 6371.0088


class Units:
    """Plain x and y: the map is the file's own plane."""

    distance = ""  # the unit of a distance on the map, where it has a name
    geographic = False  # whether the file's x, y are longitude, latitude
    curved = False  # whether rides are measured on the globe, and the map is only a picture of it

    def to_map(self, surveyed: Points) -> Points:
        return surveyed

    def to_file(self, points: Points) -> Points:
        return points


@dataclass(frozen=True, eq=False)
class Geographic(Units):
    """Longitude and latitude, flattened to km so that distances from the centre are true."""

    frame: Floats  # rows: the unit vectors east, north and up at the centre
    distance = "km"
    geographic = True

    @classmethod
    def about(cls, surveyed: Points) -> "Geographic":
        # Averaging directions rather than degrees holds across longitude 180 and at the poles.
        parts = [_directions(surveyed[batch]).sum(axis=1) for batch in batches(len(surveyed))]
        x, y, z = np.sum(parts, axis=0)
        lon, lat = np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))
        east = np.array([-np.sin(lon), np.cos(lon), 0.0])
        up = np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
        return cls(np.array([east, np.cross(up, east), up]))

    def to_map(self, surveyed: Points) -> Points:
        points = np.empty(surveyed.shape)
        for batch in batches(len(surveyed)):
            points[batch] = self._flattened(surveyed[batch])
        return points

    def _flattened(self, surveyed: Points) -> Points:
        x, y, z = _directions(surveyed)
        # Term by term, not by matrix product: equal rows must land on exactly the same spot.
        east, north, up = (x * a + y * b + z * c for a, b, c in self.frame)
        reach = EARTH_RADIUS_KM * np.arctan2(np.hypot(east, north), up)
        bearing = np.arctan2(north, east)
        return np.column_stack([reach * np.cos(bearing), reach * np.sin(bearing)])

    def reach(self, points: Points) -> Floats:
        """How far each is from the centre."""
        return np.asarray(np.hypot(*points.T))

    def to_file(self, points: Points) -> Points:
        east, north = points.T / EARTH_RADIUS_KM
        angle = np.hypot(east, north)
        shrink = np.sinc(angle / np.pi)
        x, y, z = self.frame.T @ np.array([east * shrink, north * shrink, np.cos(angle)])
        lon, lat = np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))
        return np.column_stack([np.degrees(lon), np.degrees(lat)])


@dataclass(frozen=True, eq=False)
class Standardized(Units):
    """Another map with each axis brought to mean 0 and population deviation 1."""

    raw: Units
    mean: Floats
    deviation: Floats
    distance = "sd"

    @classmethod
    def of(cls, points: Points, raw: Units) -> "Standardized":
        # Measured from one of the points, equal values have a deviation of exactly 0.
        offsets = points - points[0]
        deviation = offsets.std(axis=0)
        spread = deviation > 0
        mean = points[0] + offsets.mean(axis=0)
        return cls(raw, np.where(spread, mean, 0.0), np.where(spread, deviation, 1.0))

    @property
    def geographic(self) -> bool:  # type: ignore[override]
        return self.raw.geographic

    def to_map(self, surveyed: Points) -> Points:
        return (self.raw.to_map(surveyed) - self.mean) / self.deviation

    def to_file(self, points: Points) -> Points:
        return self.raw.to_file(points * self.deviation + self.mean)


def _directions(surveyed: Points) -> Floats:
    lon, lat = np.radians(surveyed).T
    return np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
