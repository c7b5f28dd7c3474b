"""The way to today's puzzle."""

import datetime

from ....coach.puzzles import puzzle_of_the_day
from ....text import home as home_text
from ... import routes


def daily_route() -> routes.Puzzle:
    today = datetime.date.today()
    return routes.Puzzle(home_text.TODAYS_PUZZLE(), [puzzle_of_the_day(today)], day=today)
