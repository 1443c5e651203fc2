"""What a run reached, beside all that the code has."""

import pkgutil
from collections import Counter
from contextlib import suppress
from importlib import import_module
from textwrap import fill
from typing import get_args

import game.ui
from game.rules.goals.kinds import AnyGoal
from game.rules.goals.wish_kinds import AnyWish
from game.rules.moves import AnyMove
from game.ui.dialogs.dialog import Dialog
from game.ui.events import Event
from game.ui.scene import Scene


class Tally(Counter):
    """By heading and kind. A kind is a class, or one of the window's signals."""

    def note_event(self, event):
        self.note("Events", event if isinstance(event, str) else type(event))
        for flag in _flags(type(event)):
            self.note("Variants", (type(event), flag, getattr(event, flag)))

    def note_scene(self, scene):
        self.note(_heading(type(scene)), type(scene))

    def note(self, heading, kind):
        self[heading, kind] += 1

    def under(self, heading):
        return Counter({kind: n for (head, kind), n in self.items() if head == heading})

    def missed(self):
        """A class that others build on is reached with any of them."""
        reached = {base for _, kind in self for base in getattr(kind, "__mro__", [kind])}
        return sorted(_name(kind) for kind in everything() - reached)

    def __str__(self):
        def paragraph(heading):
            counts = self.under(heading).most_common()
            text = ", ".join(f"{_name(kind)}\0{n:,}" for kind, n in counts)
            return fill(f"{heading}: {text}", 100, subsequent_indent="  ").replace("\0", " ")

        return "\n".join(map(paragraph, sorted({heading for heading, _ in self})))


def everything():
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        with suppress(ModuleNotFoundError):  # it needs a browser's page
            import_module(module.name)
    events = {kind for member in get_args(Event) for kind in get_args(member) or [member]}
    variants = {
        (kind, flag, on) for kind in events for flag in _flags(kind) for on in (True, False)
    }
    scenes = {kind for kind in _descendants(Scene) if kind.__module__.startswith("game.")}
    return {*scenes, *events, *variants, *get_args(AnyGoal | AnyWish | AnyMove)}


def _descendants(kind):
    return {kind}.union(*map(_descendants, kind.__subclasses__()))


def _flags(kind):
    return [name for name, type in getattr(kind, "__annotations__", {}).items() if type is bool]


def _heading(scene):
    return "Dialogs" if issubclass(scene, Dialog) else "Screens"


def _name(kind):
    match kind:
        case str():
            return kind
        case (event, flag, on):
            return f"{event.__name__}({'' if on else 'not '}{flag})"
    if sum(other.__name__ == kind.__name__ for other in _descendants(Scene)) > 1:
        return f"{kind.__module__.split('.')[-2]}.{kind.__name__}"
    return kind.__name__
