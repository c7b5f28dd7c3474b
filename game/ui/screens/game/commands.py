"""The game screen's commands that ask first, or that move a game in or out of the window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ....players.outside_seats import is_outside
from ....players.player import HUMAN
from ....players.seats import check_seat
from ....rules.position import Side
from ....session.host import Host
from ....session.match import Match
from ....session.records import counted_result
from ....text import common as common_text
from ....text import game as say
from ....text import menus as menus_text
from ....text import names as names_text
from ....text import sharing as sharing_text
from ....text import training as training_text
from ... import routes
from ...app import App
from ...platform.inputs import Action, Input, Key
from .. import sharing
from ..sharing import share_menu


class GameCommands:
    def __init__(self, app: App, host: Host, *, is_last_stage: bool) -> None:
        self._app, self._go, self._host = app, app.navigator, host
        self._is_last_stage = is_last_stage

    def as_help(self, action: Callable[[], object]) -> Callable[[], None]:
        """The same action, but it asks first where it would forfeit the road's last stage."""

        def press() -> None:
            if self._is_last_stage and not (self._host.series.had_help or self._host.outcome):
                stay = routes.Answer("stay", say.KEEP_PLAYING())
                take = routes.Answer("take-help", training_text.TAKE_HELP(), action)
                title, text = training_text.ASK_HELP(), training_text.ABOUT_HELP()
                self._go.open(routes.Question(title, text, [stay, take]))
            else:
                action()

        return press

    def restart(self) -> None:
        def start_again() -> None:
            self._put_away()
            self._host.begin(self._host.series.restarted())

        answer = routes.Answer("restart", say.RESTART(), start_again)
        if any(map(is_outside, self._host.match.seats)):
            about = say.ABOUT_RESTART_WITH_CODE()
        else:
            about = say.ABOUT_RESTART()
        self._ask(say.START_AGAIN(), about, answer)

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

    def menu(self, tools: list[routes.Answer]) -> None:
        host, answers = self._host, []
        if host.match.can_redo:
            answers.append(routes.Answer("redo", say.REDO(), host.redo, "redo"))
        answers += [
            routes.Answer(
                f"danger-{host.series.player(side)}",
                self.warning_label(side),
                self.as_help(partial(self.switch_danger_warning, side)),
                "warning",
            )
            for side in Side
            if host.match.seats[side] is HUMAN
        ]
        share = routes.Answer("share", sharing_text.SHARE(), self.share, "share")
        self.open_menu([*answers, *tools, share])

    def open_menu(self, own: list[routes.Answer]) -> None:
        """With what every game's menu has."""
        host, go = self._host, self._go.open
        stay = (common_text.CLOSE(), "back") if host.outcome else (say.KEEP_PLAYING(), "play")
        answers = [routes.Answer("stay", stay[0], icon=stay[1]), *own]
        if not host.match.rules.gravity:
            label = say.NUMBERS_SWITCH[self._app.settings.move_numbers]()
            answers.append(routes.Answer("numbers", label, self.switch_numbers, "history", key="L"))
        help_route = routes.Help(host.match.variant)
        answers += [
            routes.Answer("help", menus_text.HELP(), partial(go, help_route), "help"),
            routes.Answer(
                "settings", menus_text.SETTINGS(), partial(go, routes.Settings()), "settings"
            ),
            routes.Answer("leave", say.LEAVE_GAME(), self.leave, "home"),
        ]
        go(routes.Menu(answers))

    def warning_label(self, side: Side) -> str:
        series = self._host.series
        labels = say.DANGER_SWITCH_FOR if series.match.lone_human is None else say.DANGER_SWITCH
        is_on = self._host.danger_warning[series.player(side)]
        return labels[is_on](name=self._app.names(series)[side])

    def switch_danger_warning(self, side: Side) -> None:
        """It is remembered for that person."""
        series, settings = self._host.series, self._app.settings
        self._host.switch_danger_warning(series.player(side))
        wanted = self._host.danger_warning[series.player(side)]
        lone = settings.me if side is series.match.lone_human else None
        if profile := settings.everybody.get(series.person(side) or "", lone):
            settings.keep(replace(profile, danger_warning=wanted))
            self._app.store.save_settings()
        if wanted:
            self._app.toast(say.DANGER_IS_ON())

    def switch_numbers(self) -> None:
        self._app.change_setting("move_numbers", not self._app.settings.move_numbers)

    def review(self) -> None:
        self._host.note_help()
        self._go.open(routes.Review(self._host.series))

    def undo(self) -> None:
        result = counted_result(self._host.series)
        self._host.undo()
        if result and result.score < 0:
            self._app.toast(say.LOSS_STAYS())

    def show_tree(self) -> None:
        self._host.note_help()
        self._go.open(routes.Tree(self._host.series))

    def shortcut(self, given: Input) -> bool:
        """What has a key but no button of its own. Gives whether `given` was one."""
        host = self._host
        actions: dict[Input, Callable[[], object]] = {
            Action.BACK: self.leave,
            Action.COPY: self.copy,
            Action.PASTE: self.paste,
            Key("S"): self.share,
            Key("?"): partial(self._go.open, routes.Help(host.match.variant)),
        }
        if not host.match.rules.gravity:
            actions[Key("L")] = self.switch_numbers
        if host.can_undo:
            actions[Key("U")] = self.as_help(self.undo)
        if host.match.moves[host.match.opening_stones :]:
            actions[Key("V")] = self.as_help(self.review)
        if host.match.can_redo:
            actions[Key("Y")] = host.redo
        if action := actions.get(given):
            action()
        return action is not None

    def share(self) -> None:
        share_menu(self._app, self._host.series, self.paste)

    def copy(self) -> None:
        sharing.copy_moves(self._app, self._host.match)

    def paste(self) -> None:
        if not sharing.play_pasted_move(self._host):
            sharing.paste(self._app, self._go_to, self._host.match.variant)

    def _go_to(self, pasted: Match, red_side: Side | None) -> None:
        seats = self._host.match.seats
        for seat in seats:
            check_seat(seat, pasted.variant)
        series = self._host.series.moved_to(Match(pasted.start, seats, pasted.moves))
        if pasted.rules.gravity and red_side not in (None, series.red_side):
            # The players change sides, so that they and the discs all keep their colours.
            swapped = Match(pasted.start, (seats[1], seats[0]), pasted.moves)
            series = replace(series, match=swapped, first_player=1 - series.first_player)

        def go() -> None:
            self._go.from_home(routes.Game(series))
            mode = names_text.variant_name(pasted.variant)
            self._app.toast(
                sharing_text.PASTED(len(pasted.moves), mode=mode)
                if pasted.moves
                else sharing_text.A_BOARD(mode=mode)
            )

        answer = routes.Answer("paste", sharing_text.GO(), go)
        self._ask(sharing_text.GO_TO_PASTED(), sharing_text.GAME_STAYS(), answer)

    def _ask(self, title: str, text: str, *answers: routes.Answer) -> None:
        """Ask only if there is a game to lose; otherwise take the first answer."""
        host = self._host
        if not host.outcome and (host.series.has_begun or host.match.can_redo):
            stay = routes.Answer("stay", say.KEEP_PLAYING())
            self._go.open(routes.Question(title, text, [stay, *answers]))
        elif action := answers[0].action:
            action()

    def _put_away(self) -> None:
        if (held := self._app.store.current) and held.id == self._host.series.id:
            self._app.store.put_away()
