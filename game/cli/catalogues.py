"""`make languages`: updates the catalogues, and lists what is left to translate."""

import re
from pathlib import Path

from ..assets_folder import asset
from ..dev.make import catalogues
from ..dev.make.sentences import find_sentences
from ..rules.errors import FileError, NotationError, quoted
from ..storage.atomic import write_atomically
from ..text.languages import ENGLISH, FOLDER, read_catalogue

_MOST_LISTED = 30


def update_catalogues(folder: Path | None, new_code: str | None) -> int:
    folder = folder or asset(FOLDER)
    if not folder.is_dir():
        raise FileError(f"there is no folder {folder}")
    found = {path: read_catalogue(path) for path in sorted(folder.glob("*.po"))}
    if new_code is not None:
        code = new_code.lower().replace("_", "-")
        if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,4})?", code):
            raise NotationError(f"{quoted(new_code)} is not a language code, such as fr or pt-br")
        if code == ENGLISH or folder / f"{code}.po" in found:
            raise NotationError(f"the game has the language {code} already")
        found[folder / f"{code}.po"] = catalogues.new_catalogue(code)
    sentences = find_sentences()
    for path, catalogue in found.items():
        catalogues.update(catalogue, sentences)
        write_atomically(path, str(catalogue).encode())
        faults = catalogues.faults(catalogue)
        print(f"Wrote {path}: {len(sentences):,} sentences, {len(faults):,} to do")
        for fault in faults[:_MOST_LISTED]:
            print(f"  {fault}")
    return 0
