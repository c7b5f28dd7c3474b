"""Builds a custom opponent."""

from dataclasses import replace

from pygame import Rect

from game.engine.minimax.recipe import heuristic_named, heuristics_for
from game.players import cost
from game.players.seats import Custom, parse_seat
from game.rules.position import Mode
from game.storage.settings import Settings
from game.ui.app import App
from game.ui.screens.form import Form, Row
from game.ui.toolkit.widgets import Choice, Stepper

_TIME_LIMITS = (None, 1.0, 3.0, 10.0, 60.0)


def custom_seat(settings: Settings, name: str, mode: Mode) -> Custom:
    """The stored custom search, brought within what `mode` offers."""
    seat = parse_seat(getattr(settings, name))
    assert isinstance(seat, Custom)
    known = seat.heuristic if seat.heuristic in heuristics_for(mode) else None
    return Custom(
        min(seat.deepest, cost.deepest_offered(mode, seat.pruning)),
        heuristic_named(known, mode).name,
        seat.pruning,
        seat.seconds if seat.seconds in _TIME_LIMITS else None,
    )


def cost_line(seat: Custom, mode: Mode) -> str:
    nodes, seconds = cost.rough_cost(mode, seat.deepest, seat.pruning)
    if seat.seconds and seat.seconds < seconds:
        return f"It stops short of this depth, after {seat.seconds:g} s for each move."
    return f"A move takes roughly {cost.rough_count(nodes)} positions, {cost.rough_time(seconds)}."


class CustomScreen(Form):
    title = "Custom opponent"

    def __init__(self, app: App, name: str, mode: Mode) -> None:
        super().__init__(app)
        self._name, self._mode = name, mode

    def rows(self) -> list[Row]:
        seat = custom_seat(self.app.settings, self._name, self._mode)
        heuristics = heuristics_for(self._mode)

        def keep(changed: Custom) -> None:
            self.change(self._name, str(changed))

        def deepen(step: int) -> None:
            keep(replace(seat, depth=max(1, seat.deepest + step)))

        ahead = f"{seat.deepest} move{'s' * (seat.deepest > 1)} ahead"
        pruning = {True: "Alpha-beta", False: "Off: plain minimax"}
        names = {name: name.capitalize() for name in heuristics}
        limits = {limit: f"{limit:g} s" if limit else "None" for limit in _TIME_LIMITS}
        return [
            Row(Stepper("Depth", Rect(), ahead, deepen), cost_line(seat, self._mode)),
            Row(
                Choice(
                    "Pruning",
                    Rect(),
                    pruning,
                    seat.pruning,
                    lambda on: keep(replace(seat, pruning=on)),
                ),
                "Pruning skips moves that cannot matter. It changes the time, never the value.",
            ),
            Row(
                Choice(
                    "Heuristic",
                    Rect(),
                    names,
                    str(seat.heuristic),
                    lambda name: keep(replace(seat, heuristic=name)),
                ),
                heuristics[str(seat.heuristic)].summary,
            ),
            Row(
                Choice(
                    "Time limit",
                    Rect(),
                    limits,
                    seat.seconds,
                    lambda limit: keep(replace(seat, seconds=limit)),
                ),
                "When the time is up, it plays from the deepest search that it finished.",
            ),
        ]
