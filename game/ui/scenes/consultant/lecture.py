"""A run in the lecture: it opens on a question, and ends on the answer."""

from game.ui.panels.caption import Caption
from game.ui.scene import Context
from game.ui.scenes.consultant.scene import RunScene
from game.ui.scenes.town_scene import Slide
from game.ui.session import Session
from game.ui.topics import Topic
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

_FILM_SPEED = 2


class LectureRun(RunScene):
    slide: Slide

    def __init__(self, ctx: Context, session: Session, slide: Slide, topic: Topic) -> None:
        level, self._topic = session.level, topic
        super().__init__(ctx, session, level.town, level.start, slide)
        self.table.cost = topic.cost
        self.explainer.guides, self.explainer.ends_on_a_silhouette = topic.form == "steps", False
        self.begin(level.start, level.truck_names, topic.options, playing=False)
        playback = self.playback
        playback.rewind()
        if topic.form == "film":
            playback.speed = _FILM_SPEED
        if topic.options.start == "random":  # whose even draws are not worth a press each
            playback.jump(0)
            playback.open_with(0)
        if slide.at_end:
            playback.skip()

    def heading(self) -> tuple[str, str]:
        return self._topic.title, "Page Down goes on, and F5 is for the projector."

    def caption(self) -> Caption:
        playback = self.playback
        if playback.finished:
            return Caption(self._topic.answer, "calm")
        if playback.at == playback.aside == 0:
            return Caption(self._topic.question, "calm")
        return super().caption()

    def footer(self, ui: Ui) -> list[Button]:
        return self.slide.footer

    def draw_board(self, ui: Ui, column: Column) -> None:
        super().draw_board(ui, column)
        playback = self.playback
        if self._topic.form == "film" and not playback.aside and not playback.finished:
            ui.shortcut(playback.skip if playback.playing else playback.toggle, "pagedown", "right")
