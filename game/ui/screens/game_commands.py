"""The game screen's commands that ask first, or that move a game in or out of the window."""

from functools import partial

from game.players.seats import check_seat
from game.session.match import Match
from game.session.session import Session
from game.text import common as common_text
from game.text import game as say
from game.text import names as names_text
from game.text import sharing as sharing_text
from game.ui import routes
from game.ui.app import App
from game.ui.screens import sharing
from game.variants.modes import solvable


class GameCommands:
    def __init__(self, app: App, session: Session) -> None:
        self._app, self._go, self._session = app, app.navigator, session

    def restart(self) -> None:
        def start_again() -> None:
            self._put_away()
            self._session.begin(self._session.series.restarted())

        answer = routes.Answer("restart", say.RESTART(), start_again)
        self._ask(say.START_AGAIN(), say.ABOUT_RESTART(), answer)

    def leave(self) -> None:
        def abandon() -> None:
            self._put_away()
            self._go.back()

        self._ask(
            say.LEAVE(),
            say.ABOUT_LEAVING(),
            routes.Answer("leave", say.SAVE_AND_LEAVE(), self._go.back),
            routes.Answer("abandon", say.ABANDON(), abandon),
        )

    def share(self) -> None:
        match = self._session.match
        answers = [
            routes.Answer("close", common_text.CLOSE()),
            routes.Answer("copy", sharing_text.COPY(), self.copy),
            routes.Answer("paste", sharing_text.PASTE(), self.paste),
        ]
        if match.variant.has_board_files:
            save = partial(self._go.open, routes.SaveBoard(solvable(match.position)))
            answers.append(routes.Answer("save", sharing_text.SAVE_BOARD(), save))
        moves = sharing_text.THE_MOVES(moves=match.notation.replace(",", ", "))
        text = moves if match.moves else sharing_text.NO_MOVES()
        self._go.open(routes.Question(sharing_text.SHARE(), text, answers))

    def copy(self) -> None:
        sharing.copy_moves(self._app, self._session.match)

    def paste(self) -> None:
        seats, pasted = self._session.match.seats, sharing.pasted_match(self._session.match.variant)
        for seat in seats:
            check_seat(seat, pasted.variant)
        series = self._session.series.moved_to(Match(pasted.start, seats, pasted.moves))

        def go() -> None:
            self._go.from_home(routes.Game(series))
            mode = names_text.variant_name(pasted.variant)
            self._app.toast(sharing_text.PASTED(len(pasted.moves), mode=mode))

        answer = routes.Answer("paste", sharing_text.GO(), go)
        self._ask(sharing_text.GO_TO_PASTED(), sharing_text.GAME_STAYS(), answer)

    def _ask(self, title: str, text: str, *answers: routes.Answer) -> None:
        """Ask only if there is a game to lose; otherwise take the first answer."""
        session = self._session
        if not session.outcome and (session.series.has_begun or session.match.can_redo):
            stay = routes.Answer("stay", say.KEEP_PLAYING())
            self._go.open(routes.Question(title, text, [stay, *answers]))
        elif action := answers[0].action:
            action()

    def _put_away(self) -> None:
        if self._app.store.current is self._session.series:
            self._app.store.put_away()
