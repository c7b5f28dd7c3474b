"""The lessons, in order. Their words are in `text/lessons.py`, step for step.

A step is its moves, its answers and its claims, and then what to draw before and after.
The last step of each lesson draws nothing beforehand.
"""

from functools import partial

from ..rules.rules import Rules
from ..variants.modes import FIVE, POINTS, POPOUT, variant_named
from .lapses import Lapse
from .shapes import Name, Role
from .steps import (
    ANY_LENGTH,
    Answers,
    Colour,
    FollowUpWins,
    Forbidden,
    Forces,
    InFours,
    Lesson,
    Merit,
    Points,
    Shapes,
    Sketch,
    Started,
    Step,
    Threats,
    Wins,
    Zugzwang,
)

YELLOW, RED = Colour.YELLOW, Colour.RED
_THREATS = Sketch(threats=True)
_FOUR, _WIN_IN_TWO = Answers(Merit.WINS_IN, 1), Answers(Merit.WINS_IN, 2)
_SAFE, _STOPS_A_TRAP = Answers(Merit.SURVIVES, 1), Answers(Merit.SURVIVES, 2)
_ONLY_WIN = Answers(Merit.WINS)

_RULES = (
    Step("", "1234567", (Answers(Merit.LEGAL),)),
    Step("223341", "5", (_FOUR,), Sketch("51", "21-51")),
    Step("434542", "4", (_FOUR,), Sketch("44", "41-44")),
    Step("324543545", "5", (_FOUR,), Sketch("54", "21-54")),
    Step("335567", "4", (_FOUR,)),
)
_CENTRE = (
    Step(
        "",
        "4",
        (Answers(Merit.IN_MOST_FOURS, 7), InFours("11", 3)),
        Sketch("41"),
        Sketch(lines="11-41 21-51 31-61 41-71 41-44 41-74 41-14"),
    ),
    Step(
        "1",
        "4",
        (Answers(Merit.IN_MOST_FOURS, 7), InFours("11", 3)),
        Sketch(lines="11-41 11-14 11-44"),
    ),
    Step(
        "44",
        "4",
        (Answers(Merit.IN_MOST_FOURS, 13),),
        Sketch("43"),
        Sketch(lines="13-43 43-73 21-54 25-52 43-46"),
    ),
    Step("444444", "35", (Answers(Merit.IN_MOST_FOURS, 5), _ONLY_WIN)),
    Step("4445", "4", (Answers(Merit.IN_MOST_FOURS, 13), Wins(YELLOW, "4"))),
)
_BLOCKING = (
    Step("54545", "5", (_SAFE, Threats(RED, "54")), Sketch(lines="51-54", threats=True)),
    Step("21334", "5", (_SAFE, Threats(RED, "51")), Sketch(lines="21-51", threats=True)),
    Step("56442", "3", (_SAFE, Threats(RED, "31")), after=Sketch("21 41 51")),
    Step("353535", "3", (_FOUR, Threats(RED, "54")), _THREATS),
    Step("5246335455", "4", (_SAFE, Threats(RED, "43")), after=Sketch("21 32 54")),
)
_OPEN_THREE = (
    Step(
        "2244",
        "3",
        (_WIN_IN_TWO, Threats(YELLOW, "11 51", "3")),
        Sketch("31"),
        Sketch(lines="11-41 21-51", threats=True),
    ),
    Step("4455", "36", (_WIN_IN_TWO,), win_in=2),
    Step("445", "36", (_STOPS_A_TRAP,), Sketch("31 61")),
    Step("335", "246", (_STOPS_A_TRAP, Threats(RED, "21 61", "34")), Sketch(lines="21-51 31-61")),
    Step("3234456", "256", (_STOPS_A_TRAP, Threats(RED, "22 62", "75"))),
)
_DOUBLE = (
    Step(
        "4242443223",
        "5",
        (_WIN_IN_TWO, Threats(YELLOW, "33 61", "5")),
        Sketch("51", "31-61 51-24"),
        Sketch(lines="31-61 51-24", threats=True),
    ),
    Step("5665335463", "6", (_WIN_IN_TWO,), Sketch(lines="62-65 31-64"), win_in=2),
    Step("42424432231", "356", (_STOPS_A_TRAP, Wins(RED, "1", 2)), Sketch(lines="31-61 51-24")),
    Step("43274273442", "3", (_WIN_IN_TWO,), win_in=2),
)
_SEVEN = (
    Step(
        "22233434",
        "4",
        (Answers(Merit.MAKES_THREATS, 3), Threats(YELLOW, "13 53 54", "4")),
        Sketch("43"),
        Sketch(lines="23-53 21-54", threats=True),
    ),
    Step(
        "2223343443",
        "5",
        (Answers(Merit.WINS_IN, 3), Threats(YELLOW, "13 53 54")),
        Sketch(lines="23-53 21-54", threats=True),
        win_in=3,
    ),
    Step("2223343455", "4", (_WIN_IN_TWO,), Sketch(lines="23-53 21-54"), win_in=2),
    Step("3365545664", "4", (_WIN_IN_TWO, Threats(YELLOW, "33 34 73", "4")), win_in=2),
)
_UNDER = (
    Step("243334554", "2", (_FOUR,), Sketch("21", "22-52", threats=True)),
    Step("4335445", "13457", (_SAFE, Threats(RED, "22 62")), _THREATS, _THREATS),
    Step(
        "43334554",
        "13457",
        (Answers(Merit.SPARES_THREATS), Threats(YELLOW, "22 62")),
        _THREATS,
        _THREATS,
    ),
    Step("32433442", "23467", (_SAFE, Threats(RED, "12 52")), after=_THREATS),
    Step("6425564455244225425211117117777", "7", (_SAFE,), after=_THREATS),
)
_ODD_EVEN = (
    Step(
        "166225455366124343346611132312244555",
        "7",
        (_WIN_IN_TWO, Started(YELLOW), Threats(YELLOW, "73"), Threats(RED, "74")),
        Sketch("71 73 75", threats=True),
        win_in=2,
    ),
    Step(
        "1324553346336135621426112461655225447",
        "7",
        (_WIN_IN_TWO, Started(RED), Threats(YELLOW, "74"), Threats(RED, "75")),
        Sketch("72 74 76", threats=True),
        win_in=2,
    ),
    Step(
        "24241243",
        "4",
        (_ONLY_WIN, Started(YELLOW), Threats(YELLOW, "33", "4"), Threats(YELLOW, "54", "3")),
        Sketch(lines="11-44 21-54"),
        Sketch(lines="11-44", threats=True),
    ),
    Step(
        "44444467353",
        "3",
        (_ONLY_WIN, Started(RED), Threats(YELLOW, "24", "3"), Threats(YELLOW, "53", "6")),
        Sketch(lines="51-24 71-44"),
        Sketch(lines="51-24", threats=True),
    ),
    Step(
        "35243553",
        "5",
        (_ONLY_WIN, Started(YELLOW), Threats(YELLOW, "43", "5")),
        after=Sketch(lines="21-54", threats=True),
    ),
)
_ZUGZWANG = (
    Step(
        "2364324433644663463611777777111",
        "1",
        (_SAFE, Zugzwang("1")),
        Sketch("16", threats=True),
        win_in=2,
    ),
    Step(
        "14147444476",
        "6",
        (Answers(Merit.ON_TOP), Started(RED), FollowUpWins("6")),
        Sketch("62"),
        Sketch(lines="42-72", follow_up=True),
    ),
    Step(
        "654336644643535644633555712717277",
        "7",
        (Answers(Merit.ON_TOP), FollowUpWins("7"), Threats(YELLOW, "24")),
        Sketch(threats=True, follow_up=True),
        win_in=ANY_LENGTH,
    ),
    Step(
        "451564446356621324325664335523111", "1", (_ONLY_WIN, FollowUpWins("1")), win_in=ANY_LENGTH
    ),
)
_OPENING = (
    Step("", "4", (_ONLY_WIN,), Sketch("41")),
    Step("4", "4", (Answers(Merit.BEST),), Sketch("42")),
    Step("41", "4", (Answers(Merit.BEST), Wins(YELLOW, "4"))),
    Step("443", "25", (_STOPS_A_TRAP, _ONLY_WIN)),
    Step("4444", "4", (_ONLY_WIN,)),
)
_POINTS = (
    Step(
        "223341",
        "5",
        (Answers(Merit.SCORES, 1), Points(1, 0, "5")),
        Sketch("51", "21-51"),
        variant=POINTS,
    ),
    Step(
        "22334152",
        "6",
        (Answers(Merit.SCORES, 1), Points(1, 0), Points(2, 0, "6")),
        Sketch(lines="31-61"),
        Sketch(lines="21-51 31-61"),
        variant=POINTS,
    ),
    Step(
        "1122556631",
        "4",
        (Answers(Merit.SCORES, 3),),
        after=Sketch(lines="11-41 21-51 31-61"),
        variant=POINTS,
    ),
    Step(
        "21332366265",
        "4",
        (Answers(Merit.DENIES, 2), Threats(RED, "24 41")),
        Sketch(lines="21-24 21-51 31-61"),
        variant=POINTS,
    ),
    Step(
        "213252656567",
        "4",
        (Answers(Merit.SCORES, 2), Threats(YELLOW, "41 64")),
        after=Sketch(lines="21-51 31-61"),
        variant=POINTS,
    ),
    Step(
        "1645322716653475542443232323116547156",
        "6",
        (_ONLY_WIN, Threats(YELLOW, "66"), Threats(RED, "66")),
        win_in=ANY_LENGTH,
        variant=POINTS,
    ),
)
_POP_OUT = (
    Step("234435432454", "p4", (_FOUR,), Sketch("41"), Sketch(lines="22-52"), variant=POPOUT),
    Step(
        "435632445",
        "p3",
        (_SAFE, Threats(RED, "22 62")),
        Sketch("31", threats=True),
        variant=POPOUT,
    ),
    Step("53364644555433", "p4", (_SAFE, Wins(RED, "p5", 0)), Sketch("41 51"), variant=POPOUT),
    Step("22443553252", "p5", (_FOUR, Points(1, 1, "p5")), variant=POPOUT),
)

