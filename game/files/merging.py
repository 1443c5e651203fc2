"""Adding progress from elsewhere to what a store has, so that neither side loses any."""

import hashlib
from functools import partial

from msgspec import msgpack

from game.files.store import Store, decoded
from game.rules.effort import Effort

FROM_ELSEWHERE = "+"  # in a key: kept beside the value that was here
# Two values of these can both be kept, and `Saves` chooses or joins them as it reads.
_SIDE_BY_SIDE = ("attempt/", "best/", "draft")


def merge(store: Store, key: str, theirs: bytes, moved_from: str = "") -> bool:
    """Says whether any of it was new."""
    if key.startswith(_SIDE_BY_SIDE) and store.get(key) not in (None, theirs):
        key += FROM_ELSEWHERE + hashlib.sha256(theirs).hexdigest()[:12]
    added = store.update(key, partial(_merged, key, theirs))
    if moved_from and not store.refused(key):
        store.put(moved_from, None)
    return added


def _merged(key: str, theirs: bytes, ours: bytes | None) -> bytes:
    if ours is None:
        return theirs
    if key.startswith("stars/"):
        return max(ours, theirs, key=lambda stars: decoded(stars, int, 0))
    if key.startswith("effort/"):
        return msgpack.encode(_together(*(decoded(e, Effort, Effort()) for e in (ours, theirs))))
    return ours


def _together(ours: Effort, theirs: Effort) -> Effort:
    """A solved puzzle keeps the effort with more stars. Until then, every run and hint counts."""
    if solved := [effort for effort in (ours, theirs) if effort.solved]:
        return min(solved, key=lambda won: (won.answer_shown, won.hints > 0, len(won.runs)))
    runs = (*ours.runs, *(run for run in theirs.runs if run not in ours.runs))
    return Effort(runs, max(ours.hints, theirs.hints), ours.answer_shown or theirs.answer_shown)
