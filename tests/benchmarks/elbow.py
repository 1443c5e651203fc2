"""`elbow` against scikit-learn with ten restarts and `silhouette_score`."""

from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from game.engine.elbow import elbow
from tests.benchmarks.measuring import table, timed
from tests.support.towns import make_town

HOUSES = 25_000
MAX_TRUCKS = 8


def report():
    town = make_town("streets", HOUSES, seed=11)
    ours, rows = timed(list, elbow(town, MAX_TRUCKS))
    theirs, peers = timed(list, peer_rows(town.houses.copy(order="C")))
    pairs = list(zip(rows[1:], peers[1:], strict=True))
    above = [round(inertia / row.inertia - 1, 9) + 0 for row, (inertia, _) in pairs]
    row = (
        f"{ours:.1f}",
        f"{theirs:.1f}",
        f"{theirs / ours:.1f}×",
        f"{min(above):+.4%} to {max(above):+.4%}",
        f"{max(abs(row.silhouette - score) for row, (_, score) in pairs):.3f}",
    )
    columns = ["Ours s", "Theirs s", "Times as fast", "Their inertia", "Silhouettes differ by"]
    table(f"`elbow` on {HOUSES:,} houses in streets, against scikit-learn", columns, [row])


def peer_rows(houses):
    for trucks in range(1, MAX_TRUCKS + 1):
        fit = KMeans(trucks, n_init=10, random_state=0).fit(houses)
        yield fit.inertia_, silhouette_score(houses, fit.labels_) if trucks > 1 else None
