"""HTTP and WebSockets, in a thread of their own. It guards the door, and knows nothing of games."""

import asyncio
import contextlib
import hmac
import logging
import queue
import socket
import threading
import time
from collections import deque
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from ..text import languages
from . import files

LARGEST_MESSAGE, MOST_MESSAGES_A_SECOND = 512, 20
MOST_ONLOOKERS, MOST_CONNECTIONS = 120, 400
LARGEST_BACKLOG = 1 << 18
"""The bytes that may wait for one page, before it is dropped."""
REPLACED = 4000
"""The close code for a page whose seat a newer page has taken."""
_BEAT_SECONDS = 5
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}
# The library logs paths, and a path holds a secret. This logger has no parent to pass them to.
_NO_LOG = logging.Logger("fourfall.web", logging.CRITICAL + 1)

Seats = Mapping[str, int | None]
"""The seat that each secret gives. An onlooker has None."""


class Presence(Enum):
    CAME = auto()
    LEFT = auto()


class Page(ServerConnection):
    """One connection. Other threads may read its three fields, and nothing else."""

    secret = ""
    seat: int | None = None
    language = languages.ENGLISH


class Server:
    """Its methods are for the game's thread. None of them waits for the network."""

    def __init__(self, listener: socket.socket, seats: Seats) -> None:
        self.inbox: queue.SimpleQueue[tuple[Page, Presence | str | bytes]] = queue.SimpleQueue()
        self.was_reached = False
        """Whether anybody has opened a link."""
        self._seats, self._pages, self._connections = seats, set[Page](), 0
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._port_is_free = threading.Event()
        threading.Thread(target=self._run, args=(listener,), name="web", daemon=True).start()

    def admit(self, seats: Seats) -> None:
        """Pages with any other secret are dropped."""
        self._seats = seats
        self._loop.call_soon_threadsafe(self._drop_strangers)

    def send(self, messages: Iterable[tuple[Page, str]]) -> None:
        self._loop.call_soon_threadsafe(self._write, list(messages))

    def close(self) -> None:
        if not self._port_is_free.is_set():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._port_is_free.wait(_BEAT_SECONDS)

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        owner = self

        class CountedPage(Page):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                owner._connections += 1
                if owner._connections > MOST_CONNECTIONS:
                    transport.abort()

            def connection_lost(self, error: Exception | None) -> None:
                super().connection_lost(error)
                owner._connections -= 1

        server = await serve(
            self._talk,
            sock=listener,
            create_connection=CountedPage,
            process_request=self._answer,
            server_header=None,
            compression=None,
            max_size=LARGEST_MESSAGE,
            open_timeout=_BEAT_SECONDS,
            ping_interval=_BEAT_SECONDS,
            ping_timeout=_BEAT_SECONDS,
            close_timeout=1,
            logger=_NO_LOG,
        )
        while not self._stop.is_set():
            # A script cannot see pings, so the page needs this to tell that the line is dead.
            self._write([(page, "{}") for page in self._pages])
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stop.wait(), _BEAT_SECONDS)
        server.server.close()
        self._port_is_free.set()
        server.close()
        await server.wait_closed()

    def _answer(self, page: ServerConnection, request: Request) -> Response | None:
        """A path ends in /SECRET/NAME, after any proxy's prefix. None opens the WebSocket."""
        assert isinstance(page, Page)
        seats, (folder, _, name) = self._seats, request.path.partition("?")[0].rpartition("/")
        if secret := _among(seats, name):
            # It is relative, as all the page's addresses are, so that it keeps a proxy's prefix.
            return _response(page, HTTPStatus.FOUND, "", {"Location": f"{secret}/"})
        secret = _among(seats, folder.rpartition("/")[2])
        if not secret or request.method != "GET" or name not in (*files.FILES, "socket"):
            text = files.not_found(_language_of(request))
            return _response(page, HTTPStatus.NOT_FOUND, text, {"Content-Type": files.HTML})
        self.was_reached = True
        page.secret, page.seat, page.language = secret, seats[secret], _language_of(request)
        if name != "socket":
            kind, text = files.contents(name, page.language)
            return _response(page, HTTPStatus.OK, text, {"Content-Type": kind})
        if not _is_from_our_page(request):
            return _response(page, HTTPStatus.FORBIDDEN, "The origin is not this host\n")
        # Compiled here, so that the game's thread never has to.
        languages.catalogue(page.language)
        return None

    async def _talk(self, page: ServerConnection) -> None:
        assert isinstance(page, Page)
        others = [each for each in self._pages if each.seat == page.seat]
        if page.secret not in self._seats or len(others) >= MOST_ONLOOKERS:
            await page.close(CloseCode.TRY_AGAIN_LATER)
            return
        self._pages.add(page)
        self.inbox.put((page, Presence.CAME))
        try:
            if page.seat is not None:
                self._pages.difference_update(others)
                closing = [each.close(REPLACED) for each in others]
                await asyncio.gather(self._listen(page), *closing)
            else:
                await self._listen(page)
        finally:
            self._pages.discard(page)
            self.inbox.put((page, Presence.LEFT))

    async def _listen(self, page: Page) -> None:
        times = deque[float](maxlen=MOST_MESSAGES_A_SECOND + 1)
        with contextlib.suppress(ConnectionClosed):
            async for message in page:
                times.append(time.monotonic())
                is_flood = len(times) == times.maxlen and times[-1] - times[0] < 1
                if is_flood or page.seat is None or page not in self._pages:
                    await page.close(CloseCode.POLICY_VIOLATION)
                    return
                self.inbox.put((page, message))

    def _write(self, messages: list[tuple[Page, str]]) -> None:
        for page, text in messages:
            if page.transport.get_write_buffer_size() > LARGEST_BACKLOG:
                page.transport.abort()
            else:
                broadcast([page], text)

    def _drop_strangers(self) -> None:
        for page in self._pages:
            if page.secret not in self._seats:
                page.transport.abort()


def _among(secrets: Iterable[str], given: str) -> str | None:
    """It takes as long for a near miss as for any other."""
    found = (each for each in secrets if hmac.compare_digest(each, given))
    return next(found, None)


def _response(
    page: Page, status: HTTPStatus, text: str, headers: Mapping[str, str] | None = None
) -> Response:
    response = page.respond(status, text)
    for name, value in {**_HEADERS, **(headers or {})}.items():
        response.headers.pop(name, None)
        response.headers[name] = value
    return response


def _language_of(request: Request) -> str:
    """Browsers list the languages in the order of preference."""
    wanted = ",".join(request.headers.get_all("Accept-Language")).split(",")
    return languages.best_match(each.partition(";")[0].strip() for each in wanted)


def _is_from_our_page(request: Request) -> bool:
    """A proxy passes on the host that the browser asked for in one of two headers."""
    get, origins = request.headers.get_all, request.headers.get_all("Origin")
    hosts = {each.lower() for each in (*get("Host"), *get("X-Forwarded-Host"))}
    return len(origins) == 1 and origins[0].lower().partition("://")[2] in hosts - {""}
