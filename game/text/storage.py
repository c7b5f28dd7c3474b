"""Notices about saved data. A `reason` is the system's own, such as "Permission denied"."""

from .phrases import Phrase, Plural

DISPLACED = Phrase("Your unfinished game is kept. To play on, go to Learn, then Past games.")
SETTINGS_RESET = Plural(
    "In {file}, the value of {keys} cannot be used, so it is back to its default.",
    "In {file}, the values of {keys} cannot be used, so they are back to their defaults.",
)

DAMAGED = Phrase("{file} was damaged, and is kept as {kept}.")
DAMAGED_AT = Phrase("{file} was damaged at line {line}, and is kept as {kept}.")
DAMAGED_AND_STUCK = Phrase("{file} is damaged and cannot be moved, so it is left alone.")
BAD_ROW = Phrase("An entry in {file} cannot be read. The others are not affected.")

NEWER = Phrase("{file} is from a newer Fourfall, so it is left alone and not updated.")
NOT_MIGRATED = Phrase(
    "{file} is from an older Fourfall and cannot be converted, so it is left alone and not updated."
)

NOT_SAVING = Phrase("Playing without saving: {reason}.")
CANNOT_READ = Phrase("Playing without saving: cannot read {file}: {reason}.")
IN_USE = Phrase("Another program is using {file}. It will be saved as soon as it is free.")
FAULT = Phrase("Something went wrong with the saved data. The details are in errors.log.")
