"""Run a game for browsers, with no window. It prints a link for each person, and for onlookers."""

import argparse
import contextlib
import sys
import time
from ipaddress import IPv4Address

from ...players.outside_seats import is_outside, short_name, stored_form
from ...players.player import HUMAN
from ...players.seats import check_seat, parse_seat
from ...players.thinker import Thinker
from ...rules.errors import UnsupportedError
from ...rules.position import Side
from ...session.host import Host
from ...session.match import Match
from ...session.room import Room
from ...session.series import Series
from ...storage.store import Store, home_folder
from ...text import remote as say
from ...web.gateway import Gateway
from ...web.network import USUAL_PORT
from .. import options
from ..their_code import showing_prints, unwinding_on_termination

_OWNER = "host"
"""Its game in progress is kept apart, so that it never displaces one in the window."""
_COMPUTER_PAUSE_SECONDS = 0.65


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    seat = options.checked(parse_seat)
    about = f"human (the default), {options.SEAT_HELP}"
    parser.add_argument("--first", type=seat, default=HUMAN, metavar="SEAT", help=about)
    parser.add_argument("--second", type=seat, default=HUMAN, metavar="SEAT", help="the same")
    options.add_opening(parser)
    parser.add_argument(
        "--bind",
        type=_address,
        metavar="ADDRESS",
        help="the IPv4 address to listen at (default: all of them)",
    )
    parser.add_argument(
        "--port",
        type=options.whole_number(0, 65535),
        metavar="N",
        help=f"0 picks a free one (default: {USUAL_PORT}, or a free one if that is taken)",
    )
    parser.add_argument(
        "--resume", action="store_true", help="go on with the last game, at the same links"
    )
    parser.add_argument(
        "--remove",
        type=int,
        choices=(1, 2),
        help="with --resume: remove that player, and give the seat a new link",
    )


def _address(text: str) -> str:
    try:
        return str(IPv4Address(text.strip().lower().replace("localhost", "127.0.0.1")))
    except ValueError:
        raise argparse.ArgumentTypeError("give an IPv4 address, such as 127.0.0.1") from None


@showing_prints()
@unwinding_on_termination()
def run(arguments: argparse.Namespace) -> int:
    series = None if arguments.resume else _new_series(arguments)
    with contextlib.ExitStack() as stack:
        store = stack.enter_context(contextlib.closing(Store(home_folder(), _OWNER)))
        host = Host(series or _saved_series(arguments, store), store)
        gateway = Gateway(Room(host), store, arguments.bind, arguments.port)
        stack.callback(gateway.close)
        if arguments.remove:
            gateway.remove(arguments.remove - 1)
        for seat, name in enumerate(host.series.guests):
            if name is not None:
                print(f"Player {seat + 1}: {gateway.link(seat)}")
        print(f"Onlookers: {gateway.link(None)}", flush=True)
        print("Open a link in a browser. Ctrl-C stops, and --resume goes on.", file=sys.stderr)
        _serve(gateway, store, stack.enter_context(contextlib.closing(Thinker("move"))))
    return 0


def _new_series(arguments: argparse.Namespace) -> Series:
    if arguments.remove:
        raise UnsupportedError("--remove goes with --resume")
    variant = arguments.variant
    options.check_opening(arguments, variant)
    seats = check_seat(arguments.first, variant), check_seat(arguments.second, variant)
    start = variant.position_from({}, Side.FIRST, take_over=arguments.take_over)
    first, second = ("" if seat is HUMAN else None for seat in seats)
    return Series(Match(start, seats, swap2=arguments.swap2)).inviting((first, second))


def _saved_series(arguments: argparse.Namespace, store: Store) -> Series:
    if not (series := store.current):
        raise UnsupportedError("there is no game to resume; leave out --resume")
    if arguments.remove and series.guests[arguments.remove - 1] is None:
        raise UnsupportedError(f"player {arguments.remove} is the computer, and has no link")
    named = stored_form(arguments.first), stored_form(arguments.second)
    for seat in series.match.seats:
        # A saved file must never be enough to run code.
        if is_outside(seat) and stored_form(seat) not in named:
            raise UnsupportedError(
                f"that game runs {short_name(seat)}; to allow it, name it in --first or --second"
            )
    return series


def _serve(gateway: Gateway, store: Store, thinker: Thinker) -> None:
    """Until it is interrupted."""
    host, started = gateway.room.host, time.monotonic()
    ply, moved_at = host.ply, started
    while True:
        gateway.update(wait=0.02 if host.computers_turn else 0.5)
        now = time.monotonic()
        if ply != host.ply:
            ply, moved_at = host.ply, now
        host.update(now, thinker, moved_at + _COMPUTER_PAUSE_SECONDS)
        if forfeit := host.forfeit:
            print(f"Player {host.seat_to_move + 1} failed: {forfeit}", file=sys.stderr)
            host.resign(host.seat_to_move)
        if gateway.is_overdue(now - started):
            store.notify(say.NOBODY_CAME())
        while not store.notices.empty():
            print(store.notices.get(), file=sys.stderr)
