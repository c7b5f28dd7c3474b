"""The coach during a game: a hint in steps, and "why not this move?"."""

from pygame import Rect

from ....rules.position import Move
from ....session.host import Host
from ....text import coach as say
from ....text import common as common_text
from ...app import App
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Button, Widget
from ..coach import talks
from ..coach.analysis import AnalysisMarks
from ..coach.card import CoachCard, Talk, remark


class Hints:
    def __init__(self, app: App, host: Host, card: CoachCard, marks: AnalysisMarks) -> None:
        self._app, self._host, self._card, self._marks = app, host, card, marks
        self.is_asking = False
        """Whether a move on the board is a question for the coach, and is not played."""
        self._favourites: list[Move] = []

    def step(self) -> None:
        """Each call goes one step further, and the last closes the card."""
        position, card = self._host.match.position, self._card
        if card.has_more:
            card.turn_to(card.index + 1)
        elif card.talk:
            self.close()
        else:
            self._work_out(talks.looking(say.HINT(), position))
            self._host.note_help()

    def update(self) -> None:
        """A proof from the analysis outranks the estimate on the card."""
        talk, analysis = self._card.talk, self._marks.analysis
        is_estimate = talk is not None and talk.tone == "muted" and not self.is_asking
        if talk and is_estimate and analysis and analysis.favourites() != self._favourites:
            index = self._card.index
            self._work_out(talk)
            self._card.turn_to(index)

    def _work_out(self, meanwhile: Talk) -> None:
        analysis, names = self._marks.analysis, self._app.names(self._host.series)
        self._favourites = analysis.favourites() if analysis else []
        self._card.tell(meanwhile, talks.hint(self._host.match.position, names, analysis))

    def ask_about(self, move: Move) -> None:
        position, names = self._host.match.position, self._app.names(self._host.series)
        self._card.tell(
            talks.looking(say.WHAT_IF(), position),
            talks.what_if(say.WHAT_IF(), position, move, names),
        )

    def close(self) -> None:
        self.is_asking = False
        self._card.tell(None)

    def layout(self, canvas: Canvas, box: Rect) -> list[Widget]:
        if not self._card.talk:
            return []
        if self.is_asking:
            return self._card.layout(
                canvas, box, [Button("close", Rect(), self.close, say.BACK_TO_GAME(), True)]
            )
        why_not = Button("why-not", Rect(), self._invite_a_question, say.WHY_NOT(), key="W")
        return self._card.layout(
            canvas, box, [why_not, Button("close", Rect(), self.close, common_text.CLOSE())]
        )

    def _invite_a_question(self) -> None:
        self.is_asking = True
        self._card.tell(remark(say.WHAT_IF(), self._host.match.position, say.PICK_ANY()))
