"""A plan as GeoJSON: a point for each house, then one for each truck."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from game.files.atomic import Pieces
from game.files.exports.subject import Subject

# Without it, a map would take plain x and y for degrees.
_PLAIN = {"type": "name", "properties": {"name": 'LOCAL_CS["Plain x and y"]'}}


def plan_geojson(subject: Subject) -> Pieces:
    town, classes, names = subject.town, subject.town.classes, subject.truck_names
    head = {"type": "FeatureCollection", "name": town.name, "generator": "Grayville"}
    crs = {} if town.units.geographic else {"crs": _PLAIN}
    yield msgspec.json.encode({**head, **crs})[:-1] + b',"features":[\n', 0.0

    ours = ["kind", "name", "orders", "truck", subject.measured("distance"), "row"]
    ours += ["class"] * (classes is not None)
    source = subject.source_columns(ours)
    for houses, cells in subject.batches(source.values()):
        owners = subject.plan.assignment[houses].tolist()
        if classes is not None:
            cells.insert(0, classes.labels(houses))
        columns: list[Iterable[object]] = [
            ["house"] * len(owners),
            subject.house_names(houses),
            town.orders[houses].tolist(),
            [names[truck] for truck in owners],
            subject.rides[houses].tolist(),
            subject.rows(houses),
            *cells,
        ]
        rows = zip(town.surveyed[houses].tolist(), *columns, strict=True)
        keys = [*ours, *source]
        points = (_point(spot, dict(zip(keys, values, strict=True))) for spot, *values in rows)
        yield b"".join(point + b",\n" for point in points), houses.stop / len(town)

    for truck, service in enumerate(subject.services()):
        about = {"kind": "truck", "name": names[truck], "truck": names[truck]}
        facts = {subject.measured(k) if "ride" in k else k: v for k, v in service._asdict().items()}
        end = b",\n" if truck + 1 < len(subject.trucks) else b"\n]}\n"
        yield _point(subject.trucks[truck].tolist(), about | facts) + end, 1.0


def _point(spot: Sequence[float], properties: Mapping[str, object]) -> bytes:
    geometry = {"type": "Point", "coordinates": spot}
    return msgspec.json.encode({"type": "Feature", "properties": properties, "geometry": geometry})
