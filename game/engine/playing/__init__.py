"""The rules in compiled code, for random games and for many games at once."""
