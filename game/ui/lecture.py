"""Giving the lecture: one scene for each topic, in place of the one before."""

from game.ui.places import place_of
from game.ui.scene import Context
from game.ui.scenes.analysis.elbow import ElbowScene
from game.ui.scenes.analysis.starts import StartsScene
from game.ui.scenes.consultant.lecture import LectureRun
from game.ui.scenes.town_scene import Slide
from game.ui.topics import SCRIPT

_CHARTS = {"starts": StartsScene, "elbow": ElbowScene}


def show_topic(ctx: Context, at: int, at_end: bool = False) -> None:
    def turn(by: int) -> None:
        if at + by == len(SCRIPT):
            ctx.say("That is the end of the lecture.")
        elif at + by >= 0:
            scene.close()
            show_topic(ctx, at + by, at_end=by < 0)

    topic = SCRIPT[at]
    session, chart = topic.session(), _CHARTS.get(topic.form)
    slide = Slide(f"{at + 1}. {topic.title}", place_of(session.origin), at_end, turn)
    scene = chart(ctx, session, slide) if chart else LectureRun(ctx, session, slide, topic)
    ctx.go.push(scene)
