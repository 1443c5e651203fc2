"""The level screen: the campaign as a journey, and islets that lead to other towns."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import starmap
from pathlib import Path

from game.files.campaign import campaign
from game.files.homework.kept import KeptPack, kept_packs
from game.rules.level import Level
from game.ui import opening
from game.ui.dialogs.classroom import ClassroomDialog
from game.ui.dialogs.daily import DailyDialog
from game.ui.homework import open_pack
from game.ui.map.thumbnail import Album
from game.ui.onward import LESSON_PATH
from game.ui.panels.header import draw_header, menu_buttons
from game.ui.places import PLACES
from game.ui.platform.geometry import FRect
from game.ui.scene import Context, Scene
from game.ui.scenes.levels import islands, signs
from game.ui.scenes.levels.code_dialog import CodeDialog
from game.ui.scenes.levels.endless_dialog import EndlessDialog
from game.ui.scenes.levels.journey import ROW, District, Stop, lay_out, on_road
from game.ui.scenes.levels.yours_dialog import YoursDialog
from game.ui.session import Bookmark
from game.ui.theme import BUTTON, GAP, PAD, ROUNDER
from game.ui.widgets.controls import Action
from game.ui.widgets.layout import Column, cut_left, inset, split
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Button, Ui

_LEGEND = " · Pizzas are lessons, houses are puzzles, faces are duels"
_OFFSHORE = 104  # the height of the card and the islets
_CARD, _ISLET = 330, 92  # their widths


class LevelsScene(Scene):
    _album = Album()  # kept from one visit to the next, since the landscape takes several frames

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._scroll = Scroll()
        self._stars = {level.id: ctx.saves.stars(level.id or "") for level in campaign()}
        self._lesson_path = ctx.saves.setting(LESSON_PATH, bool, False)
        self._yours = [*_packs(ctx), *_own_towns(ctx)]
        self._selected, self._frames_to_reveal = campaign()[0], 0
        self._pointed: set[str] = set()  # by the keys or the mouse; the later one counts
        self._find_next()
        self._truck = float(self._next.story.number)  # between two levels while it drives

    def update(self) -> None:
        controls, clock = self.ctx.controls, self.ctx.clock
        pointed = {control.id for control in (controls.focused, controls.hovered) if control}
        found = (level for level in self._levels if signs.id(level) in pointed - self._pointed)
        self._selected, self._pointed = next(found, self._selected), pointed
        if abs(way := self._selected.story.number - self._truck) > 0.01:
            self._truck += way * (clock.approach() if abs(way) < 4 else 1)
            clock.wake()
        if self._frames_to_reveal:  # a level can be scrolled to once a frame has said where it is
            self._frames_to_reveal -= 1
            for stop in controls.all:
                if stop.id == signs.id(self._selected):
                    self._scroll.reveal(stop.rect.inflate(0, 90))
            clock.wake()

    def draw(self, ui: Ui) -> None:
        page = Column(FRect(PAD, 0, ui.area.w - 2 * PAD, ui.area.h - (GAP if ui.cramped else PAD)))
        self._draw_header(ui, page)
        if ui.cramped:
            footer = page.take_bottom(BUTTON)
            with self._scroll.rows(ui, page) as rows:
                self._draw_map(ui, rows.take(len(PLACES) / 2 * ROW), 2, 0)
            ui.row(footer, [replace(button, icon="") for button in self._islets(0)])
        else:
            self._draw_map(ui, page.rest, 4, _OFFSHORE)
            self._draw_offshore(ui, inset(page.take_bottom(_OFFSHORE), GAP + 2))
        ui.shortcut(partial(self._play, self._selected), "return")

    def _find_next(self) -> None:
        """The first unwon level from the last played."""
        self._levels = [level for level in campaign() if level.story.core or not self._lesson_path]
        last = self.ctx.saves.setting("last town", Bookmark, Bookmark("")).source
        played = next((level for level in campaign() if level.id == last), None)
        unwon = [level for level in self._levels if not self._stars[level.id]]
        ahead = [level for level in unwon if played and level.story.number >= played.story.number]
        self._next = (ahead or unwon or self._levels[-1:])[0]
        self._select(self._next)

    def _select(self, level: Level) -> None:
        self._selected, self._frames_to_reveal = level, 2
        self.focus = signs.id(level)
        if self.is_on_top:
            self.ctx.controls.focus = self.focus

    def _select_in(self, district: District) -> None:
        levels = [stop.level for stop in district.stops if stop.level in self._levels]
        self._select(next((level for level in levels if not self._stars[level.id]), levels[0]))

    def _step(self, way: int) -> None:
        at = self._levels.index(self._selected) + way
        self._select(self._levels[min(max(at, 0), len(self._levels) - 1)])

    def _leap(self, stops: list[Stop], way: int) -> None:
        """To the nearest level in another row."""
        stops = [stop for stop in stops if stop.level in self._levels]
        here = next(stop.turning for stop in stops if stop.level is self._selected)
        if there := [stop for stop in stops if (stop.turning.y - here.y) * way > ROW / 2]:
            self._select(min(there, key=lambda stop: stop.turning.distance_to(here)).level)

    def _play(self, level: Level) -> None:
        opening.open_file(self.ctx, level.id or "")

    def _toggle_lesson_path(self) -> None:
        self._lesson_path = not self._lesson_path
        self.ctx.saves.set_setting(LESSON_PATH, self._lesson_path)
        self._find_next()

    def _tally(self, levels: list[Level]) -> str:
        return _tally([self._stars[level.id] for level in levels])

    def _draw_header(self, ui: Ui, page: Column) -> None:
        go, tip = self.ctx.go, "Only the levels on the road, here and after Next level"
        back = Button("back", "Back", self.close, ("escape", "l"), icon="back")
        path = Button("lesson path", "Lesson path", self._toggle_lesson_path, ("p",), tip)
        notebook = Button("notebook", "Notebook", go.notebook, ("b",), "The lessons you have won")
        classroom, about = ClassroomDialog(self.ctx), "The lecture, data sets and homework"
        lectern = Button("classroom", "For a class", partial(go.push, classroom), ("c",), about)
        buttons = [
            replace(lectern, icon="play" if ui.cramped else ""),
            replace(path, look="primary" if self._lesson_path else "plain"),
            replace(notebook, icon="notebook" if ui.cramped else ""),
            *menu_buttons(go),
        ]
        title = self._selected.town.name if ui.cramped else "The journey"
        legend = _LEGEND if ui.area.w > 1200 else ""
        tally = "" if ui.cramped else f"{self._tally(self._levels)}{legend}"
        draw_header(ui, page, None if go.scenes[0] is self else back, title, tally, buttons)

    def _draw_map(self, ui: Ui, rect: FRect, across: int, offshore: float) -> None:
        def districts_in(sea: FRect) -> list[District]:
            return lay_out(campaign(), FRect(sea.topleft, (sea.w, sea.h - offshore)), across)

        def landscape(sheet: Ui) -> Iterator[None]:
            islands.draw_sea(sheet)
            return islands.draw_districts(sheet, districts_in(sheet.area))

        if rect.w < 100 or rect.h < offshore + 100:
            return
        self._album.show(ui, rect, "map", islands.sea_theme(ui.theme.is_dark), landscape)
        ui.round_off(rect, ui.theme.page, ROUNDER)
        districts = districts_in(rect)
        stops = [stop for district in districts for stop in district.stops]
        self._draw_chapters(ui, districts)
        for stop in stops:
            play = partial(self._play, stop.level) if stop.level in self._levels else None
            signs.draw_stop(ui, stop, self._stars[stop.level.id], play)
        last = districts[-1].rect
        signs.draw_finish(ui, on_road(last.right - 34, last), self.ctx.go.ending)
        signs.draw_truck(ui, stops, self._truck)
        for way, sideways, upright in ((-1, "left", "up"), (1, "right", "down")):
            ui.shortcut(partial(self._step, way), sideways)
            ui.shortcut(partial(self._leap, stops, way), upright)

    def _draw_chapters(self, ui: Ui, districts: list[District]) -> None:
        here = [district.chapter for district in districts].index(self._selected.story.chapter)
        for at, district in enumerate(districts):
            levels = [stop.level for stop in district.stops if stop.level in self._levels]
            keys = (str(at + 1), *{-1: ["pageup"], 1: ["pagedown"]}.get(at - here, []))
            tip = f"{district.place.name}: {self._tally(levels)}"
            choose = partial(self._select_in, district)
            button = Button(f"chapter.{at + 1}", district.chapter, choose, keys, tip)
            signs.draw_name(ui, district, replace(button, enabled=bool(levels)))

    def _draw_offshore(self, ui: Ui, row: FRect) -> None:
        card, sea = cut_left(row, _CARD, PAD)
        level = self._selected
        signs.draw_card(ui, card, self._album, level, self._stars[level.id], level is self._next)
        buttons = self._islets(int(sea.w // _ISLET))
        for cell, button in zip(split(sea, [1] * len(buttons), 0), buttons, strict=True):
            width = min(cell.w, 1.3 * _ISLET) - 4
            signs.draw_islet(ui, FRect(0, 0, width, cell.h).move_to(center=cell.center), button)

    def _islets(self, room: int) -> list[Button]:
        """What is the player's own shares one, if there is no room for one each."""
        ctx, formats = self.ctx, "A table, GeoJSON or a town. You can also drop or paste one"

        def ask(dialog: Callable[[Context], Scene]) -> Action:
            return lambda: ctx.go.push(dialog(ctx))

        ways: list[tuple[str, str, Action, str, str, str]] = [
            ("daily", "Daily puzzle", ask(DailyDialog), "d", "The same for everyone", "calendar"),
            ("endless", "Endless", ask(EndlessDialog), "n", "By kind and difficulty", "endless"),
            ("code", "Surprise me", ask(CodeDialog), "s", "A town or puzzle from a code", "dice"),
            ("open", "Open a file", partial(opening.browse, ctx), "ctrl+o", formats, "folder"),
            ("draw", "Draw a town", ctx.go.editor, "e", "Open the editor", "pencil"),
        ]
        islets = [Button(*way[:3], (way[3],), way[4], icon=way[5]) for way in ways]
        if not self._yours or len(islets) + len(self._yours) <= room:
            return islets + self._yours
        show = ask(partial(YoursDialog, ways=self._yours))
        rest = Button("yours", "Yours", show, ("y",), "Your packs and towns", icon="more")
        return [*islets, *self._yours[: max(0, room - len(islets) - 1)], rest]


def _packs(ctx: Context) -> list[Button]:
    def islet(at: int, pack: KeptPack) -> Button:
        stars, action = pack.stars(ctx.saves), partial(open_pack, ctx, pack.key)
        return Button(f"pack.{at}", pack.title, action, tip=_tally(stars), icon="briefcase")

    return list(starmap(islet, enumerate(kept_packs(ctx.saves))))


def _own_towns(ctx: Context) -> list[Button]:
    def islet(at: int, bookmark: Bookmark) -> Button:
        path, action = Path(bookmark.source), partial(opening.open_town, ctx, bookmark)
        return Button(f"town.{at}", path.stem, action, tip=path.name, icon="flag")

    recent = ctx.saves.setting("recent towns", list[Bookmark], list[Bookmark]())
    return list(starmap(islet, enumerate(recent)))


def _tally(stars: list[int]) -> str:
    return f"{sum(stars)} of {3 * len(stars)} stars"
