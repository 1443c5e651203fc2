"""The tables that come with the game and open by name. assets/data/README.md has their licences."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.files.paths import ASSETS
from game.files.readers.options import ReadOptions


class DataSet(NamedTuple):
    name: str
    path: Path
    x: str
    y: str
    credit: str
    not_measured: tuple[str, ...] = ()

    def options(self, asked: ReadOptions) -> ReadOptions:
        """Its usual columns, unless others are asked for."""
        asked = replace(asked, without=(*asked.without, *self.not_measured))
        if asked.x or asked.lat or asked.all_columns:
            return asked
        return replace(asked, x=self.x, y=self.y)


DATA_SETS = {
    "iris": DataSet(
        "Iris",
        ASSETS / "data" / "iris.csv",
        "petal_length_cm",
        "petal_width_cm",
        "Data: R. A. Fisher (1936), from scikit-learn's copy.",
    ),
    "penguins": DataSet(
        "Palmer penguins",
        ASSETS / "data" / "penguins.csv",
        "flipper_length_mm",
        "bill_length_mm",
        "Data: Kristen Gorman and Palmer Station LTER, published by Horst, Hill and Gorman (CC0).",
        not_measured=("year",),
    ),
}
