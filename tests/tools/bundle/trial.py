"""A bundle that lacks a module or a file only fails when that is wanted, so each is wanted here."""

import os
import subprocess
import sys

from tests.tools.bundle.licences import ROOT

DATA = ROOT / "tests/data"
TRIALS = {  # a command, and something that it has to print
    ("solve", "grayville"): "116.73",
    ("solve", "penguins"): "Adelie",
    ("solve", DATA / "tables/russian_cp1251.csv"): "1251",
    ("solve", DATA / "tables/shops.ods"): "settled",
    ("solve", DATA / "towns/shops.xls"): "settled",
    ("solve", DATA / "tables/places.gpx", "--out", "map.svg"): "settled",
    ("render", "grayville", "run.gif"): "Wrote",
    ("worksheet", "sheet.html"): "Wrote",
    ("levels", "first-homework"): "second-opinion",
}


def try_out(program, scratch):
    environment = os.environ | {"GRAYVILLE_HOME": str(scratch / "home")}
    for words, wanted in TRIALS.items():
        done = subprocess.run(
            [program, *words], cwd=scratch, env=environment, capture_output=True, timeout=120
        )
        printed = (done.stdout + done.stderr).decode(errors="replace")
        if done.returncode or wanted not in printed:
            sys.exit(f"The bundle failed at `{' '.join(map(str, words))}`:\n{printed}")
