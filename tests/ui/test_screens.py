"""Every screen, at every size and in both themes: nothing clipped, overlapping or hard to read."""

import json
from itertools import combinations

import numpy as np
import pygame
import pytest
from pygame import FRect

from game.files.campaign import campaign
from game.rules.goals.puzzle import Puzzle
from game.ui.goals.registry import PRESENTERS
from game.ui.theme import TARGET

SIZES = [(960, 600), (1024, 768), (1280, 720), (1920, 1080), (3840, 2160)]


def first_level(play, tmp_path, data):
    player = play()
    yield player
    player.drag_truck(2, 30, 8)
    player.key("h", "h", "1")
    yield player
    for keys in (["escape", "c", "right", "right"], ["end"], ["o"], ["escape", "ctrl+e"]):
        player.key(*keys)
        yield player
    player.key("escape", "f5")
    yield player
    player.key("f5", "escape", "f")
    yield player


def deeper_looks(play, tmp_path, data):
    player = play()
    player.drag_truck(2, 30, 8)
    for keys in (["o"], ["b"], ["escape", "o", "s"], ["escape", "o", "k"]):
        player.key(*keys)
        yield player
    for name in ("view.silhouettes", "view.centres", "newcomer"):
        player.press(name)
        yield player
    player.click((700, 380))
    yield player


def menus(play, tmp_path, data):
    player = play()
    player.key("f1")
    for page in ("basics", "keys", "words"):
        player.press(f"page.{page}")
        yield player
    for keys in (["escape", "f2"], ["escape", "l"], ["s"], ["escape", "ctrl+o"]):
        player.key(*keys)
        yield player


def editor(play, tmp_path, data):
    player = play()
    player.key("l", "e")
    yield player
    player.click((300, 300))
    player.key("g")
    for kind in [kind.kind() for kind, shown in PRESENTERS.items() if shown.in_editor]:
        player.press(f"goal.{kind}")
        yield player
    for keys in (["escape", "escape"], ["return"]):
        player.key(*keys)
        yield player
    player.key("escape")
    player.press("page.tools")
    yield player


def puzzle_editor(play, tmp_path, data):
    player = play(data / "puzzles/every-wish.json")
    player.key("o", "e")
    for page in ("story", "goal"):
        player.press(f"page.{page}")
        yield player
    for wish in (0, 2, 3, 4, 5):
        player.press(f"change.{wish}")
        yield player
        player.key("escape")
    player.key("8")
    player.click(player.house("Grandma"))
    yield player
    player.key("escape", "g")
    player.press("fleet")
    yield player
    for keys in (["return"], ["p"], ["escape", "escape"]):
        player.key(*keys)
        yield player


def own_files(play, tmp_path, data):
    player = play()
    (tmp_path / "wide.csv").write_text("alpha,beta,gamma\n1,2,3\n4,5,7\n9,1,1\n")
    for path in (tmp_path / "wide.csv", tmp_path / "none.csv", data / "cases/missing_values.csv"):
        player.drop(path)
        yield player
        player.key("escape")


def extreme_town(play, tmp_path, data):
    random = np.random.default_rng(0)
    spots = random.normal(5e8, 1e6, (300, 2)).tolist()
    town = {
        "name": "Llanfair\0pwll\ngwyngyll 🍕 " * 30,
        "trucks": [
            {"name": f"{n} ﷽ truck" * 9, "x": x, "y": y} for n, (x, y) in enumerate(spots[:14])
        ],
        "houses": [{"name": "\u200b" if x < y else "W" * 300, "x": x, "y": y} for x, y in spots],
    }
    (tmp_path / "odd.json").write_text(json.dumps(town))
    player = play(tmp_path / "odd.json")
    player.key("v")
    yield player
    for keys in (["c", "end", "i"], ["escape", "o", "b"], ["escape", "f"]):
        player.key(*keys)
        yield player


TOURS = [first_level, deeper_looks, menus, editor, puzzle_editor, own_files, extreme_town]


def faults(player):
    ui, controls = player.ui, player.ctx.controls.all
    screen = ui.area.inflate(1, 1)
    maps = [control.rect for control in controls if control.id == "map"]
    words = [text for text in ui.lettering if text.rect.colliderect(text.clip)]
    scrolling = [area for area, _ in player.ctx.controls.wheels if area not in maps]
    for text in words:
        if text.cut:
            yield f"{text.text!r} does not fit"
        on_a_map = text.clip != ui.area and text.clip not in scrolling
        room = text.clip.inflate(2, 1e6 if text.clip in scrolling else 2)
        if not on_a_map and not room.contains(text.rect):
            yield f"{text.text!r} is clipped"
    on_panels = [text for text in words if text.clip == ui.area or text.clip in scrolling]
    for a, b in combinations(on_panels, 2):
        if ink(a).colliderect(ink(b)):
            yield f"{a.text!r} overlaps {b.text!r}"
    buttons = [control for control in controls if control.id != "map"]
    for control in buttons:
        if min(control.rect.size) * ui.scale < TARGET - 0.01:
            yield f"{control.id} is too small a target"
        if control.visible and not screen.contains(
            control.visible if control.reveal else control.rect
        ):
            yield f"{control.id} is off screen"
    for a, b in combinations([control for control in buttons if control.visible.h > 1], 2):
        if a.visible.inflate(-1, -1).colliderect(b.visible):
            yield f"{a.id} overlaps {b.id}"
    for area in scrolling:
        if area.h < 2 * TARGET:
            yield "a scrolling area has no room"


