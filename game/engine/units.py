"""How a file's own coordinates relate to the map, and how long a ride on that map is."""

import math
from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Floats, Points, Spots, as_points, as_spots, batches, corners, squared
from game.engine.limits import FLAT_REACH_KM

EARTH_RADIUS_KM = 6371.0088
_DIAMETER = 2 * EARTH_RADIUS_KM
_CENTER = np.zeros(1, np.complex128)


class Units:
    """Plain x and y: the map is the file's own plane."""

    distance = ""  # the unit of a distance on the map, where it has a name
    geographic = False  # whether the file's x, y are longitude, latitude
    curved = False  # whether rides are measured on the globe, and the map is only a picture of it

    def to_map(self, surveyed: Points) -> Points:
        return surveyed

    def to_file(self, points: Points) -> Points:
        return points

    def trips(self, starts: Spots, ends: Spots) -> Spots:
        """Each ride, with its true length and the direction in which it sets out."""
        return ends - starts

    def ends(self, starts: Spots, trips: Spots) -> Spots:
        return starts + trips


@dataclass(frozen=True, eq=False)
class Geographic(Units):
    """Longitude and latitude, flattened to km so that distances from the centre are true."""

    frame: Floats  # rows: the unit vectors east, north and up at the centre
    distance = "km"
    geographic = True

    @staticmethod
    def about(surveyed: Points) -> "Geographic":
        """Flat for a town or a region, and spherical for anything wider."""
        # Averaging directions rather than degrees holds across longitude 180 and at the poles.
        parts = [_directions(surveyed[batch]).sum(axis=1) for batch in batches(len(surveyed))]
        x, y, z = np.sum(parts, axis=0)
        lon, lat = np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))
        east = np.array([-np.sin(lon), np.cos(lon), 0.0])
        up = np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
        flat = Geographic(np.array([east, np.cross(up, east), up]))
        if (
            may_reach(surveyed, FLAT_REACH_KM)
            and flat.reach(flat.to_map(surveyed)).max() > FLAT_REACH_KM
        ):
            return Spherical(flat.frame)
        return flat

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


class Spherical(Geographic):
    """Rides follow great circles. The map is stereographic, on which a turn of the globe is a
    Möbius transformation, and every small neighbourhood keeps its shape.
    """

    curved = True

    def to_map(self, surveyed: Points) -> Points:
        return as_points(self.ends(_CENTER, as_spots(super().to_map(surveyed))))

    def to_file(self, points: Points) -> Points:
        return super().to_file(as_points(self.trips(_CENTER, as_spots(points))))

    def reach(self, points: Points) -> Floats:
        return np.asarray(_DIAMETER * np.arctan(np.hypot(*points.T) / _DIAMETER))

    def trips(self, starts: Spots, ends: Spots) -> Spots:
        ahead, turn = ends - starts, 1 + np.conj(starts) * ends / _DIAMETER**2
        lengths = _DIAMETER * np.arctan2(np.abs(ahead), _DIAMETER * np.abs(turn))
        return np.asarray(lengths * np.sign(ahead * np.conj(turn)))

    def ends(self, starts: Spots, trips: Spots) -> Spots:
        ahead = _DIAMETER * np.tan(np.abs(trips) / _DIAMETER) * np.sign(trips)
        return np.asarray((starts + ahead) / (1 - np.conj(starts) * ahead / _DIAMETER**2))


def magnification(spots: Spots) -> Floats:
    """How many km of a spherical town's map there are to one on the ground."""
    return 1 + squared(spots) / _DIAMETER**2


def may_reach(surveyed: Points, km: float) -> bool:
    """A quick bound, since measuring is slow: no degree is longer than one on the equator."""
    diagonal = math.hypot(*np.ptp(corners(surveyed), axis=0))
    return math.radians(diagonal) * EARTH_RADIUS_KM > km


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
