"""`python -m fourfall`, which works beside a game.py, where `python -m game` cannot."""

import sys

from fourfall._loading import load_as_game

load_as_game()

from game.cli.main import main  # noqa: E402

sys.exit(main())
