"""The real window against a guest, watched by a class. The pages are in a child process."""

import asyncio
import json
import math
import random
import statistics
import sys
import time
from collections import defaultdict
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from ...session.room import Offer
from ...ui.screens.game.remote import RemoteGameScreen
from ...ui.startup import opened_app
from .driver import Driver
from .measuring import Report, duration, load_engine, percentile, scratch_home, start_python
from .smoothness import run_for

_ONLOOKERS, _GUEST_SEAT = 100, 1
_PAUSE_SECONDS = (0.1, 0.2)
"""Before each move. A disc is then always falling, so every frame is drawn."""
_STALL_SECONDS = 4


def remote(moves: int, seed: int) -> Report:
    load_engine()
    ways = ("Window to guest", "Guest to window", "To the last onlooker")
    report = Report(("99% of moves, at 1280x800", *ways, "Frames a second", "Longest gap"))
    with scratch_home(), opened_app() as app:
        driver = Driver(app)
        driver.resize(1280, 800)
        for mode in ("classic", "five renju"):
            app.navigator.from_home()
            app.settings.mode = mode
            driver.click("friends", "invite")
            delays, gaps = _measure(driver, moves, seed)
            cells = (duration(percentile(each, 0.99)) for each in delays)
            report.add(mode, *cells, f"{1 / statistics.mean(gaps):.1f}", duration(max(gaps)))
            report.faults += math.inf in delays[-1]
        report.faults += len(app.errors)
    return report


def _measure(driver: Driver, moves: int, seed: int) -> tuple[list[list[float]], list[float]]:
    """The delays each way, and the gaps between frames. Both processes read the same clock."""
    app, rng = driver.app, random.Random(seed)
    game = next(each for each in app.navigator.screens if isinstance(each, RemoteGameScreen))
    host, room, due = game.host, game.room, 0.0
    played: dict[str, float] = {}
    shown: dict[str, float] = {}

    def each_frame() -> None:
        nonlocal due
        now = time.perf_counter()
        if (moment := f"{host.series.id} {host.ply}") not in shown:
            shown[moment], due = now, now + rng.uniform(*_PAUSE_SECONDS)
        if now < due:
            return
        if len(shown) > moves + 3 and game.is_for_a_person:
            app.running = False
        elif host.outcome and room.offer:
            room.propose(1 - _GUEST_SEAT, Offer.REMATCH)
        elif game.is_for_a_person:
            played[f"{host.series.id} {host.ply + 1}"] = now
            game.pick(rng.choice(host.match.position.legal_moves()))

    links = game.gateway.link(_GUEST_SEAT), game.gateway.link(None)
    with start_python("dev.bench.remote", *links, str(seed)) as child:
        try:
            driver.wait_until(lambda: app.screen is game)
            gaps = run_for(app, 10 + moves * 2 * max(_PAUSE_SECONDS), each_frame)
        finally:
            app.navigator.from_home()
        sent, to_guest, to_onlookers = json.loads(child.communicate()[0].splitlines()[-1])
    last = {moment: max(at) for moment, at in to_onlookers.items() if len(at) == _ONLOOKERS}
    ways = ((played, to_guest), (sent, shown), (played | sent, last))
    return [[end.get(each, math.inf) - start[each] for each in start] for start, end in ways], gaps


async def _visit(seat_link: str, onlookers_link: str, rng: random.Random) -> None:
    """Plays and watches until the window leaves, and prints when each move was sent and seen."""
    sent: dict[str, float] = {}
    to_guest: dict[str, float] = {}
    watched: list[list[tuple[float, str | bytes]]] = [[] for _ in range(_ONLOOKERS)]

    async def open_page(link: str) -> ClientConnection:
        origin: Any = f"http://{urlsplit(link).netloc}"
        return await connect(f"ws{link.removeprefix('http')}socket", origin=origin, proxy=None)

    async def watch(page: ClientConnection, log: list[tuple[float, str | bytes]]) -> None:
        # Read afterwards, since a class has a processor for each onlooker and we have one for all.
        async for text in page:
            log.append((time.perf_counter(), text))

    async def stall() -> None:
        """The server drops one that stays silent, so another keeps coming."""
        while True:
            (await open_page(onlookers_link)).transport.pause_reading()
            await asyncio.sleep(_STALL_SECONDS)

    async def play(page: ClientConnection) -> None:
        await page.send(json.dumps({"do": "join", "name": "Guest"}))
        async for text in page:
            now, shown = time.perf_counter(), json.loads(text)
            if not shown.get("buttons") or (moment := _moment(shown)) in to_guest:
                continue
            to_guest[moment], here = now, {"game": shown["game"], "ply": shown["ply"]}
            if (offer := shown["buttons"][0]["message"]) == {"do": Offer.REMATCH}:
                await page.send(json.dumps(here | offer))
            elif shown["moves"]:
                await asyncio.sleep(rng.uniform(*_PAUSE_SECONDS))
                step, _ = rng.choice(list(shown["moves"].values()))
                sent[f"{shown['game']} {shown['ply'] + 1}"] = time.perf_counter()
                await page.send(json.dumps(here | {"do": "play", "step": step}))

    pages = [await open_page(onlookers_link) for _ in watched]
    stalling = asyncio.create_task(stall())
    await asyncio.gather(play(await open_page(seat_link)), *map(watch, pages, watched))
    stalling.cancel()
    to_onlookers = defaultdict(list)
    for log in watched:
        firsts = {_moment(json.loads(text)): at for at, text in reversed(log) if text != "{}"}
        for moment, at in firsts.items():
            to_onlookers[moment].append(at)
    print(json.dumps([sent, to_guest, to_onlookers]))


def _moment(shown: dict[str, Any]) -> str:
    return f"{shown['game']} {shown['ply']}"


if __name__ == "__main__":
    asyncio.run(_visit(sys.argv[1], sys.argv[2], random.Random(int(sys.argv[3]))))
