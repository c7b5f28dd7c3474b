"""An invited game's port and secrets, kept so that its links work again after Continue.

They have a file of their own, which only its owner can read, and are in no saved or shared game.
"""

import base64
import contextlib
import re
import secrets
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .error_log import Notices
from .formats import Fields, Format, JsonFile, checked, write_json

_KEPT_SECONDS = 30 * 24 * 3600


def new_secret() -> str:
    """128 bits, in letters and digits that are hard to mistake when they are typed."""
    return base64.b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()


@dataclass(frozen=True)
class Invitation:
    port: int
    seats: tuple[str, str] = field(default_factory=lambda: (new_secret(), new_secret()), repr=False)
    onlookers: str = field(default_factory=new_secret, repr=False)

    def secret(self, seat: int | None) -> str:
        """With no seat, the onlookers'."""
        return self.onlookers if seat is None else self.seats[seat]


def _parse(stored: Fields) -> Invitation:
    first, second, onlookers = found = (*stored["seats"], stored["onlookers"])
    # The message is logged, so it must not quote them.
    if not all(re.fullmatch("[a-z2-7]{26}", each) for each in found) or len({*found}) < 3:
        raise ValueError("a secret is malformed")
    return Invitation(checked(stored["port"], int, range(1, 65536)), (first, second), onlookers)


FORMAT = Format(_parse, steps={})


class InvitationFile:
    def __init__(self, folder: Path, id: str, notices: Notices) -> None:
        self._path, self._notices = folder / f"invitation-{id}.json", notices
        self._file = JsonFile(self._path, FORMAT, notices)

    def read(self) -> Invitation | None:
        """It first removes every invitation that was last opened 30 days ago."""
        with contextlib.suppress(OSError):
            for path in self._path.parent.glob("invitation-*.json"):
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()
        return self._file.read()

    def write(self, invitation: Invitation) -> None:
        if not self._file.is_protected:
            write_json(self._path, FORMAT.stamped(asdict(invitation)), self._notices, private=True)

    def remove(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()
