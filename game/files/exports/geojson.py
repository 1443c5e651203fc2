"""A plan as GeoJSON: a point for each house, then one for each truck."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from game.files.atomic import Pieces
from game.files.exports.result import Result

# Without it, a map would take plain x and y for degrees.
_PLAIN = {"type": "name", "properties": {"name": 'LOCAL_CS["Plain x and y"]'}}


def plan_geojson(result: Result) -> Pieces:
    town, classes, names = result.town, result.classes, result.truck_names
    head = {"type": "FeatureCollection", "name": town.name, "generator": "Grayville"}
    crs = {} if town.units.geographic else {"crs": _PLAIN}
    yield msgspec.json.encode({**head, **crs})[:-1] + b',"features":[\n', 0.0

    ours = ["kind", "name", "orders", "truck", result.measured("distance"), "row"]
    ours += ["class"] * (classes is not None)
    source = result.source_columns(ours)
    for houses, cells in result.batches(source.values()):
        owners = result.plan.assignment[houses].tolist()
        if classes is not None:
            cells.insert(0, classes[houses].tolist())
        columns: list[Iterable[object]] = [
            ["house"] * len(owners),
            result.house_names(houses),
            town.orders[houses].tolist(),
            [names[truck] for truck in owners],
            result.rides[houses].tolist(),
            result.rows(houses),
            *cells,
        ]
        rows = zip(town.surveyed[houses].tolist(), *columns, strict=True)
        keys = [*ours, *source]
        points = (_point(spot, dict(zip(keys, values, strict=True))) for spot, *values in rows)
        yield b"".join(point + b",\n" for point in points), houses.stop / len(town)

    for truck, service in enumerate(result.services()):
        about = {"kind": "truck", "name": names[truck], "truck": names[truck]}
        facts = {result.measured(k) if "ride" in k else k: v for k, v in service._asdict().items()}
        end = b",\n" if truck + 1 < len(result.trucks) else b"\n]}\n"
        yield _point(result.trucks[truck].tolist(), about | facts) + end, 1.0


def _point(spot: Sequence[float], properties: Mapping[str, object]) -> bytes:
    geometry = {"type": "Point", "coordinates": spot}
    return msgspec.json.encode({"type": "Feature", "properties": properties, "geometry": geometry})
