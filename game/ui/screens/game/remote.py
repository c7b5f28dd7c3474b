"""A game against a friend on another device. It has no coach, and nothing changes unasked."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from ....players.swap2 import Step
from ....rules.errors import PortTakenError
from ....session.room import Emoji, Offer, Room
from ....session.series import Series
from ....text import common as common_text
from ....text import game as game_text
from ....text import remote as say
from ....text import setup as setup_text
from ....text import sharing as sharing_text
from ....variants.variant import Variant
from ... import routes
from ...app import App
from ...platform.inputs import Action, Input, Key
from ...toolkit import theme
from ...toolkit.canvas import Canvas
from ...toolkit.pictures import emoji
from ...toolkit.screen import Screen
from ...toolkit.widgets import Area, Button, Card, Widget, draw_tag
from ..beginning import new_match
from ..dialog import Dialog
from .screen import GameScreen

_REACTION_SECONDS = 3


def game_screen(app: App, route: routes.Game) -> Screen:
    """For any game. One whose link is in use gets a question instead."""
    series = route.series
    if not series.invitation:
        return GameScreen(app, route)
    if series.you is None:
        # It was the `host` command's, so its people now play at this board.
        return GameScreen(app, routes.Game(replace(series, invitation="", guests=(None, None))))
    try:
        return RemoteGameScreen(app, route)
    except PortTakenError as error:
        again = partial(app.navigator.from_home, routes.Game(series.inviting(series.guests)))
        answers = [
            routes.Answer("cancel", common_text.CANCEL()),
            routes.Answer("new-link", say.NEW_LINK(), again),
        ]
        text = say.PORT_IS_TAKEN(port=error.values["port"])
        return Dialog(app, routes.Question(say.LINK_IN_USE(), text, answers))


class RemoteGameScreen(GameScreen):
    def __init__(self, app: App, route: routes.Game) -> None:
        # Imported late, so that the window starts without the server's libraries.
        from ....web.gateway import Gateway

        self._seat = route.series.guests.index(None)
        super().__init__(app, route)
        self.room = Room(self.host)
        self.gateway = Gateway(self.room, app.store)
        self._must_invite = self.gateway.is_new or not self.series.guests[1 - self._seat]
        self._reaction, self._reaction_ends = self.room.reaction, 0.0
        self._heard_offer = self.room.offer
        self._other_game: Series | None = None

    @property
    def is_for_a_person(self) -> bool:
        return self.host.humans_turn and self.host.seat_to_move == self._seat

    @property
    def _is_guided(self) -> bool:
        return False

    def play(self, step: Step) -> None:
        self.host.submit(self._seat, self.host.ply, step)

    def close(self) -> None:
        self.gateway.close()

    def keep_up(self) -> bool:
        app, room, changed = self.app, self.room, self.gateway.update()
        if room.reaction != self._reaction:
            self._reaction, self._reaction_ends = room.reaction, app.now + _REACTION_SECONDS
        if room.offer and room.offer not in (self._heard_offer, (self._seat, room.offer[1])):
            app.play_sound("point")
            self.forget_click()
        self._heard_offer = room.offer
        if app.screen.overlay:
            changed |= self.view.update(app.now, app.settings.reduced_motion)
        return changed or (bool(self._reaction) and app.now < self._reaction_ends + 0.1)

    def update(self) -> bool:
        if self._other_game:
            # This screen must close first, since the next one listens at the same port.
            self.go.from_home()
            self.go.open(routes.Game(self._other_game))
            return True
        if self._must_invite:
            self._must_invite = False
            self._show_links(for_onlookers=False)
        return super().update()

    def _show_links(self, *, for_onlookers: bool) -> None:
        self.go.open(routes.Invite(self.gateway, 1 - self._seat, for_onlookers))

    def layout(self, canvas: Canvas) -> list[Widget]:
        table = self._lay_table(canvas)
        (back, second), is_here = table.left_icons, not self.room.is_away(1 - self._seat)
        links = partial(self._show_links, for_onlookers=is_here)
        corners = [
            self.corner("share", second, links, say.INVITE(), key="I"),
            self.corner("back", back, self._commands.leave, common_text.BACK()),
        ]
        if self.ending and not self.ending.is_settled:
            return [Area("board", self.view.box, lambda _: False), *corners]
        row, board = self._row(canvas, self._buttons()), self.board_widgets(canvas)
        emoji_cards = self._emoji(canvas)
        return (
            [*row, *emoji_cards, *corners]
            if self.ending
            else [*board, *row, *emoji_cards, *corners]
        )

    def _buttons(self) -> list[Button]:
        room, seat = self.room, self._seat

        def proposal(
            name: str, label: str, offer: Offer, *, primary: bool, key: str = ""
        ) -> Button:
            press, is_open = partial(room.propose, seat, offer), room.may_propose(seat, offer)
            return Button(name, Rect(), press, label, primary, key=key, enabled=is_open)

        if self.ending:
            return [
                Button("review", Rect(), self._review, game_text.REVIEW(), icon="eye", key="V"),
                Button("game", Rect(), self._change_game, setup_text.CHANGE_GAME()),
                proposal("rematch", game_text.REMATCH(), Offer.REMATCH, primary=True),
            ]
        if room.offer == (1 - seat, Offer.UNDO):
            refuse = Button("refuse", Rect(), partial(room.decline, seat), say.REFUSE())
            return [proposal("allow", say.ALLOW(), Offer.UNDO, primary=True), refuse]
        undo = proposal("undo", game_text.UNDO(), Offer.UNDO, primary=False, key="U")
        resign = Button("resign", Rect(), self._resign, say.RESIGN(), enabled=room.may_resign())
        return [undo, *(self._pick_buttons() or [resign])]

    def _emoji(self, canvas: Canvas) -> list[Widget]:
        """Where the player's own speech would be."""
        room = self._faces[self.series.side(self._seat)].above or self._table.speech
        strip = canvas.middle(room, min(320, room.width / canvas.unit), 54)
        return [
            Card(
                each.value,
                box,
                partial(self.room.react, self._seat, each),
                say.EMOJI[each](),
                on=False,
                paint=partial(_paint_emoji, each),
            )
            for each, box in zip(Emoji, canvas.columns(strip, len(Emoji), 4), strict=True)
        ]

    def _review(self) -> None:
        # Or the guest could accept a rematch, and play would begin with the coach open.
        self.room.withdraw(self._seat)
        self.go.open(routes.Review(self.series))

    def _change_game(self) -> None:
        """The links, the guest and the tally stay."""

        def choose(variant: Variant) -> None:
            match = new_match(self.app, variant, self.match.seats)
            self._other_game = self.series.rematch().moved_to(match)

        self.room.withdraw(self._seat)
        self.go.open(routes.Shelf(self.match.variant, choose, has_openings=True))

    def _resign(self) -> None:
        answers = [
            routes.Answer("stay", game_text.KEEP_PLAYING()),
            routes.Answer("resign", say.RESIGN(), partial(self.room.resign, self._seat)),
        ]
        self.go.open(routes.Question(say.ASK_RESIGN(), say.ABOUT_RESIGNING(), answers))

    def _open_menu(self) -> None:
        commands, links = self._commands, partial(self._show_links, for_onlookers=False)
        copy = routes.Answer("copy", sharing_text.COPY(), commands.copy, "share")
        commands.open_menu([routes.Answer("links", say.INVITE(), links, "friends"), copy])

    def _shortcut(self, given: Input) -> bool:
        return given in (Action.BACK, Action.COPY, Key("?"), Key("L")) and super()._shortcut(given)

    def _status(self) -> str:
        names = self.app.names(self.series)
        is_cheering = self.ending and not self.ending.is_settled
        if not is_cheering and (news := say.news(self.room, self._seat, names)):
            return news
        if not (self.ending or self.is_for_a_person) and self.room.is_away(1 - self._seat):
            return say.IS_AWAY(name=names[self.match.side_to_act])
        return super()._status()

    def draw_over(self, canvas: Canvas) -> None:
        guest = self._faces[self.series.side(1 - self._seat)]
        if self.room.is_away(1 - self._seat):
            box = canvas.middle(guest.portrait, 130, 38).move_to(bottom=guest.portrait.bottom)
            draw_tag(canvas, say.AWAY(), box)
        if self._reaction and (left := self._reaction_ends - self.app.now) > 0:
            face = self._faces[self.series.side(self._reaction.seat)]
            grown = 1 if self.view.still else theme.overshoot(_REACTION_SECONDS - left, 0.3)
            picture = emoji(self._reaction.emoji, face.portrait.width * round(grown * 12) // 12)
            canvas.picture(picture, face.portrait.center)
        super().draw_over(canvas)


def _paint_emoji(name: Emoji, canvas: Canvas, box: Rect) -> None:
    canvas.picture(emoji(name, min(box.size) - canvas.px(8)), box.center)
