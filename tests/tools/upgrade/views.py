"""What a player finds, in a form that both versions can give. It imports neither."""


def level_view(level):
    town = level.town
    names = town.house_names
    return {
        "town": [town.name, town.surveyed.tolist(), town.orders.tolist()],
        "house names": None if names is None else list(map(str, names)),
        "start": plan_view(town, level.start),
        "truck names": list(level.truck_names),
        "goal": [level.goal.__struct_config__.tag, level.goal.cost],
    }


def game_view(game, best):
    attempt, town = game.attempt, game.level.town
    return {
        **level_view(game.level),
        "stars": game.stars,
        "best": best and [float(f"{game.record.score:.9g}"), plan_view(town, best)],
        "moves": [[type(move).__name__ for move in attempt.moves], attempt.cursor],
        "plan": plan_view(town, attempt.position.plan),
        "finished": game.committed,
    }


def plan_view(town, plan):
    return [town.units.to_file(plan.trucks).round(6).tolist(), plan.assignment.tolist()]
