"""What games, players and results are called."""

from collections.abc import Mapping

from ..players.custom import Custom
from ..players.ladder import ladder, opponent_of
from ..players.outside_seats import is_outside, short_name
from ..players.perfect import PERFECT
from ..players.player import HUMAN, Seat
from ..rules.position import Position, Side, is_pop
from ..rules.rules import MODES, Rules
from ..session.colours import PieceColour, colour_of
from ..session.match import Match, Opening
from ..session.profiles import Profile
from ..session.records import CUSTOM
from ..session.series import Series
from ..variants.variant import Variant
from . import menus as menus_text
from .characters import CHARACTERS, character_of
from .phrases import Phrase, is_reader

SMALL, BIG = Rules(5, 4, connect=3), Rules(8, 7)
_NICKNAMES = {SMALL: Phrase("Small", sense="a game"), BIG: Phrase("Big", sense="a game")}
_MODES = {
    "classic": Phrase("Classic"),
    "points": Phrase("Until full"),
    "popout": Phrase("Pop Out"),
    "five": Phrase("Five in a row"),
}
_WITH_LINE = Phrase("{game}, line of {n}")
_RULES = {
    "classic": Phrase("The first to line up {four} discs wins."),
    "points": Phrase("Play until the board is full. Every {four} scores a point, overlaps too."),
    "popout": Phrase(
        "Drop a disc, or pop one of yours out of the bottom row. The first to line up {four} wins."
    ),
    "five": Phrase("Take turns to place a stone on any empty point."),
}
FIVE_RULE_NAMES = {
    "freestyle": Phrase("Freestyle"),
    "standard": Phrase("Standard", sense="a rule of five in a row"),
    "renju": Phrase("Renju"),
}
ABOUT_FIVE_RULES = {
    "freestyle": Phrase("Five or more in a row wins."),
    "standard": Phrase("Exactly five in a row wins. Six do not."),
    "renju": Phrase("Five wins. Black may not make a double three, a double four or six."),
}
OPENINGS = {
    Opening.FREE: Phrase("Free opening"),
    Opening.TAKE_OVER: Phrase("Take-over"),
    Opening.SWAP2: Phrase("Swap2"),
}
ABOUT_OPENINGS = {
    Opening.FREE: Phrase("Black begins anywhere, and has the advantage."),
    Opening.TAKE_OVER: Phrase("White's first move may replace Black's stone."),
    Opening.SWAP2: Phrase(
        "One places three stones. The other picks a colour, or adds two and lets the first pick."
    ),
}
_NAMED_FOR_ITS_RULE = {"standard": Phrase("Standard Gomoku"), "renju": FIVE_RULE_NAMES["renju"]}
_WITH_OPENING = Phrase("{game}, {opening}")
_SHORT_RULES = {
    "classic": Phrase("First to {four} wins"),
    "points": Phrase("Every {four} is a point"),
    "popout": Phrase("Drop discs, or pop them out"),
    "five": Phrase("Gomoku or Renju: first to five"),
}
_STRONGEST = Phrase("Strongest")
_RESIGNED = Phrase("{name:% resigned|You resigned}.")
_REPEATED = Phrase("The same position came up three times.")
_DRAW_TAKEN = Phrase("The board was full, and {name} took the draw.")
_POPPED_INTO_A_LOSS = Phrase("That pop made a line for {name}.")
_POPPED_FOR_BOTH = Phrase("That pop made lines for both, so whoever popped wins.")
_LEVELS = {
    "random": Phrase("Random"),
    "easy": Phrase("Easy"),
    "medium": Phrase("Medium"),
    "hard": Phrase("Hard"),
    "perfect": Phrase("Perfect"),
    CUSTOM: Phrase("Custom"),
}
_COLOURS = {
    PieceColour.YELLOW: Phrase("Yellow"),
    PieceColour.RED: Phrase("Red"),
    PieceColour.BLACK: Phrase("Black"),
    PieceColour.WHITE: Phrase("White"),
}
_CUSTOM = Phrase("Custom, depth {depth}")
_RUNG, _NAMED_RUNG = Phrase("Level {n}"), Phrase("Level {n} · {level}")
_PICTURES = {
    "cat": Phrase("Cat"),
    "panda": Phrase("Panda"),
    "lion": Phrase("Lion"),
    "koala": Phrase("Koala"),
    "pig": Phrase("Piglet"),
    "monkey": Phrase("Monkey"),
    "alien": Phrase("Alien"),
    "unicorn": Phrase("Unicorn"),
}
YOU, PLAYER = Phrase("You"), Phrase("Player {n}")
_UNFINISHED = Phrase("Unfinished")
_DRAW, _DRAW_WITH_POINTS = Phrase("A draw"), Phrase("A draw, {more}–{fewer}")
_YOU_WIN, _YOU_WIN_ON_POINTS = Phrase("You win"), Phrase("You win, {more}–{fewer}")
_WINS, _WINS_ON_POINTS = Phrase("{name} wins"), Phrase("{name} wins, {more}–{fewer}")


def variant_name(variant: Variant) -> str:
    return game_name(variant.rules)


