"""Dialogs that change one thing on the map: a house's name, or a wish."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.errors import BadInput
from game.rules.goals.wish_kinds import AnyWish, Apart, Gets, Parks, Serves, Steps, Together
from game.rules.goals.wishes import MOST_HOUSES
from game.rules.town_editor import Draft
from game.rules.wording import shortened
from game.ui.dialogs.dialog import Dialog
from game.ui.goals.presenter import draw_number
from game.ui.scene import Context
from game.ui.theme import BOLD, BUTTON, PAD, SMALL_BOLD, TARGET, TIGHT
from game.ui.widgets.controls import Control
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column, inset
from game.ui.widgets.ui import Button, Ui

Keep = Callable[[Draft], object]
_MOST_STEPS, _MOST_BUILT = 20, 7
_RADII = [step / 100 for step in range(10, 400, 10)]  # as shares of the one that was drawn


class _EditDialog(Dialog):
    """It stays open if the edit is refused."""

    def __init__(self, ctx: Context, title: str, draft: Draft, keep: Keep) -> None:
        super().__init__(ctx, title)
        self._draft, self._keep = draft, keep

    def edited(self) -> Draft:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return [Button("accept", "Done", self._accept, ("return",), look="primary")]

    def _accept(self) -> None:
        try:
            draft = self.edited()
        except BadInput as refusal:
            self.ctx.refuse(refusal)
            return
        self.close()
        self._keep(draft)


class NameDialog(_EditDialog):
    width = 380

    def __init__(self, ctx: Context, draft: Draft, house: int, keep: Keep) -> None:
        super().__init__(ctx, "The house's name", draft, keep)
        self._house, self._name = house, Field("name", draft.town.house_name(house), self._accept)
        self.focus = self._name.id

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        self._name.draw(ui, rows.take(BUTTON), "Grandma")

    def edited(self) -> Draft:
        return self._draft.rename_house(self._house, self._name.text)


class WishDialog(_EditDialog):
    def __init__(
        self, ctx: Context, draft: Draft, wish: AnyWish, number: int | None, keep: Keep
    ) -> None:
        """With no `number`, it is a new wish."""
        super().__init__(ctx, "The wish", draft, keep)
        self._wish, self._number = wish, number
        circle = wish if isinstance(wish, Parks) else Parks(0, 0, 1)
        self._place = Field("place", circle.place, self._accept, self._name_place)
        self._radii = [float(f"{circle.radius * share:.3g}") for share in _RADII]

    def edited(self) -> Draft:
        return self._draft.put_wish(self._wish, self._number)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        match wish := self._wish:
            case Together() | Apart():
                self._draw_houses(ui, rows, wish.houses)
            case Gets():
                self._draw_truck(ui, rows, self._draft.truck_names)
            case Parks():
                self._place.draw(ui, ui.labelled(rows, "Place"), "the square")
                draw_number(
                    ui,
                    ui.labelled(rows, "Radius"),
                    "radius",
                    wish.radius,
                    self._radii,
                    self._change,
                )
                self._draw_truck(ui, rows, ("", *self._draft.truck_names))
            case Serves():
                counts = range(1, min(len(self._draft.houses), MOST_HOUSES) + _MOST_BUILT)
                draw_number(
                    ui, ui.labelled(rows, "Houses"), "houses", wish.houses, counts, self._change
                )
            case Steps():
                bound, steps = ("least", wish.least) if wish.least else ("most", wish.most or 1)
                bounds = {"least": "At least", "most": "At most"}
                ui.choice(
                    ui.labelled(rows, "Bound"), "bound", bounds, bound, partial(self._bind, steps)
                )
                counts = range(2, _MOST_STEPS + 1)
                draw_number(ui, ui.labelled(rows, "Steps"), bound, steps, counts, self._change)

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        row = column.take(BOLD.line, PAD)
        ui.text(
            f"{self._wish.text}.",
            row,
            BOLD,
            ui.theme.consultant,
            elide=True,
            smallest=SMALL_BOLD.size,
        )

    def _draw_houses(self, ui: Ui, rows: Column, chosen: tuple[str, ...]) -> None:
        town = self._draft.town
        for house, cell in enumerate(rows.grid(TARGET, 5, min(len(town), MOST_HOUSES), TIGHT)):
            if self.scroll.near_view(cell):
                name = town.house_name(house)
                flipped = [other for other in chosen if other != name] + [name] * (
                    name not in chosen
                )
                control = Control(f"house.{house}", cell, partial(self._choose, tuple(flipped)))
                ink = ui.plate(control, "primary" if name in chosen else "plain")
                ui.text(name, inset(cell, TIGHT), SMALL_BOLD, ink, "center", elide=True)

    def _draw_truck(self, ui: Ui, rows: Column, names: tuple[str, ...]) -> None:
        rect, change = ui.labelled(rows, "Truck"), partial(self._change, "truck")
        ui.stepper(
            rect, "truck", self._wish.truck, names, change, lambda n: shortened(n, 12) or "Any"
        )

    def _change(self, field: str, value: object) -> None:
        self._wish = replace(self._wish, **{field: value})

    def _choose(self, houses: tuple[str, ...]) -> None:
        if len(houses) < 2:
            self.ctx.refuse("This wish takes two houses or more. Add another first.")
        else:
            self._change("houses", houses)

    def _name_place(self, name: str) -> None:
        self._change("place", name.strip() or "the ring")

    def _bind(self, steps: int, bound: str) -> None:
        self._wish = Steps(**{bound: steps})
