"""The short cuts that keep frames quick change nothing that the player ends up with."""

import threading
from itertools import pairwise

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Event, Vector2

from game.engine.plan import same_plan
from game.files.load import load
from game.files.town_file import decode_town, save_town
from game.rules.town_editor import Draft
from game.ui.events import Click, Motion
from game.ui.platform import sprites
from game.ui.scenes.editor import autosave
from game.ui.widgets.motion import thinned
from tests.support.player import motions
from tests.ui.conftest import CITY_HOUSES


def moves_along(path):
    return [Motion(start, end, False) for start, end in pairwise(path)]


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), min_size=2, max_size=20))
def test_a_thinned_path_passes_close_to_every_point_and_ends_on_the_last(path):
    kept = np.array([path[0], *(event.end for event in thinned(moves_along(path)))])
    line = np.linspace(kept[:-1], kept[1:], 200).reshape(-1, 2)
    assert tuple(kept[-1]) == path[-1]
    assert np.linalg.norm(line[:, None] - path, axis=2).min(axis=0).max() < 4.1


def test_a_straight_run_is_one_event_and_clicks_keep_their_place():
    click = Click((9, 0), 1, True)
    before = moves_along([(x, 0) for x in range(10)])
    after = moves_along([(9, y) for y in range(10)])
    assert list(thinned([*before, click, *after])) == [before[-1], click, after[-1]]


def test_a_sweep_round_a_corner_within_one_frame_takes_the_same_houses(play, city):
    path = [(x, 150) for x in range(200, 600, 5)] + [(600, y) for y in range(150, 550, 5)]
    player = play(city)
    player.key("1")
    player.drag(*path)
    slowly = player.plan.assignment
    player.key("ctrl+z")
    assert not np.array_equal(player.plan.assignment, slowly)

    player.down(path[0])
    player.take(motions(path, held=True))
    player.up(path[-1])
    assert np.array_equal(player.plan.assignment, slowly)


@pytest.mark.parametrize(("key", "edit"), [("2", "add_houses"), ("4", "erase_houses")])
def test_an_editors_stroke_round_corners_is_one_edit_a_frame_and_does_as_much(
    play, city, monkeypatch, key, edit
):
    path = [(200, 150), (600, 150), (600, 550), (300, 550)]
    player = play(city)
    player.key("o", "e", key)
    player.down(path[0])
    for corner in path[1:]:
        player.move(corner, held=True)
        player.frame()
    player.up(path[-1])
    slowly = len(player.scene.draft.houses)
    player.key("ctrl+z")

    edits, make = [], getattr(Draft, edit)
    monkeypatch.setattr(Draft, edit, lambda *given: edits.append(edit) or make(*given))
    player.down(path[0])
    player.take(motions(path, held=True))
    player.up(path[-1])
    assert len(player.scene.draft.houses) == slowly != CITY_HOUSES
    assert len(edits) == 1


def test_a_cancelled_stroke_leaves_nothing_for_the_next_click(play):
    player = play()
    player.key("o", "e", "4")
    player.down(player.house(0))
    player.move(player.house(1), held=True)
    player.strike("escape")
    player.up(player.house(1))
    player.click(player.house(2))
    assert len(player.scene.draft.houses) == 14


def test_many_turns_of_the_wheel_draw_nothing_in_between(play, monkeypatch):
    player = play()
    player.move((400, 300))
    monkeypatch.setattr(player.app, "draw", pytest.fail)
    player.take([Event(pygame.MOUSEWHEEL, precise_x=0, precise_y=0.25)] * 8)
    assert player.scene.view.camera.zoom == pytest.approx(1.2**2)


@pytest.mark.parametrize(("level", "turns"), [("ireland", 12), ("grayville", 2)])
def test_art_that_stood_in_during_a_zoom_is_drawn_again(play, monkeypatch, level, turns):
    monkeypatch.setattr("game.ui.app._NEW_SPRITES", 1)
    sprites.drawn.cache_clear()
    player = play(level)
    player.ctx.preferences.change("reduced_motion", True)
    for _ in range(turns):
        player.wheel((400, 350), 0.4)
    assert player.ui.sprites.exceeded
    assert player.ctx.clock.due
    player.finish_art()
    settled = pygame.image.tobytes(player.ui.surface, "RGB")
    monkeypatch.setattr("game.ui.app._NEW_SPRITES", 10_000)
    player.scene.view.show(player.game.level.town)  # which forgets the picture of the ground
    player.frame(0)
    assert pygame.image.tobytes(player.ui.surface, "RGB") == settled


