"""The menu: a few large doors, and who is playing."""

import datetime
import random
from functools import partial

from pygame import Rect

from ...players.levels import EASY, HARD, MEDIUM, Level
from ...rules.position import Side
from ...session.host import Host
from ...session.moods import Mood
from ...session.series import Series
from ...text import coach as coach_text
from ...text import menus as say
from ...text import names as names_text
from ...text import setup as setup_text
from ...text.characters import CHARACTERS, character_of
from ...variants.modes import variant_named
from ...variants.variant import Variant
from .. import routes
from ..app import App
from ..boards import art
from ..boards.views import casual_move, sample_game, view_for
from ..platform.inputs import Action, Input, Pixel
from ..routes import daily_route
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas, font
from ..toolkit.pictures import icon
from ..toolkit.widgets import Button, Card, IconButton, Widget
from . import sharing
from .badges import draw_portrait, draw_star_total
from .base import AppScreen
from .beginning import challenge
from .shelf import chosen_name, open_shelf

_TITLE_SIZE, _CAPTION = 92, 32


def draw_logo(canvas: Canvas, title: Rect) -> None:
    palette, face = canvas.palette, font(canvas.px(_TITLE_SIZE), "Black")
    # A disc stands in for the letter o.
    diameter, gap = canvas.px(58), canvas.px(3)
    widths = [face.size("F")[0], diameter + gap, face.size("ur")[0], face.size("fall")[0]]
    left = title.centerx - sum(widths) // 2
    for piece, width, colour in zip(
        ("F", "", "ur", "fall"), widths, (*[palette.text] * 3, palette.yellow), strict=True
    ):
        box = Rect(left, title.top, width, title.height)
        canvas.text(piece, box, _TITLE_SIZE, colour, "Black")
        if not piece:
            centre = (box.centerx - gap, box.centery + canvas.px(8))
            shapes.blit_centred(canvas.surface, art.disc(diameter, palette.red, True), centre)
        left += width


_SECONDS_BETWEEN_MOVES = 1.1
_SECONDS_TO_ADMIRE = 3.0