def game_name(game: Rules, opening: Opening = Opening.FREE) -> str:
    """It leaves out whatever is usual for the mode."""
    if game in _NICKNAMES:
        return _NICKNAMES[game]()
    usual = MODES[game.mode]
    name = _NAMED_FOR_ITS_RULE.get(game.rule, _MODES[game.mode])()
    name += f" {game.width}×{game.height}" * (game.size != usual.size)
    if opening is not Opening.FREE:
        name = _WITH_OPENING(game=name, opening=OPENINGS[opening]())
    return name if game.connect == usual.connect else _WITH_LINE(game=name, n=game.connect)


def rules(game: Rules) -> str:
    text = _RULES[game.mode](connect=game.connect)
    return text if game.gravity else f"{text} {ABOUT_FIVE_RULES[game.rule]()}"


def short_rules(game: Rules) -> str:
    """With the size, where the name does not give it."""
    size = f"{game.width}×{game.height} · " * (game in _NICKNAMES)
    return size + _SHORT_RULES[game.mode](connect=game.connect)


def colour_name(colour: PieceColour) -> str:
    return _COLOURS[colour]()


def colour_names(game: Rules, red_side: Side = Side.SECOND) -> tuple[str, str]:
    """The first side's and the second's."""
    first, second = (colour_name(colour_of(side, game, red_side)) for side in Side)
    return first, second


def level_name(level: str) -> str:
    return _LEVELS[level]() if level in _LEVELS else level


def level_in(level: str, variant: Variant) -> str:
    """The top level is called perfect only where it is."""
    return _STRONGEST() if level == str(PERFECT) and not variant.is_solved else level_name(level)


def person_name(profile: Profile) -> str:
    """Somebody who has typed no name is called after their picture."""
    return profile.name.strip() or _PICTURES[profile.picture]()


def seat_name(seat: Seat, variant: Variant) -> str:
    """A computer's level, or its place on the ladder."""
    if isinstance(seat, Custom):
        return _CUSTOM(depth=seat.deepest)
    if is_outside(seat):
        return menus_text.YOUR_CODE()
    opponent = opponent_of(seat, variant)
    if not opponent:
        return level_name(str(seat))
    number, level = ladder(variant).index(opponent) + 1, str(opponent.seat)
    return (
        _NAMED_RUNG(n=number, level=level_in(level, variant))
        if level in _LEVELS
        else _RUNG(n=number)
    )


def _stand_in(series: Series, side: Side, by_colour: bool = True) -> str:
    """Until Swap2 settles the colours, the players have only their numbers."""
    if series.match.stage or not by_colour:
        return PLAYER(n=series.player(side) + 1)
    return colour_name(series.colour(side))


def by_side(
    series: Series, profiles: Mapping[str, Profile], *, by_colour: bool = True
) -> tuple[str, str]:
    """A character's or a person's name. The colour stands in if there is none, or both match."""

    def own_name(side: Side) -> str:
        seat, profile = series.match.seats[side], profiles.get(series.person(side) or "")
        if is_outside(seat):
            return short_name(seat)
        if seat is not HUMAN:
            return CHARACTERS[character_of(seat, series.match.variant)].name()
        if guest := series.guests[series.player(side)]:
            return guest
        if profile and (series.invitation or series.person(side.other) in profiles):
            return person_name(profile)
        return profile.name.strip() if profile else ""

    names = [own_name(side) for side in Side]
    first, second = (
        names[side]
        if names[side] not in ("", names[side.other])
        else _stand_in(series, side, by_colour)
        for side in Side
    )
    return first, second


def titles(series: Series, profiles: Mapping[str, Profile]) -> tuple[str, str]:
    """As `by_side`, but a nameless person against the computer is "You"."""
    first, second = (
        YOU() if side is series.match.lone_human and name == _stand_in(series, side) else name
        for side, name in zip(Side, by_side(series, profiles), strict=True)
    )
    return first, second


def is_named_level(seat: Seat) -> bool:
    return str(seat) in _LEVELS


def result(match: Match, called: tuple[str, str]) -> str:
    if not match.outcome:
        return _UNFINISHED()
    winner = match.outcome.winner
    if winner is None:
        phrases = _DRAW, _DRAW_WITH_POINTS
    elif is_reader(called[winner]):
        phrases = _YOU_WIN, _YOU_WIN_ON_POINTS
    else:
        phrases = _WINS, _WINS_ON_POINTS
    fewer, more = sorted(len(match.position.lines(side)) for side in Side)
    name = "" if winner is None else called[winner]
    is_on_points = match.rules.counts_points and match.resigned is None
    return phrases[is_on_points](name=name, more=more, fewer=fewer)


def why_it_ended(match: Match, called: tuple[str, str]) -> str:
    """For the endings that the board does not explain."""
    if match.resigned is not None:
        return _RESIGNED(name=called[match.resigned])
    if not (match.outcome and match.moves and match.rules.pops):
        return ""
    position, winner = match.position, match.outcome.winner
    if winner is None:
        boards = [each.pieces() for each in match.positions]
        if boards[-2] == boards[-1]:
            return _DRAW_TAKEN(name=called[position.turn.other])
        return _REPEATED() * (boards.count(boards[-1]) > 2)
    if not (is_pop(position, match.moves[-1]) and position.lines(position.turn)):
        return ""
    return (
        _POPPED_INTO_A_LOSS(name=called[winner]) if winner is position.turn else _POPPED_FOR_BOTH()
    )


def points(position: Position, side: Side) -> str:
    """The score so far, that side's first."""
    return f"{len(position.lines(side))}–{len(position.lines(side.other))}"
