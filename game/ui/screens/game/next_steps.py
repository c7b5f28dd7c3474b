"""What the end of a game offers."""

from functools import partial

from pygame import Rect

from ....coach.threats import danger_cells
from ....session.host import Host
from ....text import game as say
from ....text.characters import CHARACTERS
from ... import routes
from ...app import App
from ...toolkit.buttons import Button
from .ending import Ending


def could_use_a_warning(host: Host) -> bool:
    """Whether a lone human lost by leaving a single threat unblocked."""
    match, human = host.match, host.match.lone_human
    if human is None or not match.outcome or match.outcome.winner is not human.other:
        return False
    if host.warns_of_danger or match.rules.counts_points or len(match.moves) < 2:
        return False
    return len(danger_cells(match.positions[-3])) == 1


def next_steps(app: App, host: Host, ending: Ending, undo: Button) -> list[Button]:
    """From left to right, without their boxes."""
    series, match, reward = host.series, host.match, ending.reward
    label = say.SEE_THE_MOMENT() if ending.score < 0 else say.REVIEW()
    review = partial(app.navigator.open, routes.Review(series))
    is_moving_up = bool(reward and reward.harder)
    steps = [
        Button("review", Rect(), review, label, icon="eye", key="V", enabled=bool(match.moves)),
        Button(
            "rematch",
            Rect(),
            lambda: host.begin(series.rematch()),
            say.REMATCH(),
            not is_moving_up,
            icon="restart",
        ),
    ]
    if reward and (other := reward.harder or reward.easier):
        label = (say.NEXT_OPPONENT if is_moving_up else say.TRY_EASIER)(
            name=CHARACTERS[other.character].name()
        )
        steps.append(
            Button(
                "next",
                Rect(),
                lambda: host.begin(series.against(other.seat)),
                label,
                is_moving_up,
                icon="play",
            )
        )
    return steps if is_moving_up else [undo, *steps]