class DemoGame:
    def __init__(self, variant: Variant, now: float) -> None:
        self.variant, sample = variant, sample_game(variant.rules)
        self._rng, self._next_move_at = random.Random(), now + 0.4
        self._position = sample[len(sample) * 2 // 3]
        self.view = view_for(self._position, Side.SECOND)

    def update(self, now: float, *, still: bool, playing: bool) -> bool:
        moving = self.view.update(now, still)
        if playing and now >= self._next_move_at:
            is_over = self._position.outcome() is not None
            if is_over:
                self._position = self.variant.empty_board
            else:
                self._position = self._position.play(casual_move(self._position, self._rng))
            self.view.show(self._position, sweep=is_over)
            wait = _SECONDS_TO_ADMIRE if self._position.outcome() else _SECONDS_BETWEEN_MOVES
            self._next_move_at = now + wait
        return moving


class _GameButton(Button):
    """Home draws the board in it, so it has no face of its own."""

    def draw(self, canvas: Canvas, pointer: Pixel | None, focused: bool) -> None:
        ink = canvas.palette.accent if pointer or focused else canvas.palette.muted
        caption = canvas.cut(canvas.inset(self.box, 8, 4), "bottom", _CAPTION)
        canvas.text(self.label, caption, theme.SMALL, ink, "Bold")
        if pointer or focused:
            canvas.focus_ring(self.box)


_SIDE_DOORS = ("ladder", "friends", "learn", "lab", "daily", "settings")


class HomeScreen(AppScreen):
    def __init__(self, app: App, route: routes.Home) -> None:
        super().__init__(app)
        self._demo = DemoGame(self._variant, app.now)
        self._saved = app.store.current

    def resume(self) -> None:
        archive, me = self.app.store.archive, self.app.settings.me
        self._progress, saved = archive.progress(me.id), self.app.store.current
        # The keys carry on from the door that they took, unless there is a new game to continue.
        if self.focus not in _SIDE_DOORS or self.app.pointer or saved is not self._saved:
            self.focus = ""
        self._saved = saved
        if self._demo.variant is not self._variant:
            self._demo = DemoGame(self._variant, self.app.now)
        self._streak, self._has_solved_today = archive.daily_streak(me.id, datetime.date.today())

    @property
    def _variant(self) -> Variant:
        return variant_named(self.app.settings.mode)

    def layout(self, canvas: Canvas) -> list[Widget]:
        stage, saved = canvas.stage(1320, 28), self.app.store.current
        bar = canvas.cut(stage, "top", 60, 4)
        corners = self._top_bar(canvas, bar)
        height = 436 + 72 * bool(saved)
        if canvas.upright:
            self._title = canvas.cut(stage, "top", 100, 0)
            # The gap leaves room for the disc that waits above the board.
            self._tagline = canvas.cut(stage, "top", 30, 52)
            menu = canvas.cut(stage, "bottom", height, 16)
            puzzle = canvas.inset(bar, 0, 4)
        else:
            column = canvas.middle(canvas.cut(stage, "left", 470, 44), 470, height + 170)
            self._title = canvas.cut(column, "top", 104, 0)
            self._tagline, menu = canvas.cut(column, "top", 34, 30), column
            stage = stage.inflate(0, min(0, canvas.px(640) - stage.height))
            puzzle = canvas.middle(canvas.cut(stage, "bottom", 60, 22), 440, 58)
        canvas.cut(stage, "bottom", _CAPTION, 4)
        self._demo.view.fit(stage, bare=True)
        board = self._demo.view.box
        box = Rect(0, 0, max(board.width, canvas.px(500)), board.height + canvas.px(_CAPTION + 16))
        game = _GameButton(
            "game",
            box.move_to(centerx=board.centerx, top=board.top - canvas.px(8)),
            partial(open_shelf, self.app),
            f"{chosen_name(self.app)} · {setup_text.CHANGE_GAME()}",
        )
        label = coach_text.DAILY_STREAK(self._streak) if self._streak else say.TODAYS_PUZZLE()
        picture = "check" if self._has_solved_today else "flame" if self._streak else "puzzle"
        daily = Button("daily", puzzle, lambda: self.go.open(daily_route()), label, icon=picture)
        return [*self._doors(canvas, menu, saved), game, daily, *corners]

    def _top_bar(self, canvas: Canvas, bar: Rect) -> list[Widget]:
        chip = canvas.cut(bar, "left", 320)
        settings = canvas.inset(canvas.cut(bar, "right", theme.ICON_BUTTON), 0, 4)
        return [
            Card(
                "players",
                chip,
                self.opener(routes.Players()),
                say.WHO_PLAYS(),
                paint=self._paint_player,
            ),
            IconButton(
                "settings",
                settings,
                self.opener(routes.Settings()),
                say.SETTINGS(),
                icon="settings",
            ),
        ]

    def _doors(self, canvas: Canvas, menu: Rect, saved: Series | None) -> list[Widget]:
        doors: list[Widget] = []
        if saved:
            first, second = names_text.titles(saved, self.app.settings.everybody)
            label, box = say.CONTINUE(first=first, second=second), canvas.cut(menu, "top", 58, 14)
            doors.append(
                Button("continue", box, self.opener(routes.Game(saved)), label, icon="play")
            )
        play, accent = canvas.cut(menu, "top", 132, 14), canvas.palette.accent
        doors.append(
            Card(
                "play",
                play,
                partial(challenge, self.app, self._progress.next_opponent(self._variant).seat),
                say.PLAY(),
                paint=self._paint_play,
                colour=accent,
            )
        )
        for level, box in zip(
            (EASY, MEDIUM, HARD), canvas.columns(canvas.cut(menu, "top", 64, 14), 3), strict=True
        ):
            label, paint = names_text.level_name(level.name), partial(self._paint_level, level)
            doors.append(
                Card(level.name, box, partial(challenge, self.app, level), label, paint=paint)
            )
        box, to_ladder = canvas.cut(menu, "top", 52, 24), self.opener(routes.Ladder())
        doors.append(Button("ladder", box, to_ladder, setup_text.CHOOSE(), icon="trophy"))
        others = (
            ("friends", routes.Friends(), setup_text.TWO_PLAYERS()),
            ("learn", routes.Learn(), say.LEARN()),
            ("lab", routes.Lab(), say.LAB()),
        )
        for (name, route, label), box in zip(
            others, canvas.columns(menu, len(others)), strict=True
        ):
            doors.append(
                Card(name, box, self.opener(route), label, paint=partial(_paint_door, name, label))
            )
        return doors

    def _paint_player(self, canvas: Canvas, box: Rect) -> None:
        me, inside = self.app.settings.me, canvas.inset(box, 8, 4)
        draw_portrait(canvas, canvas.cut(inside, "left", 52), me.picture)
        draw_star_total(
            canvas, canvas.cut(inside, "right", 76, 4), self._progress.total_stars, theme.BODY
        )
        canvas.text(names_text.person_name(me), inside, weight="Bold", align="left")

    def _paint_play(self, canvas: Canvas, box: Rect) -> None:
        opponent, ink = self._progress.next_opponent(self._variant), canvas.palette.on_accent
        inside = canvas.inset(box, 26, 8)
        draw_portrait(canvas, canvas.cut(inside, "right", 116), opponent.character, Mood.PLEASED)
        canvas.text(say.PLAY(), canvas.cut(inside, "top", 74, 0), 58, ink, "Black", "left")
        up_next = say.UP_NEXT(name=CHARACTERS[opponent.character].name())
        canvas.text(up_next, canvas.cut(inside, "top", 28), theme.BODY, ink, "Bold", "left")

    def _paint_level(self, level: Level, canvas: Canvas, box: Rect) -> None:
        inside = canvas.middle(box, min(150, box.width / canvas.unit - 14), 48)
        draw_portrait(canvas, canvas.cut(inside, "left", 42, 6), character_of(level, self._variant))
        canvas.text(names_text.level_name(level.name), inside, 22, weight="Bold")

    def respond(self, given: Input) -> bool:
        if given is Action.PASTE:
            self._paste()
        elif given is Action.BACK:
            self.ask_to_quit()
        return given in (Action.PASTE, Action.BACK)

    def _paste(self) -> None:
        store = self.app.store
        if store.current and sharing.play_pasted_move(host := Host(store.current, store)):
            self.go.open(routes.Game(host.series))
        else:
            sharing.paste_and_offer(self.app)

    def update(self) -> bool:
        app = self.app
        return self._demo.update(
            app.now, still=app.settings.reduced_motion, playing=app.idle_animation_is_on
        )

    def draw(self, canvas: Canvas) -> None:
        self._demo.view.draw(canvas)
        draw_logo(canvas, self._title)
        canvas.text(say.TAGLINE(self._variant.rules), self._tagline, 22, canvas.palette.muted)


def _paint_door(name: str, label: str, canvas: Canvas, box: Rect) -> None:
    inside = canvas.inset(box, 6, 16)
    canvas.text(label, canvas.cut(inside, "bottom", 28, 4), 22, weight="Bold")
    canvas.picture(icon(name, canvas.px(54), canvas.palette.gold), inside.center)
