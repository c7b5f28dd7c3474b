"""The one place that the window saves to. It never raises; trouble becomes a notice."""

import contextlib
import os
import queue
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs

from game.session.series import Series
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
        self._current = self._game_file(folder / "current-game.json")
        self.settings = self._settings.read() or settings.Settings()
        self.current = self._current.read()
        """The game to continue."""
        self.archive = Archive(folder / "games.sqlite", self.notify)
        self._archive_waiting_games()

    def notify(self, notice: str) -> None:
        """Each notice is given once. Any thread may call this."""
        if notice not in self._noticed:
            self._noticed.add(notice)
            self.notices.put(notice)

    def save_settings(self) -> None:
        self._writer.submit(self._settings.write, self.settings.to_fields())

    def save_game(self, series: Series) -> None:
        """Call after every change. A game that this one displaces goes to the archive."""
        match, held = series.match, self.current
        is_held = held is not None and held.id == series.id
        if match.outcome and series.has_begun:
            self._archive(series)
            if is_held:
                self._hold(None)
        elif is_held:
            self._hold(None if match.outcome else series)
        # Watching the computer play itself must not cost a person their place.
        elif series.has_begun and (match.has_human or not held or not held.match.has_human):
            if self.put_away():
                self.notices.put("The game that you left unfinished is now under Past games.")
            self._hold(series)

    def put_away(self) -> bool:
        """Stop offering the game in progress. Gives whether it is now among the past games."""
        held = self.current
        is_listed = held is not None and held.has_begun and self._archive(held)
        if held:
            self._hold(None)
        return is_listed

    def flush(self) -> None:
        self._writer.submit(lambda: None).result()

    def close(self) -> None:
        self._writer.shutdown()
        self.archive.close()

    def _game_file(self, path: Path) -> Document[Series]:
        return Document(path, saved_game.VERSION, saved_game.parse_series, self.notify)

    def _waiting_file(self, series: Series) -> Document[Series]:
        """Where a game waits until the archive can take it."""
        return self._game_file(self.folder / f"waiting-{series.id}.json")

    def _archive(self, series: Series) -> bool:
        is_kept = self.archive.add_game(series)
        fields = None if is_kept else saved_game.series_fields(series)
        self._writer.submit(self._waiting_file(series).write, fields)
        return is_kept

    def _archive_waiting_games(self) -> None:
        with contextlib.suppress(OSError):
            for path in sorted(self.folder.glob("waiting-*.json")):
                series = self._game_file(path).read()
                if series and not (self.current and self.current.id == series.id):
                    self._archive(series)

    def _hold(self, series: Series | None) -> None:
        ours = {each.id for each in (self.current, series) if each}
        fields = saved_game.series_fields(series) if series else None
        self.current = series

        def write() -> None:
            found = self._current.read()
            is_another_windows = found is not None and found.id not in ours
            if found and is_another_windows and fields:
                self._waiting_file(found).write(saved_game.series_fields(found))
            if fields or not is_another_windows:
                self._current.write(fields)

        self._writer.submit(write)
