"""A card over the scene, with a title, rows that scroll if they must, and buttons."""

from dataclasses import replace

from game.ui.platform.geometry import FRect
from game.ui.scene import Context, Scene
from game.ui.theme import BLACK, BODY, BUTTON, GAP, HEADING, PAD, ROUNDER, TITLE, WIDE
from game.ui.widgets.layout import Column, cut_right
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Button, Ui


class Dialog(Scene):
    covers = False
    width = 480.0

    def __init__(self, ctx: Context, title: str) -> None:
        super().__init__(ctx)
        self.title = title
        self.scroll = Scroll()

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        raise NotImplementedError

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        """Rows that stay put, taken from the top or the bottom of the card."""

    def draw_backdrop(self, ui: Ui) -> None:
        ui.veil(BLACK, 0.42)

    def buttons(self) -> list[Button]:
        return []

    def closing(self, button: Button) -> Button:
        """The same button, which closes this dialog first."""

        def act() -> None:
            self.close()
            button.action()

        return replace(button, action=act)

    def draw(self, ui: Ui) -> None:
        self.draw_backdrop(ui)
        room = ui.area.inflate(-2 * GAP, -2 * (GAP if ui.cramped else PAD))
        card = FRect(0, 0, min(self.width, room.w), room.h)
        with ui.hidden():
            card.h -= max(0, self._lay_out(ui, card))
        card.center = room.center
        ui.box(card, ui.theme.card, ROUNDER + GAP)
        self._lay_out(ui, card)

    def _lay_out(self, ui: Ui, card: FRect) -> float:
        """Draw the card's content, and give the height that is left over."""
        margin = PAD if ui.cramped else WIDE
        column = Column(card.inflate(-2 * margin, -2 * (margin - GAP / 2)))
        title, corner = cut_right(column.take(BUTTON, 0 if ui.cramped else GAP), BUTTON)
        ui.text(self.title, title, HEADING if ui.cramped else TITLE, elide=True, smallest=BODY.size)
        buttons = self.buttons()
        footer = column.take_bottom(BUTTON, margin - GAP) if buttons else None
        self.draw_fixed(ui, column)
        with self.scroll.rows(ui, column) as rows:
            self.draw_rows(ui, rows)
        if footer:
            width = min(footer.w, ui.row_width(buttons) + 2 * PAD * len(buttons))
            ui.row(cut_right(footer, width)[1], buttons)
        close = Button("close", "Close", self.close, ("escape",), look="quiet", icon="close")
        ui.button(corner.move(GAP, 0), close)
        return column.rest.h - self.scroll.content - 1