def ink(text):
    return text.rect.inflate(-1, -min(text.rect.h * 0.4, 16)).clip(text.clip)


def faults_at_every_size(player, sizes=SIZES):
    player.frame(30)  # notices and tooltips pass
    player.send(pygame.WINDOWLEAVE)
    player.ctx.controls.focus, focus = None, player.ctx.controls.focus
    found = []
    for text_size in (100, 150):
        player.ctx.preferences.change("text_size", text_size)
        for size in sizes:
            player.window.size = size
            player.frame()
            player.frame()
            found += [f"{player.screen} {size} {text_size}%: {fault}" for fault in faults(player)]
    player.ctx.preferences.change("text_size", 100)
    player.ctx.controls.focus = focus
    player.resize((1280, 720))
    return found


@pytest.mark.parametrize("tour", TOURS)
def test_layout_holds_at_every_size(tour, play, tmp_path, data):
    stops = tour(play, tmp_path, data)
    found = [fault for player in stops for fault in faults_at_every_size(player)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("level", campaign(), ids=lambda level: level.id)
def test_every_level_fits(level, play):
    player = play(level.id)
    found = faults_at_every_size(player, SIZES[:3])
    if isinstance(level.goal, Puzzle):
        for move in level.solution:
            player.perform(move)
        player.key("h", "return", "h")
        found += faults_at_every_size(player, SIZES[:1])
        player.key("escape", "f")
    else:
        player.key("h", "f")
    if not level.goal.scores_every_move:
        player.key("end")
        found += faults_at_every_size(player, SIZES[:1])
        player.key("f")
    player.key("s")
    assert player.sees(level.story.term)
    found += faults_at_every_size(player, SIZES[:1])
    assert not found, "\n".join(found)


def test_the_check_notices_faults(play):
    player = play()
    player.ui.text("Far too many words", FRect(900, 72, 40, 30))
    player.control("hint").visible.x += 20
    found = " ".join(faults(player))
    assert "does not fit" in found
    assert "hint overlaps more" in found


def contrast(first, second):
    def luminance(color):
        parts = np.array(color[:3]) / 255
        linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    darker, lighter = sorted(map(luminance, (first, second)))
    return lighter / darker


def faint_text(player):
    """Each text against the commonest colour behind it. Disabled controls are exempt."""
    ui = player.ui
    disabled = [control.rect for control in player.ctx.controls.all if not control.enabled]
    for text in ui.lettering:
        area = ui.surface.get_rect().clip(ui.pixels(text.rect.inflate(2, -4).clip(text.clip)))
        if area.h < 8 or area.w < 4 or text.rect.collidelist(disabled) >= 0:
            continue
        pixels = pygame.surfarray.array2d(ui.surface.subsurface(area)).ravel()
        pixels = pixels[pixels & 0xFFFFFF != ui.surface.map_rgb(text.color) & 0xFFFFFF]
        colors, counts = np.unique(pixels, return_counts=True)
        ratio = contrast(text.color, ui.surface.unmap_rgb(int(colors[counts.argmax()])))
        if ratio < 4.5:
            yield f"{player.screen}: {text.text!r} has {ratio:.2f}"


@pytest.mark.parametrize("tour", TOURS[:6])
def test_text_contrast_is_at_least_4_5_in_both_themes(tour, play, tmp_path, data):
    found = []
    for player in tour(play, tmp_path, data):
        player.send(pygame.WINDOWLEAVE)
        player.ctx.controls.focus, focus = None, player.ctx.controls.focus
        for dark in (True, False):
            player.ctx.preferences.change("dark", dark)
            player.frame(30)
            found += faint_text(player)
        player.ctx.controls.focus = focus
    assert not found, "\n".join(found)


@pytest.mark.parametrize("tour", TOURS[:6])
def test_every_screen_falls_asleep(tour, play, tmp_path, data):
    for player in tour(play, tmp_path, data):
        player.wait(0.4)
        player.frame(20)
        player.frame(1)
        player.app.tick(60)
        assert not player.ctx.clock.due, player.screen


@pytest.mark.parametrize("tour", TOURS[:5])
def test_odd_windows_do_not_crash(tour, play, tmp_path, data):
    for player in tour(play, tmp_path, data):
        player.frame(30)
        before = [control.id for control in player.ctx.controls.all]
        for size in ((1, 1), (67, 900), (1900, 45), (333, 222)):
            player.window.size = size
            player.frame()
        player.resize((1280, 720))
        assert [control.id for control in player.ctx.controls.all] == before


@pytest.mark.parametrize("tour", TOURS[:5])
def test_drawing_changes_nothing(tour, play, tmp_path, data, monkeypatch):
    for player in tour(play, tmp_path, data):
        player.frame(0.1)
        player.ctx.clock.advance(3)  # with no update to follow
        with monkeypatch.context() as patch:
            patch.setattr(player.ctx.speaker, "play", pytest.fail)
            before = dict(vars(player.scene)), player.texts
            player.ui = player.app.draw()
        assert vars(player.scene) == before[0]
        assert set(before[1]) <= set(player.texts)
