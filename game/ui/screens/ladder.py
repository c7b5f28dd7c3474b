"""Choosing an opponent from the ladder."""

from functools import partial

from pygame import Rect

from ...players.ladder import Opponent, ladder
from ...players.thinker import Request
from ...session.moods import Mood
from ...session.records import Star, score_to_match
from ...text import names as names_text
from ...text import setup as say
from ...text.characters import CHARACTERS, character_in
from ...variants.modes import variant_named
from ...variants.variant import Variant
from .. import routes
from ..app import App
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import Button, Card, Widget
from .badges import draw_goals, draw_portrait, draw_stars
from .base import Page
from .beginning import challenge
from .new_game import options_button, starter_choice
from .shelf import game_card


class LadderScreen(Page):
    def __init__(self, app: App, route: routes.Ladder) -> None:
        super().__init__(app)
        self.title, self.focus = say.CHOOSE(), "start"
        self._picked: dict[Variant, Opponent] = {}
        self._goals: dict[Star, str] | None = None
        self._request: Request[dict[Star, str]] | None = None

    def resume(self) -> None:
        self._progress = self.app.store.archive.progress(self.app.settings.me.id)
        self._find_goals()

    @property
    def _variant(self) -> Variant:
        return variant_named(self.app.settings.mode)

    @property
    def chosen(self) -> Opponent:
        return self._picked.get(self._variant) or self._progress.next_opponent(self._variant)

    def _pick(self, opponent: Opponent) -> None:
        self._picked[self._variant] = opponent
        self._find_goals()

    def _find_goals(self) -> None:
        """The top opponent's goals take a proof, which may have to wait for the solver."""
        variant, seat, self._goals = self._variant, self.chosen.seat, None
        self._request = self.app.thinkers["coach"].ask(
            lambda control: say.goals(variant, score_to_match(variant, seat, control))
        )

    def update(self) -> bool:
        if not (self._request and (goals := self._request.take())):
            return False
        self._goals, self._request = goals, None
        return True

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        app, chosen, rungs = self.app, self.chosen, ladder(self._variant)
        game = game_card(app, canvas, body)
        if canvas.upright:
            start = canvas.cut(body, "bottom", 68)
            options = canvas.cut(start, "left", 270)
            starter = canvas.cut(body, "bottom", 54)
            self._panel = canvas.cut(body, "bottom", 190, 18)
        else:
            self._panel = canvas.cut(body, "right", 340, 20)
            start = canvas.cut(self._panel, "bottom", 68, 14)
            starter = canvas.cut(body, "bottom", 68, 14).inflate(0, -canvas.px(12))
            options = canvas.cut(starter, "left", 210)
        boxes = canvas.grid(body, 4, 3, 14)
        tiles = [
            Card(
                each.character,
                box,
                partial(self._pick, each),
                CHARACTERS[each.character].name(),
                on=each == chosen,
                paint=partial(self._paint_tile, each),
            )
            for each, box in zip(rungs, boxes, strict=False)
        ]
        label = say.PLAY_AGAINST(name=CHARACTERS[chosen.character].name())
        return [
            game,
            *tiles,
            options_button(app, options, between_friends=False),
            starter_choice(app, starter, say.I_START(), say.THEY_START()),
            Button(
                "start",
                start,
                partial(challenge, app, chosen.seat),
                label,
                True,
                size=theme.LARGE,
                icon="play",
            ),
        ]

    def _paint_tile(self, opponent: Opponent, canvas: Canvas, box: Rect) -> None:
        palette, inside = canvas.palette, canvas.inset(box, 8, 7)
        held, corner = self._progress.stars_against(self._variant, opponent), canvas.centred(26, 26)
        number = str(ladder(self._variant).index(opponent) + 1)
        canvas.text(
            number, corner.move_to(topleft=inside.topleft), theme.SMALL, palette.muted, "Black"
        )
        draw_stars(canvas, canvas.cut(inside, "bottom", 24, 2), held)
        name = CHARACTERS[opponent.character].name()
        if names_text.is_named_level(opponent.seat):
            name = f"{name} · {names_text.level_in(str(opponent.seat), self._variant)}"
        canvas.text(name, canvas.cut(inside, "bottom", 24, 0), theme.SMALL, weight="Bold")
        mood = Mood.PLEASED if opponent == self.chosen else Mood.WAITING
        draw_portrait(canvas, inside, opponent.character, mood)

    def draw_contents(self, canvas: Canvas) -> None:
        chosen, variant, inside = self.chosen, self._variant, canvas.inset(self._panel, 20, 14)
        character = character_in(chosen.character, variant)
        canvas.panel(self._panel)
        if canvas.upright:
            picture, goals = canvas.cut(inside, "left", 150), canvas.cut(inside, "right", 250)
            goals = canvas.inset(goals, 0, 20)
        else:
            goals = canvas.inset(canvas.cut(inside, "bottom", 108, 8), 24)
            picture = canvas.cut(inside, "top", inside.height / canvas.unit - 142, 0)
        draw_portrait(canvas, picture, chosen.character)
        canvas.text(character.name(), canvas.cut(inside, "top", 48, 0), 38, weight="Black")
        level = names_text.seat_name(chosen.seat, variant)
        canvas.text(
            level, canvas.cut(inside, "top", 26, 4), theme.SMALL, canvas.palette.accent, "Bold"
        )
        canvas.paragraph(character.style(), inside, 21, align="centre")
        if self._goals:
            draw_goals(canvas, goals, self._goals, self._progress.stars_against(variant, chosen))
