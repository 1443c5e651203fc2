"""A plan as a plain, labelled map in SVG."""

from game.engine.tasks import Task
from game.files.drawing.town_map import SLIDE, TownMap
from game.files.exports.subject import Subject


def drawing_plan(subject: Subject) -> Task[str]:
    town_map = TownMap(subject.town, subject.truck_names, SLIDE, [subject.plan.trucks])
    parts = []
    for part in town_map.whole(subject.plan, subject.title):
        parts.append(part)
        yield 0.0
    return town_map.picture(parts)
