"""The first minute, the journey, the places and their people, and the rewards."""

import numpy as np
import pygame
import pytest

from game.engine.tasks import finish
from game.files.campaign import campaign
from game.files.paths import ASSETS
from game.rules.wording import headline, headline_margin
from game.ui.map.customers import CAST, cold_pizzas
from game.ui.map.decoration import inside, plant, sea_beside
from game.ui.music import synthesis
from game.ui.places import NOWHERE, PLACES
from game.ui.platform import audio
from game.ui.theme import WHITE, liveries, mix, themed
from tests.ui.test_screens import contrast, faint_text, faults_at_every_size


def controls(player):
    return {control.id for control in player.ctx.controls.all}


def win(player):
    for move in player.game.level.solution:
        player.perform(move)
    player.key(*(["f"] if player.game.goal.scores_every_move else ["f", "end", "f"]))


def test_the_first_minute_hands_out_controls_as_they_become_useful(play):
    player = play(first_time=True)
    assert player.sees("pizza")
    assert player.figure("Gas bill") == "181.49"
    assert controls(player) == {"map", "stars", "levels", "settings"}
    player.drag_truck(1, 27, 23)
    assert controls(player) == {"map", "stars", "levels", "settings", "undo"}
    player.click(player.house("J"))
    player.wait(2)
    assert player.sees("Lloyd, consultant")
    assert not faults_at_every_size(player)
    player.press("consultant")
    player.key("escape")
    assert {"more", "restart", "finish"} <= controls(player)


def test_a_returning_player_and_a_lecturer_have_every_control(play):
    assert play("grayville", first_time=True).has("more")
    assert play(first_time=True).has("more")


def test_a_first_win_can_be_finished_from_the_first_screen(play):
    player = play(first_time=True)
    for truck, (x, y) in enumerate([(9, 22), (28, 26), (28, 9)]):
        player.drag_truck(truck, x, y)
    for house in range(15):
        for _ in range(2):
            spots = player.plan.trucks - player.game.level.town.houses[house]
            if player.plan.assignment[house] != np.hypot(*spots.T).argmin():
                player.click(player.house(house))
    player.press("finish")
    assert player.screen == "ResultCard"


def test_the_star_bar_gives_its_figures_on_demand(play):
    player = play()
    assert not player.sees("116.73")
    player.press("stars")
    assert player.sees("≤ 116.73")


def test_a_truck_with_no_moves_left_does_not_pan_the_map(play):
    player = play("driver")
    for move in player.game.level.solution:
        player.perform(move)
    before, grip = player.house(0), player.truck(0)
    player.drag(grip, grip + pygame.Vector2(20, 20), grip + pygame.Vector2(90, 60))
    assert player.house(0) == before


def test_following_houses_are_announced_and_no_tool_is_silent(play):
    player = play("campus")
    assert player.sees("Houses follow their nearest truck")
    assert not player.has("dispatch")
    for _ in range(12):
        player.press("mean")
    assert player.sees("That would change nothing")


def test_the_keyboard_reaches_a_truck_that_stands_behind_a_house(play):
    player = play()
    player.drag_truck(0, 23, 26)
    player.move((900, 600))
    player.key("t", "return", "up", "up", "return")
    assert player.plan.trucks[0][1] > 27


def test_long_scores_are_in_millions_and_their_margin_adds_up():
    assert (headline(77_196_440), headline(9_999_999)) == ("77.20 M", "9,999,999.00")
    assert headline_margin(77_196_440, 80_104_999) == "2.90 M"
    assert headline_margin(77_196_440, 77_196_450) == "10"


def test_a_pizza_is_cold_when_its_ride_is_long_for_the_town():
    houses = np.array([(0.0, 0), (1, 0), (10, 0), (11, 0)])
    trucks = np.array([(0.5, 0), (10.5, 0)])
    assert cold_pizzas(houses, trucks, np.array([0, 0, 0, 1])).tolist() == [0, 0, 1, 0]


def test_every_chapter_has_a_place_of_its_own():
    assert list(PLACES) == list(dict.fromkeys(level.story.chapter for level in campaign()))
    for part in ("ground", "house", "accent", "tune"):
        assert len({getattr(place, part) for place in PLACES.values()}) == len(PLACES)


def test_every_one_of_the_cast_has_a_portrait_and_recurs():
    towns = [level.town.house_names for level in campaign() if level.town.house_names is not None]
    for name in CAST:
        assert (ASSETS / f"people/{name.lower()}.svg").is_file()
        assert sum(name in names for names in towns) > 1


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("place", PLACES.values(), ids=lambda place: place.name)
def test_words_can_be_read_on_every_ground(place, dark):
    theme = themed(place, dark).outdoors
    assert contrast(theme.muted, theme.ground) >= 4.5


@pytest.mark.parametrize("place", PLACES.values(), ids=lambda place: place.name)
def test_at_night_a_territory_has_its_trucks_hue_and_a_clear_border(place):
    theme = themed(place, True)
    for livery in liveries(("red", "green", "blue")):
        ground = theme.tint(livery.color, "inside")
        assert np.argmax(ground) == np.argmax(livery.color)
        assert contrast(theme.tint(livery.color, "band"), ground) > 1.5
        assert contrast(theme.border, ground) > 4.5


def test_only_a_truck_that_is_buried_among_houses_stands_on_a_disc(play):
    player = play("opening-day")
    player.key("f", "end")
    player.settle(10)
    pixels = pygame.surfarray.array3d(player.ui.surface)
    for name, buried in (("red", True), ("green", True), ("blue", False)):
        disc = mix(liveries((name,))[0].color, WHITE, 0.94)
        assert ((pixels == disc).all(axis=2).sum() > 200) == buried


