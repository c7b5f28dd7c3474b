"""One solver and one search for every board where discs fall, with the rules given at run time."""
