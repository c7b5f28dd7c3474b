"""The coach during a game: a hint in steps, "why not this move?", and a child's pictures."""

from typing import NamedTuple

from pygame import Rect

from ....coach.diagram import Diagram, adds_piece
from ....coach.reasons import quick_reason
from ....coach.threats import danger_cells, ready_lines
from ....players.thinker import Request
from ....rules.position import Move, Position, is_pop
from ....session.host import Host
from ....session.match import Match
from ....text import coach as say
from ....text import common as common_text
from ....text import game as game_text
from ...app import App
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Button, Widget
from ..coach import talks
from ..coach.analysis import AnalysisMarks
from ..coach.card import CoachCard, Talk, remark


class Cue(NamedTuple):
    """What a child gets in place of the coach's card: pulsing cells, and a few words."""

    diagram: Diagram
    words: str
    move: Move | None = None


def _cue_for(position: Position, move: Move) -> Cue:
    if is_pop(position, move):
        words = game_text.POP_HERE
    elif not adds_piece(position, move):
        return Cue(Diagram(position), game_text.TAKE_THE_DRAW())
    elif move in position.completing_moves(position.turn):
        words = game_text.LINE_HERE
    elif move in position.completing_moves(position.turn.other):
        words = game_text.BLOCK_HERE
    else:
        words = game_text.TRY_HERE
    return Cue(Diagram(position, keys=(position.landing(move),)), words(), move)


def _cue_for_loss(match: Match, name: str) -> Cue:
    """The move that ended the game or, where lines are points, the winner's that made the most."""
    assert match.lone_human is not None
    winner, positions, moves = match.lone_human.other, match.positions, match.moves
    counts = [len(each.lines(winner)) for each in positions]
    ply = max(range(len(moves)), key=lambda n: (counts[n + 1] - counts[n], n))
    shown, before = positions[ply], positions[max(0, ply - 1)]
    cell, dangers = shown.landing(moves[ply]), danger_cells(before)
    if is_pop(shown, moves[ply]):
        return Cue(Diagram(shown, keys=(cell,)), game_text.THIS_POP(name=name))
    if cell not in dangers:
        words, dangers = game_text.OPENED(name=name), [cell]
    elif len(dangers) > 1 and not match.rules.counts_points:
        words, shown = game_text.TWO_WAYS(name=name), before
    else:
        words, shown, dangers = game_text.MISSED_BLOCK(), before, [cell]
    lines = ready_lines(shown, winner)
    drawn = tuple((line, winner) for line in lines if not set(line).isdisjoint(dangers))
    return Cue(Diagram(shown, lines=drawn, keys=tuple(dangers)), words)


class Hints:
    def __init__(self, app: App, host: Host, card: CoachCard, marks: AnalysisMarks) -> None:
        self._app, self._host, self._card, self._marks = app, host, card, marks
        self.is_asking = False
        """Whether a move on the board is a question for the coach, and is not played."""
        self._favourites: list[Move] = []
        self.cue: Cue | None = None
        self._request: Request[Move] | None = None

    @property
    def stops_the_clock(self) -> bool:
        return bool(self._card.talk or self._request)

    def step(self) -> None:
        """Each call goes one step further, and the last closes the card."""
        position, card = self._host.match.position, self._card
        if self._host.match.is_for_a_child:
            self.cue = Cue(Diagram(position), talks.waiting())
            self._request = self._app.thinkers["reason"].ask(
                lambda control: quick_reason(position, control).move
            )
            self._host.note_help()
        elif card.has_more:
            card.turn_to(card.index + 1)
        elif card.talk:
            self.close()
        else:
            self._work_out(talks.looking(say.HINT(), position))
            self._host.note_help()

    @property
    def can_show_why(self) -> bool:
        """Whether a child lost to a line that was made in this game, and has yet to see how."""
        match = self._host.match
        winner = match.outcome.winner if match.outcome else None
        if self.cue or not match.is_for_a_child or winner is None or winner is match.lone_human:
            return False
        return len(match.position.lines(winner)) > len(match.start.lines(winner))

    def show_why(self) -> None:
        match = self._host.match
        assert match.lone_human is not None
        self.cue = _cue_for_loss(match, self._app.names(self._host.series)[match.lone_human.other])

    def take_cue(self) -> Cue | None:
        """A child's hint, at the moment that it arrives."""
        if self._request and self._request.control.cancelled:
            self.step()
        if not self._request or (move := self._request.take()) is None:
            return None
        self.cue, self._request = _cue_for(self._host.match.position, move), None
        return self.cue

    def update(self) -> None:
        """A proof from the analysis outranks the estimate on the card. Chances do not."""
        talk, analysis = self._card.talk, self._marks.analysis
        is_estimate = talk is not None and talk.tone == "muted" and not self.is_asking
        if not (talk and is_estimate and analysis):
            return
        has_proof = any(each.proven for each in analysis.values.values())
        if has_proof and analysis.favourites() != self._favourites:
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
        self.is_asking, self.cue, self._request = False, None, None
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
