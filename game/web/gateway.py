"""Opens a room to other devices. The window and the `host` command each keep one.

It runs in the thread that owns the game. `update` takes what the pages have sent, and sends each
page its snapshot, so the server's thread never touches the game.
"""

import json
import queue
from dataclasses import replace
from typing import Any

from ..rules.errors import IllegalMoveError
from ..session.room import Emoji, Offer, Room, not_possible
from ..storage.formats import MALFORMED
from ..storage.invitations import Invitation, InvitationFile, new_secret
from ..storage.settings import tidy_name
from ..storage.store import Store
from ..text import common as common_text
from ..text import languages
from ..text.phrases import borrowing
from . import network
from .server import Page, Presence, Seats, Server
from .snapshot import snapshot

_PATIENCE_SECONDS = 45


class Gateway:
    def __init__(
        self, room: Room, store: Store, bind: str | None = None, port: int | None = None
    ) -> None:
        """A series that was open before gets its old links back, or a PortTakenError."""
        self.room, self._store, self._host = room, store, room.host
        self._file = InvitationFile(store.folder, self._host.series.invitation, store.notices)
        kept, bind = self._file.read(), bind or network.usual_bind()
        self.is_new, self.addresses = not kept, network.addresses(bind)
        listener = network.listen(bind, kept.port if kept and port is None else port)
        self._invitation = replace(kept or Invitation(0), port=listener.getsockname()[1])
        self._file.write(self._invitation)
        store.save_game(self._host.series)
        self._server = Server(listener, self._seats())
        self._sent: dict[Page, str] = {}
        """Each open page, and its latest snapshot."""
        self._shown: object = None
        self._changes = 0
        self._host.subscribe(self._count_change)

    def is_overdue(self, waited: float) -> bool:
        """Whether nobody has connected for so long that something is probably in the way."""
        return waited > _PATIENCE_SECONDS and not self._server.was_reached

    def next_address(self) -> None:
        self.addresses.append(self.addresses.pop(0))

    def link(self, seat: int | None) -> str:
        """With no seat, the onlookers'."""
        invitation = self._invitation
        return f"http://{self.addresses[0]}:{invitation.port}/{invitation.secret(seat)}/"

    def remove(self, seat: int) -> None:
        """Frees a guest's seat, and gives it a new link."""
        first, second = self._invitation.seats
        seats = (first, new_secret()) if seat else (new_secret(), second)
        self._invitation = replace(self._invitation, seats=seats)
        self._file.write(self._invitation)
        self._server.admit(self._seats())
        self._sent = {page: text for page, text in self._sent.items() if page.seat != seat}
        self.room.free(seat)

    def update(self, wait: float = 0) -> bool:
        """Gives whether anything changed. If nothing has, it may `wait` for a page to speak."""
        has_changed = self._publish()
        try:
            self._take(*self._server.inbox.get(timeout=0 if has_changed else wait))
        except queue.Empty:
            return has_changed
        for _ in range(self._server.inbox.qsize()):
            self._take(*self._server.inbox.get())
        return self._publish() or has_changed

    def close(self) -> None:
        """Stops listening. The links are kept only for a game that can be continued."""
        self._server.close()
        current = self._store.current
        if not current or current.invitation != self._host.series.invitation:
            self._file.remove()

    def _seats(self) -> Seats:
        guests = [seat for seat, name in enumerate(self._host.series.guests) if name is not None]
        return {self._invitation.secret(seat): seat for seat in (*guests, None)}

    def _count_change(self, _: object = None) -> None:
        self._changes += 1

    def _take(self, page: Page, news: Presence | str | bytes) -> None:
        if page.secret != self._invitation.secret(page.seat):
            return
        if news is Presence.CAME:
            self._sent[page] = ""
            self._count_change()
        elif news is Presence.LEFT:
            del self._sent[page]
            self._count_change()
        elif page.seat is not None:
            try:
                self._act(page.seat, json.loads(news))
            except MALFORMED as error:
                refusal = error if isinstance(error, IllegalMoveError) else not_possible()
                with borrowing(languages.catalogue(page.language)):
                    why = common_text.sentence(refusal)
                self._server.send([(page, json.dumps({"refused": why}))])

    def _act(self, seat: int, message: Any) -> None:
        room, host = self.room, self._host
        match message, bool(host.series.guests[seat]):
            case {"do": "join", "name": str(name)}, False if tidy_name(name).strip():
                host.name_guest(seat, tidy_name(name).strip())
            case {"do": "react", "emoji": str(emoji)}, True:
                room.react(seat, Emoji(emoji))
            # All else names its moment, so that it is refused if it comes twice, or late.
            case {"game": game, "ply": ply}, True if (game, ply) == (host.series.id, host.ply):
                self._act_on_the_game(seat, message)
            case _:
                raise not_possible()

    def _act_on_the_game(self, seat: int, message: Any) -> None:
        match message:
            case {"do": "play", "ply": ply, "step": step} if type(step) in (int, str):
                self._host.submit(seat, ply, step)
            case {"do": "resign"}:
                self.room.resign(seat)
            case {"do": "decline"}:
                self.room.decline(seat)
            case _:
                self.room.propose(seat, Offer(message["do"]))

    def _publish(self) -> bool:
        room = self.room
        state = (self._changes, room.offer, room.reaction, frozenset(room.declined))
        if state == self._shown:
            return False
        self._shown, seats = state, [page.seat for page in self._sent]
        room.connected = {seat for seat in seats if seat is not None}
        room.onlookers = seats.count(None)
        texts = {view: self._text(*view) for view in {(p.seat, p.language) for p in self._sent}}
        latest = {page: texts[page.seat, page.language] for page in self._sent}
        news = [(page, text) for page, text in latest.items() if text != self._sent[page]]
        self._server.send(sorted(news, key=lambda each: each[0].seat is None))
        self._sent = latest
        return True

    def _text(self, seat: int | None, language: str) -> str:
        with borrowing(languages.catalogue(language)):
            shown = snapshot(self.room, seat, self._store.settings.everybody)
        return json.dumps(shown, separators=(",", ":"))
