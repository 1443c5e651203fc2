"""The search for a level's stars under each goal, against one `best` on the same town."""

from game.engine.best import best_plan
from game.engine.plan import nearest_plan
from game.engine.starts import place_trucks
from game.rules.baselines import final_baselines
from game.rules.goals.cut import CutTheBill
from game.rules.goals.start import ChooseTheStart
from game.rules.level import Level
from game.rules.truck_names import name_trucks
from tests.benchmarks.measuring import table, timed
from tests.support.towns import make_town

TOWNS = [("uniform", 100, 4), ("blobs", 1000, 6), ("uniform", 5000, 12), ("streets", 25_000, 6)]


def goals(rent):
    return {
        "Rent": CutTheBill(rent=rent),
        "3 moves": CutTheBill(budget=3),
        "10 moves": CutTheBill(budget=10),
        "Rent, 5 moves": CutTheBill(rent=rent, budget=5),
        "Driveways, 3 moves": CutTheBill(driveways=True, budget=3),
        "Best start": ChooseTheStart(),
        "Worst start": ChooseTheStart(aim="highest"),
    }


def report():
    title = "Stars: seconds, and times one `best` with as many trucks as the answer has"
    table(title, ["Town", "Trucks", *goals(0)], (compared(*town) for town in TOWNS))


def compared(shape, houses, trucks):
    town = make_town(shape, houses, seed=51)
    start = nearest_plan(town, place_trucks(town, trucks, "random", seed=1))
    seconds, best = timed(best_plan, town, trucks)
    searches, cells = {trucks: seconds}, []
    # Gas falls about as the root of the number of trucks, so at this rent one more just pays.
    for goal in goals(rent=best.cost / trucks / 2).values():
        seconds, found = timed(final_baselines, Level(town, start, name_trucks(trucks), goal))
        if (fleet := len(found.best.trucks)) not in searches:
            searches[fleet], _ = timed(best_plan, town, fleet)
        cells.append(f"{seconds:.1f}: {seconds / searches[fleet]:.1f}×")
    return f"{shape} ({houses:,})", trucks, *cells
