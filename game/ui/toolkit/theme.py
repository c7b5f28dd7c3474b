"""Colours, sizes and timings. Sizes are in units that scale with the window."""

from dataclasses import dataclass, replace

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
# On five's board: the two stones, the lines, and the marks for a last move and a forbidden point.
SLATE, SHELL, BURNT, CINNABAR = (20, 21, 26), (246, 244, 238), (52, 32, 14), (222, 44, 32)


@dataclass(frozen=True)
class Palette:
    sky: Colour = (17, 22, 58)
    ground: Colour = (6, 8, 24)
    glow: Colour = (34, 40, 112)
    panel: Colour = (22, 29, 68)
    button: Colour = (37, 48, 104)
    edge: Colour = (62, 78, 150)
    text: Colour = (240, 244, 255)
    muted: Colour = (176, 188, 228)
    accent: Colour = (72, 226, 232)
    on_accent: Colour = (6, 18, 36)
    board: Colour = (36, 92, 240)
    hole: Colour = (8, 12, 38)
    red: Colour = (240, 52, 68)
    yellow: Colour = (255, 190, 40)
    black: Colour = (140, 150, 178)
    """Stands for the black stones on the dark ground."""
    white: Colour = SHELL
    wood: Colour = (224, 182, 118)
    gold: Colour = (255, 214, 84)
    good: Colour = (104, 232, 150)
    warning: Colour = (255, 184, 92)
    bad: Colour = (255, 140, 148)
    max_node: Colour = (126, 196, 255)
    min_node: Colour = (222, 170, 255)

    def disc(self, colour: str) -> Colour:
        """What stands for the pieces of that colour, in a glow, a graph or a label."""
        return {"red": self.red, "yellow": self.yellow, "black": self.black}.get(colour, self.white)


NIGHT = Palette()
# The discs differ in lightness as much as in hue, and good and bad are blue and orange.
HIGH_CONTRAST = replace(
    NIGHT,
    sky=BLACK,
    ground=BLACK,
    glow=(10, 12, 24),
    panel=(16, 16, 22),
    button=(40, 40, 52),
    edge=(190, 196, 214),
    text=WHITE,
    muted=(222, 226, 238),
    board=(18, 58, 150),
    hole=BLACK,
    wood=(200, 156, 88),
    red=(226, 74, 0),
    yellow=(255, 250, 170),
    good=(130, 204, 255),
    warning=(255, 240, 130),
    bad=(255, 164, 84),
)

# The smallest area, in units, that every screen is laid out to fit.
STAGE, UPRIGHT_STAGE = (1080, 800), (720, 1080)
SMALLEST_WINDOW = (540, 400)
GAP = 12
RADIUS = 14
BUTTON_HEIGHT = 56
ICON_BUTTON = 52
SMALL, BODY, LARGE, HEADING, HUGE = 20, 23, 29, 42, 76

FRAMES_PER_SECOND = 60
GRAVITY = 62.0
"""In cells for each second squared."""
BOUNCE = 0.2
FADE_SECONDS = 0.18
REFUSAL_SECONDS = 1.2
TRANSITION_SECONDS = 0.16
LIGHTING_SECONDS = 0.64
"""For the winning discs to light, one by one."""
IDLE_SECONDS = 7.0
"""After this long without input, whatever moves only for show comes to rest."""
SHAKE_SECONDS = 0.35
STROKE_SECONDS = 0.3
FLIGHT_SECONDS = 0.75
COMPUTER_PAUSE_SECONDS = 0.65
TOAST_SECONDS = 4.5
NOTICE_SECONDS = 15
"""Nobody is looking out for a notice, so it stays longer than the answer to a press."""


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue


def progress(elapsed: float, duration: float) -> float:
    """From 0 to 1, slowing towards the end."""
    return 1 - (1 - max(0.0, min(1.0, elapsed / duration))) ** 3


def overshoot(elapsed: float, duration: float) -> float:
    """From 0 to 1, going a little too far on the way."""
    left = max(0.0, min(1.0, elapsed / duration)) - 1
    return 1 + 2.7 * left**3 + 1.7 * left**2
