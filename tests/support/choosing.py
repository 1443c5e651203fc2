"""Making a puzzle's choices with the mouse."""

import numpy as np


def choose(player, move):
    WAYS[player.game.goal.kind()](player, move.part, move.picks)


def site(player, spot):
    return tuple(player.scene.view.file_spots(np.array([spot], float))[0])


def chosen(player, part):
    return player.game.position.choices[part]


def set_wishes_up(player, part, picks):
    goal = player.game.goal
    if part == "notch":
        while (now := goal.notches[chosen(player, part)[0]]) != goal.notches[picks[0]]:
            player.press("notch.more" if now < goal.notches[picks[0]] else "notch.less")
    elif part == "bays":
        while extra := len(chosen(player, part)) - len(picks):
            free = (bay for bay in range(len(goal.bays)) if bay not in chosen(player, part))
            player.click(player.truck(0) if extra > 0 else site(player, goal.bays[next(free)]))
        for truck, bay in enumerate(picks):
            if chosen(player, part)[truck] != bay:
                player.drag(player.truck(truck), site(player, goal.bays[bay]))
    else:
        now = set(chosen(player, part))
        for pick in [*(now - set(picks)), *(set(picks) - now)]:
            player.click(site(player, goal.plots[pick]) if part == "plots" else player.house(pick))


def take_turns(player, part, picks):
    bays = player.game.goal.bays
    while (now := chosen(player, part)) != picks[: len(now)]:
        player.click(site(player, bays[now[-1]]))
    for pick in picks[len(now) :]:
        player.click(site(player, bays[pick]))


def lay_cards(player, part, picks):
    for slot, pick in enumerate(picks):
        if chosen(player, part)[slot] != pick:
            player.press(f"slot.{slot}")
            if pick:
                player.press(f"card.{player.game.goal.hand[pick - 1]}")


WAYS = {"wishes": set_wishes_up, "duel": take_turns, "cards": lay_cards}
