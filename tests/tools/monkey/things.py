"""What there is to open. The files are copies, since anything may be saved over them."""

import shutil
from functools import cache
from pathlib import Path

from game.engine.tasks import finish
from game.files.campaign import level_ids
from game.files.homework.hand_in_file import as_file
from game.files.homework.pack_file import reading_pack
from game.rules.generator.codes import KINDS, PuzzleCode
from tests.support.classes import Class
from tests.tools.monkey.steady import TODAY

_DATA = Path(__file__).parents[2] / "data"
_READY_PACK = "first-homework"


class Things:
    def __init__(self, folder):
        data = Path(shutil.copytree(_DATA, folder / "data"))

        def files(*patterns):
            return sorted(path for pattern in patterns for path in data.glob(pattern))

        self.hand_ins = folder / "class"
        self.hand_ins.mkdir()
        for number, hand_in in enumerate(_hand_ins()):
            (self.hand_ins / f"{number}.json").write_bytes(hand_in)
        self.levels = sorted(level_ids())
        self.data_sets = ["iris", "penguins"]
        self.tables = files("cases/*", "towns/*", "tables/*")
        self.puzzles = files("puzzles/*", "formats/town-2*")
        self.packs = [_READY_PACK, data / "formats/pack-1.zip"]
        far_north = data / "cases/far_north.csv"
        wide = folder / "wide.csv"  # enough so to lie on the globe
        wide.write_text("lat,lon\n38,-9\n40,-3\n48,2\n52,13\n41,12\n59,18\n")
        self.small = ["grayville", "stuck", far_north, data / "cases/all_on_one_spot.csv"]
        self.editable = [*files("towns/*"), far_north, wide, "campus", "ring-road"]
        codes = [str(PuzzleCode.daily(TODAY)), *(f"{kind}-easy-1".upper() for kind in KINDS)]
        self.sources = [
            *self.levels * 2,
            *self.tables,
            *self.puzzles * 3,
            *[*self.data_sets, "lecture", *self.packs, self.hand_ins] * 3,
            *files("formats/hand-in*", "formats/carried/*"),
            *codes,
            data / "missing.csv",
            data / "cases",
        ]
        self.texts = [
            *codes,
            (data / "formats/hand-in-1.txt").read_text("utf-8"),
            (data / "towns/students.csv").read_text("utf-8"),
            far_north.as_uri(),
        ]


@cache
def _hand_ins():
    pupils = Class(finish(reading_pack(_READY_PACK)).pack)
    return [as_file(pupils.hand_in(f"Pupil {n}", sloppiness=n / 4)) for n in range(4)]
