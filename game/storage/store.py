"""The one place that the window saves to. It never raises; trouble becomes a notice."""

import atexit
import os
import threading
import time
from pathlib import Path

import platformdirs

from ..session.progress import Progress
from ..session.series import Series
from ..text import storage as say
from . import changes, loose_files
from .archive import Archive
from .database import Change, Database
from .error_log import Notices
from .settings import SettingsFile

_SYNC_SECONDS = 1.0
"""How often an idle store looks for other windows' changes, and retries a failed save."""


def home_folder() -> Path:
    chosen = os.environ.get("FOURFALL_HOME")
    if chosen:
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    return platformdirs.user_data_path("fourfall", appauthor=False)


class Store:
    """Reads and saves happen in memory. One thread carries them to the disk.

    Only opening, `flush` and `close` wait for the disk, and a move saved while `is_saving`.
    """

    def __init__(self, folder: Path, owner: str | None = None) -> None:
        """With an `owner`, the game in progress is kept under that name, and is no profile's."""
        self._owner = owner
        self.folder, self.notices = folder, Notices(folder)
        self._wake, self._is_closed, self._syncing = threading.Event(), False, threading.Lock()
        self._settings_file = SettingsFile(folder, self.notices)
        self.settings = self._settings_file.loaded
        self._database = Database(folder, self.notices, on_write=self._wake.set)
        self.archive = Archive(self._database, self.notices)
        self._current: dict[str, Series | None] = {}
        self._saved_as: dict[str, changes.GameKey | None] = {}
        """Each person's current game as it was last read or saved."""
        self._last_move: Change | None = None
        for change in loose_files.imports(folder, self.notices):
            self._database.write(change)
        self._database.write(Change(changes.keep_newest_current_games))
        self.flush()
        self._writer = threading.Thread(target=self._keep_syncing, name="store", daemon=True)
        self._writer.start()
        atexit.register(self.close)

    @property
    def _me(self) -> str:
        return self._owner or self.settings.me.id

    @property
    def current(self) -> Series | None:
        """The game to continue. Each person has their own."""
        if (me := self._me) not in self._current:
            self._remember(me, self.archive.current_game(me))
        return self._current[me]

    @property
    def is_saving(self) -> bool:
        """Whether the last move has yet to reach the disk. Never true for long under a lock."""
        return self._last_move is not None and self._database.is_writing(self._last_move)

    def notify(self, notice: str) -> None:
        """Each notice is given once. Any thread may call this."""
        self.notices.once(notice)

    def save_settings(self) -> None:
        self._settings_file.save(self.settings)
        self._wake.set()

    def save_game(self, series: Series) -> None:
        """Call after every change. A game that this one displaces goes to the archive."""
        match, current = series.match, self.current
        is_current = current is not None and current.id == series.id
        if match.outcome and series.has_begun:
            self.archive.add_game(series)
        # An invitation has links and a tally to keep, before a game and after it too.
        is_under_way = not match.outcome and (series.has_begun or is_current)
        if not (is_under_way or series.invitation):
            if is_current:
                self._set_current(None)
        elif is_current:
            self._set_current(series)
        # Watching the computer play itself must not cost a person their place.
        elif match.has_human or not current or not current.match.has_human:
            if current and current.has_begun and not current.match.outcome:
                self.archive.add_game(current)
                self.notices.put(say.DISPLACED())
            self._set_current(series)

    def progress(self, person: str | None) -> Progress:
        return self.archive.progress(person or self.settings.me.id)

    def put_away(self) -> None:
        """Stop offering the game in progress, and list it among the past games."""
        if current := self.current:
            if current.has_begun:
                self.archive.add_game(current)
            self._set_current(None)

    def flush(self) -> None:
        """Write everything that can be written now, and take in other windows' changes."""
        with self._syncing:
            for file in (self._database, self._settings_file):
                try:
                    file.sync()
                except Exception as error:
                    self.notices.once(say.FAULT(), error)

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        atexit.unregister(self.close)
        self._wake.set()
        self._writer.join()
        self.flush()
        loose_files.export(self._database.close(), self.folder, self.notices)

    def _keep_syncing(self) -> None:
        while not self._is_closed:
            self._wake.wait(_SYNC_SECONDS)
            self._wake.clear()
            if not self._is_closed:
                self.flush()

    def _set_current(self, series: Series | None) -> None:
        me = self._me
        change = changes.current_game(me, series, time.time(), self._saved_as[me])
        if series and changes.game_key(series) != self._saved_as[me]:
            # A crash may cost the last move and no more, so moves must not outrun the disk.
            if self._last_move:
                self._database.wait_for(self._last_move)
            self._last_move = change
        self._database.write(change)
        self._remember(me, series)

    def _remember(self, person: str, series: Series | None) -> None:
        self._current[person] = series
        self._saved_as[person] = changes.game_key(series) if series else None
