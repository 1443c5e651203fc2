"""Lets a notebook show the engine's values, which do not know how they are drawn."""

from functools import singledispatch


@singledispatch
def as_svg(value: object) -> str | None:
    """`game.api.pictures` registers the drawings. With None, a notebook prints the value."""
    return None


@singledispatch
def as_html(value: object) -> str | None:
    return None


class Displayable:
    """The methods that IPython looks for."""

    def _repr_svg_(self) -> str | None:
        return as_svg(self)

    def _repr_html_(self) -> str | None:
        return as_html(self)
