"""The one place that the window saves to. It never raises; trouble becomes a notice."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

import platformdirs

from ..session.profiles import FIRST_PROFILE
from ..session.series import Series
from ..text import storage as say
from . import settings
from .archive import Archive
from .archive_thread import ArchiveThread
from .counting import GAME, KINDS
from .current_game import CurrentGame, Snapshot
from .documents import Document
from .saves import Saves
from .waiting import Entry, Waiting
from .worker import Worker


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
        self._noticing = threading.Lock()
        # Files are written in order and off the window's thread, where a slow disk would show.
        self._files = Worker("store", folder, self.notify)
        self._saves = Saves(self._files)
        self._settings_save: Future[None] | None = None
        self._move_save: Future[None] | None = None
        self._waiting = Waiting(folder, self.notify)
        self._settings = Document(folder / settings.FILE, settings.FORMAT, self.notify)
        self.settings = self._read_settings()
        self._last_written = replace(self.settings)
        self._slots: dict[str, CurrentGame] = {}
        self._held: dict[str, Series | None] = {}
        for profile in self.settings.profiles:
            self._slot(profile.id)
        self._archive_thread = ArchiveThread(
            folder / "games.sqlite", self._files, self._waiting, self.notify
        )
        self.archive = Archive(self._archive_thread, self.notify)
        held = [Snapshot.of(each) for each in self._held.values() if each]
        self._archive_thread.resume(self._files.submit(partial(self._left_waiting, held)))

    @property
    def current(self) -> Series | None:
        """The game to continue. Each person has their own."""
        self._slot(self.settings.me.id)
        return self._held[self.settings.me.id]

    def notify(self, notice: str) -> None:
        """Each notice is given once. Any thread may call this."""
        with self._noticing:
            if notice not in self._noticed:
                self._noticed.add(notice)
                self.notices.put(notice)

    def save_settings(self) -> None:
        if self._settings_save:
            self._settings_save.cancel()  # Only one that has not begun, and is now out of date.
        write = partial(self._write_settings, replace(self.settings))
        self._settings_save = self._saves.submit(self._settings, write)

    def save_game(self, series: Series) -> None:
        """Call after every change. A game that this one displaces goes to the archive."""
        match, held = series.match, self.current
        if held and held.id == series.id:
            if match.outcome:
                self._release(series)
            else:
                self._hold(series)
        elif match.outcome and series.has_begun:
            self.archive.add_game(series)
        # Watching the computer play itself must not cost a person their place.
        elif series.has_begun and (match.has_human or not held or not held.match.has_human):
            if held:
                self._release(held, lambda: self.notices.put(say.DISPLACED()))
            self._hold(series)

    def put_away(self) -> None:
        """Stop offering the game in progress, and list it among the past games."""
        if self.current:
            self._release(self.current)

    def flush(self) -> None:
        """Wait until everything is in the archive or in a file."""
        self._files.flush()
        self._archive_thread.flush()

    def close(self) -> None:
        with contextlib.suppress(RuntimeError):  # It is closed already.
            unsaved = self._saves.finish()
            for person, series in self._held.items():
                if series and series.has_begun and self._slots[person] in unsaved:
                    # Its last moves then reach Past games, if not Continue.
                    self._files.submit(partial(self._waiting.put, GAME, Snapshot.of(series).fields))
        self._files.close()
        self._archive_thread.close()

    def _write_settings(self, chosen: settings.Settings) -> bool:
        fields = chosen.to_fields()
        with self._settings.held():
            if found := self._settings.read():
                fields = settings.with_other_windows_people(fields, self._last_written, found[0])
            if is_written := not self._settings.hands_off and self._settings.write(fields):
                self._last_written = chosen
        return is_written

    def _read_settings(self) -> settings.Settings:
        chosen, unusable = self._settings.read() or (settings.Settings(), [])
        if unusable:
            name = self._settings.path.name
            self.notify(say.SETTINGS_RESET(len(unusable), file=name, keys=", ".join(unusable)))
        return chosen

    def _left_waiting(self, held: list[Snapshot]) -> list[Entry]:
        """An earlier state of the game under Continue is no past game."""
        left = []
        for entry in self._waiting.entries(KINDS):
            if entry.kind is GAME and any(each.includes(Snapshot.of(entry.value)) for each in held):
                self._waiting.remove(entry.path)
            else:
                left.append(entry)
        return left

    def _slot(self, person: str) -> CurrentGame:
        if person not in self._slots:
            name = "current-game.json" if person == FIRST_PROFILE else f"current-game-{person}.json"
            self._slots[person] = CurrentGame(self.folder / name, self._waiting, self.notify)
            self._held[person] = self._slots[person].load()
        return self._slots[person]

    def _hold(self, series: Series) -> None:
        # A crash may cost the last move and no more, so moves must not outrun the disk.
        if self._move_save:
            self._move_save.result()
        self._held[me := self.settings.me.id] = series
        slot = self._slot(me)
        self._move_save = self._saves.submit(slot, partial(slot.save, Snapshot.of(series)))

    def _release(self, series: Series, on_listed: Callable[[], None] | None = None) -> None:
        slot, game = self._slot(me := self.settings.me.id), Snapshot.of(series)
        self._held[me] = None
        filed = self.archive.add_game(series, on_listed) if series.has_begun else None
        self._saves.submit(
            slot, lambda: slot.release(game, is_kept=filed is None or bool(filed.result()))
        )
