"""The way to today's puzzle."""

import datetime

from game.coach.puzzles import puzzle_of_the_day
from game.text import home as home_text
from game.ui import routes


def daily_route() -> routes.Puzzle:
    today = datetime.date.today()
    return routes.Puzzle(home_text.TODAYS_PUZZLE(), [puzzle_of_the_day(today)], day=today)