def test_a_truck_at_a_door_is_drawn_there_and_both_can_be_picked(play):
    player = play()
    player.drag_truck(0, *player.game.level.town.houses[0])
    view, pointer, door = player.scene.view, player.scene.pointer, player.house(0)
    assert player.truck(0).distance_to(door) < 1
    assert pointer.under(door) == (0, None)
    assert pointer.under(view.trucks.handle(0)) == (None, 0)
    assert view.trucks.handle(0) in pointer.stops()


def test_a_house_that_a_truck_stands_behind_keeps_its_label(play):
    player = play("the-final-invoice")
    for move in player.game.level.solution:
        player.perform(move)
    player.key("f", "end")
    assert min(player.truck(t).distance_to(player.house("Grandma")) for t in range(6)) < 1
    assert "Grandma ×3" in player.texts


@pytest.mark.parametrize("seed", range(6))
def test_scenery_keeps_clear_of_the_houses(seed):
    houses = np.random.default_rng(seed).uniform(0, (100, 20 + 15 * seed), (14, 2))
    sea = sea_beside(houses)
    assert not inside(houses, sea.outline).any()
    for place in PLACES.values():
        props, which, places = plant(houses, [sea], place, True)
        standing = places[[props[prop].paint != "relief" for prop in which]]
        assert np.linalg.norm(standing[:, None] - houses, axis=2).min() > 2.5


@pytest.mark.parametrize("place", [NOWHERE, *list(PLACES.values())[1:]], ids=lambda p: p.name)
def test_a_tune_is_quiet_and_loops_without_a_click(place):
    wave = np.frombuffer(finish(synthesis(place.tune)), np.int16).astype(int)
    assert 1500 < np.abs(wave).max() < 9000
    assert abs(wave[0] - wave[-1]) <= np.abs(np.diff(wave)).max()


def test_the_tune_changes_with_the_place_and_can_be_turned_off(play, monkeypatch):
    heard = []
    monkeypatch.setattr(audio, "loop", lambda samples, volume: heard.append(hash(samples)))
    monkeypatch.setattr(audio, "stop_loop", lambda: heard.append(None))
    player = play()
    player.key("l", "2", "return")
    assert len(set(heard) - {None}) == 2
    player.key("f2")
    player.press("music")
    assert heard[-1] is None


def test_the_journey_leads_to_the_data_sets(play):
    player = play()
    player.key("l")
    player.press("classroom")
    player.press("iris")
    assert len(player.game.level.town) == 150


def test_the_ready_pack_opens_with_no_command_line(play):
    player = play()
    player.key("l")
    player.press("classroom")
    player.press("first-homework")
    player.type("Ada")
    player.key("return")
    assert player.sees("First homework")
    assert player.has("class")


def test_up_and_down_cross_the_journey(play):
    player = play()
    player.key("l", "down", "return")
    assert player.game.level.story.chapter == "Stretching the truth"


def test_a_town_of_ones_own_appears_on_the_journey(play, data):
    play(data / "puzzles/every-wish.json")
    player = play("grayville")
    player.key("l")
    player.press("town.0")
    assert player.game.level.town.name == "Every wish"


@pytest.mark.parametrize(("size", "clicks"), [((1280, 720), []), ((960, 600), ["yours"])])
def test_a_pack_stays_on_the_journey(play, data, size, clicks):
    player = play(data / "puzzles/every-wish.json", size=size)
    player.drop("first-homework")
    player = play("grayville", size=size)
    player.key("l")
    assert not faults_at_every_size(player)
    player.resize(size)
    for click in [*clicks, "pack.0"]:
        player.press(click)
    assert player.sees("Who is playing?")


def test_wins_differ_by_how_they_were_won(play):
    titles = []
    for level, first in [("grayville", []), ("the-feud", []), ("recoil", ["h", "return"])]:
        player = play(level)
        player.key(*first)
        win(player)
        titles.append(player.scene.title)
    assert titles == ["Consultant beaten!", "Called it, first time!", "Solved, with a nudge"]


def test_a_won_lesson_is_in_the_notebook_in_every_kind_of_level(play):
    kinds = {level.goal.kind(): level for level in campaign()}
    for level in kinds.values():
        player = play(level.id)
        player.key("l", "b", str(list(PLACES).index(level.story.chapter) + 1))
        assert not player.sees(level.story.lesson)
        player.key("escape", "escape")
        win(player)
        player = play(level.id)
        player.key("l", "b", str(list(PLACES).index(level.story.chapter) + 1))
        assert player.sees(level.story.lesson)
    assert not faults_at_every_size(player)


def test_the_last_win_leads_to_the_ending(play):
    player = play(campaign()[-1].id)
    win(player)
    player.press("onward")
    assert player.sees("Thank you for playing")
    assert player.sees("GeoNames")
    assert not [*faults_at_every_size(player), *faint_text(player)]
    player.frame(20)
    player.app.tick(60)
    assert not player.ctx.clock.due
    player.key("return")
    assert player.screen == "LevelsScene"


def test_hints_that_dictate_a_bill_cost_its_stars_and_a_fresh_town_gives_them_back(play):
    player = play("dispatcher")
    player.key("h", "h")
    assert player.sees("closer look")
    player.key("h")
    player.press("accept")
    for move in player.game.level.solution:
        player.perform(move)
    assert player.ctx.saves.stars("dispatcher") == 0
    player.press("fresh")
    for move in player.game.baselines.moves:
        player.perform(move)
    assert player.ctx.saves.stars("dispatcher") == 3
