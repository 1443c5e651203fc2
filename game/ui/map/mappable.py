"""What the map needs of a town. The editor's draft, which may be empty, has it too."""

from typing import Protocol

from game.engine.arrays import Floats, Points
from game.engine.town import Names
from game.engine.units import Units


class Mappable(Protocol):
    @property
    def houses(self) -> Points: ...
    @property
    def orders(self) -> Floats: ...
    @property
    def house_names(self) -> Names | None: ...
    @property
    def units(self) -> Units: ...
    @property
    def axes(self) -> tuple[str, str] | None: ...
