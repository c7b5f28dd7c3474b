import contextlib

import pytest
from guests import Guest
from support import HUMANS, match_of

from fourfall.session.host import Host
from fourfall.session.match import Match
from fourfall.session.room import Room
from fourfall.session.series import Series
from fourfall.storage.store import Store
from fourfall.web.gateway import Gateway


@pytest.fixture
def serve(home):
    """Opens a game for two guests, in this thread. Its `guest` connects one."""
    with contextlib.ExitStack() as stack:
        store = stack.enter_context(contextlib.closing(Store(home)))

        def serve(mode="classic", moves="-", *, swap2=False, start=None):
            match = match_of(moves, mode)
            match = Match(start or match.start, HUMANS, match.moves, swap2=swap2)
            gateway = Gateway(Room(Host(Series(match).inviting(("", "")), store)), store)
            stack.callback(gateway.close)

            def guest(seat, name=None, **options):
                visitor = Guest(gateway.link(seat), gateway.update, name, **options)
                stack.callback(visitor.socket.close)
                return visitor

            gateway.guest, gateway.host = guest, gateway.room.host
            return gateway

        yield serve
