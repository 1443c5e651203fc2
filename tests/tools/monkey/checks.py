"""What must be true whatever has been pressed."""

from itertools import takewhile

import numpy as np

from game.engine.tasks import finish
from game.engine.units import EARTH_RADIUS_KM
from game.files.drafts import decoding_draft, encoding_draft
from game.rules.attempt import Attempt
from game.rules.goals.puzzle import Puzzle
from game.rules.goals.wish_kinds import house_called, houses_named
from game.rules.moves import Adopt, Restart
from game.ui.scenes.editor.scene import EditorScene
from game.ui.scenes.game_scene import GameScene


class Checks:
    def __init__(self):
        self._bests = {}
        self._record = self._draft = self._census = self._position = None

    def after_event(self, player):
        if isinstance(player.scene, EditorScene):
            self._check_draft(player.scene.draft)
        if not is_playing(player):
            return
        game = player.game
        if game.position is not self._position:
            self._position = game.position
            assert game.goal.budget is None or game.position.spent <= game.goal.budget
        if game.record and game.record is not self._record:
            self._record = game.record
            self._check_record(game)

    def after_frame(self, player):
        scene, screen = player.scene, player.screen
        if isinstance(scene, EditorScene):
            self._check_census(scene.draft, scene.verdict.census)
        if not is_playing(player):
            return
        game = player.game
        level, goal = game.level, game.level.goal
        if goal.scores_every_move and screen in ("PlayScene", "WelcomeScene"):
            assert player.figure(goal.price_name) in spellings(level, scene.shown.plan)
        if screen == "RivalScene" and scene.table.cost == goal.cost:
            label, shown, *_ = scene.figures()[1]
            assert shown in player.texts
            if label not in ("Trucks placed", "The axes"):  # which come before the first bill
                right = spellings(level, scene.playback.plan)
                assert shown in right, (level.town, label, shown, right)
        if isinstance(goal, Puzzle) and screen == "PuzzleRun":
            won = all(goal.judge(level.town, game.position).granted)
            assert not player.has("finish") or won
            assert game.effort.solved or not won

    def _check_draft(self, draft):
        """No wish is left about something that has gone, and a crash would lose nothing."""
        if draft is not self._draft and len(draft.houses) < 500:
            self._draft = draft
            for wish in draft.wishes:
                assert wish.truck in ("", *draft.truck_names)
                for name in houses_named(wish):
                    house_called(draft.town, name)
            kept = finish(decoding_draft(finish(encoding_draft(draft))))
            assert (kept.goal, kept.story, kept.fault) == (draft.goal, draft.story, draft.fault)
            assert np.array_equal(kept.surveyed, draft.surveyed)

    def _check_census(self, draft, census):
        if draft.wishes and census and census.solution and census is not self._census:
            self._census, level = census, draft.level()
            assert level.score(Attempt(level, census.solution).position) == 0

    def _check_record(self, game):
        level, record = game.level, game.record
        contest = (level.id, level.fingerprint, level.start.trucks.tobytes())
        if contest in self._bests:
            assert not level.goal.beats(self._bests[contest], record.score)
        makers = [
            position for position in game.attempt.history if position.plan is record.position.plan
        ]
        if makers:  # going by the moves themselves, not by the game's own flag
            moves = game.attempt.moves[: game.attempt.history.index(makers[0])]
            own = takewhile(lambda move: not isinstance(move, Restart), reversed(moves))
            assert not any(isinstance(move, Adopt) or move.tools - level.tools for move in own)
        self._bests[contest] = record.score


def check_undo(player):
    """The moves give the position, and undo leads back to the opening."""
    attempt = player.game.attempt
    replayed, moves = Attempt(attempt.level, attempt.moves, attempt.cursor), attempt.cursor
    assert np.array_equal(replayed.position.plan.trucks, attempt.position.plan.trucks)
    assert np.array_equal(replayed.position.plan.assignment, attempt.position.plan.assignment)
    if isinstance(player.scene, GameScene) and not player.ctx.controls.held and moves < 30:
        scene = player.scene
        for stroke, ends_at in (("ctrl+z", 0), ("ctrl+y", moves)):
            for _ in range(moves):
                player.strike(stroke)
            assert attempt.cursor == ends_at or player.scene is not scene
            assert attempt.cursor or attempt.position is attempt.level.opening


def is_playing(player):
    return any(isinstance(scene, GameScene) for scene in player.ctx.go.scenes)


def spellings(level, plan):
    """The bill worked out from scratch, as it may be written give or take the last bits."""
    town, goal = level.town, level.goal
    distances = _distances(town.units, town.houses, plan.trucks[plan.assignment])
    bill = town.orders @ distances ** (1 if goal.cost == "gas" else 2)
    bill += goal.rent * len(plan.trucks)
    return {goal.show(bill * (1 + slip)) for slip in (-1e-12, 0, 1e-12)}


def _distances(units, starts, ends):
    if not units.curved:
        return np.linalg.norm(starts - ends, axis=1)
    (lon, lat), (to_lon, to_lat) = (np.radians(units.to_file(p)).T for p in (starts, ends))
    across = np.cos(lat) * np.cos(to_lat) * np.sin((to_lon - lon) / 2) ** 2
    haversine = np.sin((to_lat - lat) / 2) ** 2 + across
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(haversine.clip(0, 1)))