_RENJU = variant_named("five renju")
_MAKES, _BLOCKS = partial(Shapes, Role.MAKES), partial(Shapes, Role.BLOCKS)
_BY_FOURS, _BY_THREATS = Forces(by_fours=True), Forces(by_fours=False)
_stones, _renju = partial(Step, variant=FIVE), partial(Step, variant=_RENJU)

_SHAPES = (
    _stones("h8,g8,i8,h9,j8,i9,k8,j10", "l8", (_MAKES(Name.FIVE),), Sketch("l8", "h8-l8")),
    _stones("h8,h9,i8,j10", "f8,g8,j8,k8", (_MAKES(Name.OPEN_THREE),), Sketch("h8 i8")),
    _stones("h8,h9,i8,j10,j8,g11", "g8,k8", (_MAKES(Name.OPEN_FOUR),), Sketch(lines="h8-j8")),
    _stones("h8,h9,i8,j10,j8", "g8,k8", (_BLOCKS(Name.OPEN_THREE),), Sketch(lines="h8-j8")),
    _stones("h8,g9,i9,j8,k11", "g7,j10,l12", (_BLOCKS(Name.OPEN_THREE),)),
)
_FORK = "h8,g8,i8,i9,j8,j7,k9,h10,k10"
_FOUR_THREE = (
    _stones(
        f"{_FORK},g6",
        "k8",
        (_MAKES(Name.FOUR_THREE),),
        Sketch(lines="h8-l8 k8-k10"),
        Sketch("l8", "h8-k8 k8-k10"),
    ),
    _stones(
        "g7,f6,h8,h7,i9,i8,h10,g9,i10,j8",
        "j10",
        (_BY_FOURS,),
        Sketch(lines="g7-j10 h10-j10"),
        win_in=3,
    ),
    _stones(_FORK, "k8", (Shapes(Role.DENIES, Name.FOUR_THREE),), Sketch("h8 i8 j8 k9 k10")),
    _stones("h8,h6,h7,i8,h10,g7,i10,j9,k12,j7", "h9", (_BY_FOURS,), win_in=3),
)
_CHAIN = "h8,g8,i8,l7,j8,i9,j9,h9,i10,j7,f11,k10,g11,g10"
_FOURS = (
    _stones(_CHAIN, "k8,l8", (_MAKES(Name.FOUR),), Sketch("h8 i8 j8")),
    _stones(_CHAIN, "k8", (_BY_FOURS,), Sketch("k8 h11", "h8-k8 h11-k8 f11-h11"), win_in=4),
    _stones("f7,f9,h8,j6,g7,e8,h7,i7,h6,h9,f6,i9", "e7", (_BY_FOURS,), win_in=4),
)
_TWO_TWOS = "h8,h9,i8,i7,j9,k7,j10,g10"
_THREATS_IN_TURN = (
    _stones(
        _TWO_TWOS,
        "j8",
        (_MAKES(Name.DOUBLE_THREE),),
        Sketch("h8 i8 j9 j10"),
        Sketch(lines="h8-j8 j8-j10"),
    ),
    _stones("j7,e7,j5,e5,j6,j4,k6,i5,j9,j8", "l7", (_BY_THREATS,), Sketch("l7"), win_in=4),
    _stones("f7,f11,f6,g9,e7,d9,g7,d7,f5,f8", "e5", (_BY_THREATS,), win_in=4),
)
_FORBIDDEN = (
    _renju(
        _TWO_TWOS,
        "g6,g7,h7,j7,f8,g8,k8,i9,k10,j11,k11,l11,j12",
        (_MAKES(Name.OPEN_THREE), Forbidden("j8", Name.DOUBLE_THREE)),
        Sketch(lines="h8-j8 j8-j10"),
    ),
    _renju(f"{_FORK},g6", "k8", (_MAKES(Name.FOUR_THREE),), after=Sketch(lines="h8-k8 k8-k10")),
    _renju(
        "h8,k7,i8,l6,j9,m5,n4,f11,j10",
        "i9",
        (_BY_FOURS, Forbidden("j8", Name.DOUBLE_THREE, "i9")),
        Sketch("j8", "i9-m5"),
        win_in=2,
    ),
    _renju(
        "f8,e8,g8,i9,h8,i10,i12,i11,j8,g10,k8",
        "i7",
        (_BY_FOURS, Forbidden("i8", Name.OVERLINE, "i7")),
        win_in=2,
    ),
)