def test_names_on_a_zoomed_map_stay_clear_of_its_buttons(play):
    player = play("ireland")
    names, seen = set(player.game.level.town.house_names), 0
    for _ in range(8):
        player.wheel((400, 350), 1)
        buttons = [player.control(name).rect for name in ("zoom in", "fit", "pan down")]
        column = buttons[0].unionall(buttons)
        labels = [letters.rect for letters in player.ui.lettering if letters.text in names]
        seen += len(labels)
        assert column.collidelist(labels) < 0
    assert seen


def test_names_stay_with_their_houses_through_edits(play, city, tmp_path):
    player = play(city)
    player.key("o", "e", "4")
    player.drag((250, 200), (550, 400))
    left = len(player.scene.draft.houses)
    player.key("1")
    player.click((400, 130))
    save_town(player.scene.draft.level(), tmp_path / "edited.json")
    town = load(tmp_path / "edited.json").level.town
    assert left < CITY_HOUSES
    assert list(town.house_names) == [*(f"No. {x:.0f}" for x in town.houses[:left, 0]), ""]


def test_trucks_moved_in_the_editor_serve_the_houses_as_they_now_are(play, city):
    player = play(city)
    player.key("o", "e")
    for nib in "423":  # erase, spray, move
        player.key(nib)
        before = player.scene.draft
        house = next(
            at for at in map(player.house, range(99)) if player.scene.pointer.under(at)[1] is None
        )
        player.drag(house, Vector2(player.scene.view.room.center) * 2 - house)
        assert player.scene.draft.houses is not before.houses
        player.key("3")
        player.drag(player.truck(0), player.truck(0) + Vector2(25, 15))
        draft = player.scene.draft
        gaps = ((draft.houses[:, None] - draft.plan.trucks) ** 2).sum(axis=2)
        assert np.array_equal(draft.plan.assignment, gaps.argmin(axis=1))


def test_a_fast_spray_leaves_no_gaps(play):
    player = play()
    player.key("l", "e", "2")
    player.scene.pointer._random = np.random.default_rng(0)
    player.drag((150, 300), (700, 300))
    across = np.sort(player.scene.view.houses.spots[:, 0])
    assert np.ptp(across) > 450
    assert np.diff(across[4:-4]).max() < 45


@pytest.mark.parametrize("stall_in", ["encoding_draft", "save_draft"])
def test_a_large_draft_is_kept_but_stays_gone_after_a_discard(
    play, city, monkeypatch, stall_in, threads
):
    if not threads:
        pytest.skip("the race needs a thread")
    player = play(city)
    progress = player.ctx.saves
    player.key("o", "e")
    player.click((400, 130))
    (name,) = progress.drafts()
    assert len(decode_town(progress.draft(name), "draft").town) == CITY_HOUSES + 1

    stalled, discarded = threading.Event(), threading.Event()
    owner = autosave if stall_in == "encoding_draft" else progress
    unstalled = getattr(owner, stall_in)

    def stalling(*arguments):
        if threading.current_thread() is not threading.main_thread():
            stalled.set()
            discarded.wait(0.3)
        return unstalled(*arguments)

    monkeypatch.setattr(owner, stall_in, stalling)
    player.down((420, 130))
    player.up((420, 130))
    player.frame(1)
    assert stalled.wait(10)
    player.strike("escape")
    player.frame()
    player.control("discard").action()
    discarded.set()
    player.ctx.jobs.wait()
    assert progress.drafts() == []


def test_a_stroke_ends_where_replaying_its_saved_move_does(play, city):
    player = play(city)
    player.key("1")
    player.drag((250, 200), (550, 200), (550, 500), (250, 200))
    player.key("escape", "shift+d")
    player.drag_truck(1, 900, 2100)
    position, replayed = player.game.position, play(city).game.position
    assert position.spent == replayed.spent > 50
    assert same_plan(position.plan, replayed.plan)
