"""The one place that the window saves to. It never raises; trouble becomes a notice."""

import os
import queue
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs

from game.play.sitting import Sitting
from game.storage import saved_game, settings
from game.storage.archive import Archive
from game.storage.documents import Document


def home_folder() -> Path:
    chosen = os.environ.get("FOURFALL_HOME")
    if chosen:
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    return platformdirs.user_data_path("fourfall", appauthor=False)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._noticed: set[str] = set()
        # Files are written in order and off the window's thread, where a slow disk would show.
        self._writer = ThreadPoolExecutor(1, "store")
        self._settings = Document(
            folder / "settings.json", settings.VERSION, settings.parse_settings, self.notify
        )
        self._current = Document(
            folder / "current-game.json", saved_game.VERSION, saved_game.parse_sitting, self.notify
        )
        self.settings = self._settings.read() or settings.Settings()
        self.current = self._current.read()
        """The game to continue."""
        self.archive = Archive(folder / "games.sqlite", self.notify)

    def notify(self, notice: str) -> None:
        """Each notice is given once. Any thread may call this."""
        if notice not in self._noticed:
            self._noticed.add(notice)
            self.notices.put(notice)

    def save_settings(self) -> None:
        self._writer.submit(self._settings.write, self.settings.to_fields())

    def save_game(self, sitting: Sitting) -> None:
        """Call after every change. A game that this one displaces goes to the archive."""
        match, displaced = sitting.match, self.current
        is_same = displaced is not None and displaced.id == sitting.id
        if not sitting.has_begun:
            if is_same:
                self._set_current(None)
            return
        if displaced and not is_same:
            self.put_away()
            self.notices.put("The game that you left unfinished is now under Past games.")
        if match.outcome:
            self.archive.add_game(sitting)
            self._set_current(None)
        else:
            self._set_current(sitting)

    def put_away(self) -> None:
        """Stop offering the game in progress. It can still be found among the past games."""
        if sitting := self.current:
            self.archive.add_game(sitting)
            self._set_current(None)

    def flush(self) -> None:
        self._writer.submit(lambda: None).result()

    def close(self) -> None:
        self._writer.shutdown()
        self.archive.close()

    def _set_current(self, sitting: Sitting | None) -> None:
        self.current = sitting
        fields = saved_game.sitting_fields(sitting) if sitting else None
        self._writer.submit(self._current.write, fields)