LESSONS = (
    Lesson("rules", _RULES),
    Lesson("centre", _CENTRE),
    Lesson("blocking", _BLOCKING),
    Lesson("three", _OPEN_THREE),
    Lesson("double", _DOUBLE),
    Lesson("seven", _SEVEN),
    Lesson("under", _UNDER),
    Lesson("parity", _ODD_EVEN),
    Lesson("zugzwang", _ZUGZWANG),
    Lesson("opening", _OPENING),
    Lesson("points", _POINTS),
    Lesson("popout", _POP_OUT),
    Lesson("shapes", _SHAPES),
    Lesson("fourthree", _FOUR_THREE),
    Lesson("fours", _FOURS),
    Lesson("threats", _THREATS_IN_TURN),
    Lesson("forbidden", _FORBIDDEN),
)
_CURES = {
    Lapse.MISSED_WIN: "rules",
    Lapse.MISSED_BLOCK: "blocking",
    Lapse.PLAYED_UNDER: "under",
    Lapse.BAD_POP: "popout",
    Lapse.ALLOWED_TRAP: "double",
}
_CURES_FOR_STONES = {Lapse.MISSED_FORCED_WIN: "fours", Lapse.ALLOWED_TRAP: "fourthree"}


def lessons_of(rules: Rules) -> list[Lesson]:
    """Those with discs or those with stones, whichever the game has."""
    return [each for each in LESSONS if each.steps[0].variant.rules.gravity == rules.gravity]


def lesson_for(lapse: Lapse, rules: Rules) -> int:
    """The place in `LESSONS` of the one that teaches how to avoid it."""
    cure = _CURES[lapse] if rules.gravity else _CURES_FOR_STONES.get(lapse, "shapes")
    return [each.id for each in LESSONS].index(cure)
