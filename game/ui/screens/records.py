"""One person's records, a game at a time, and the list of past games."""

from functools import partial

from pygame import Rect

from ...coach.puzzles import bundled_puzzles
from ...players.ladder import ladder
from ...session.records import CUSTOM, Record, Star
from ...storage.archive import PastGame
from ...storage.changes import AGAINST_PEOPLE, PUZZLES
from ...text import coach as coach_text
from ...text import game as game_text
from ...text import menus as say
from ...text import names as names_text
from ...text import puzzles as puzzles_text
from ...text.characters import CHARACTERS, CUSTOM_CHARACTER
from ...variants.modes import variant_named
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input, Scroll
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.pictures import icon
from ..toolkit.widgets import Button, Card, Stepper, Widget
from .badges import draw_portrait, draw_stars
from .base import Page
from .sharing import paste_and_offer


class RecordsScreen(Page):
    def __init__(self, app: App, route: routes.Records) -> None:
        super().__init__(app)
        me, archive = app.settings.me, app.store.archive
        self.title, self.aside = say.RECORDS_OF(name=names_text.person_name(me)), say.KEY()
        self.progress, self._variant = archive.progress(me.id), variant_named(app.settings.mode)
        self._games = self.progress.variants() or [self._variant]
        if self._variant not in self._games:
            self._variant = self._games[0]
        # Puzzles from one's own mistakes are stored beside the bundled ones.
        solved, _ = archive.puzzle_history(me.id)
        self._solved = {
            variant: sum(each.key in solved for each in bundled_puzzles(variant))
            for variant in self._games
        }

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        name, count = names_text.variant_name(self._variant), len(self._games)
        place = coach_text.OF(n=self._games.index(self._variant) + 1, total=count)
        label = f"{name} · {place}" if count > 1 else name
        stepper = Stepper("game", canvas.cut(body, "top", 56, 16), label, self._step)
        self._boxes = canvas.grid(body, *((2, 8) if canvas.upright else (4, 4)))
        return [stepper]

    def _step(self, step: int) -> None:
        self._variant = self._games[(self._games.index(self._variant) + step) % len(self._games)]

    def draw_contents(self, canvas: Canvas) -> None:
        variant, progress, boxes = self._variant, self.progress, iter(self._boxes)
        for opponent in ladder(variant):
            stars = progress.stars_against(variant, opponent)
            self._draw_record(canvas, next(boxes), opponent.character, str(opponent.seat), stars)
        self._draw_record(canvas, next(boxes), CUSTOM_CHARACTER, CUSTOM, None)
        if bundled_puzzles(variant):
            record, total = progress.record_against(variant, PUZZLES), len(bundled_puzzles(variant))
            solved = coach_text.OF(n=self._solved[variant], total=total)
            picture = _draw_card(
                canvas, next(boxes), puzzles_text.TITLE(), solved, _streaks(record)
            )
            canvas.picture(icon("puzzle", canvas.px(52), canvas.palette.gold), picture.center)
        rating = progress.ratings.get(variant.name)
        figure = str(round(rating.mean)) if rating else "–"
        picture = _draw_card(canvas, next(boxes), say.RATING(), figure, say.ABOUT_RATING())
        canvas.picture(icon("trophy", canvas.px(52), canvas.palette.gold), picture.center)

        self._draw_rival(canvas, next(boxes))

    def _draw_rival(self, canvas: Canvas, box: Rect) -> None:
        """The person whom this one has played most, in any mode."""
        tallies = [
            (each, self.progress.records.get((AGAINST_PEOPLE, each.id)))
            for each in self.app.settings.profiles
        ]
        played = [(each, record) for each, record in tallies if record]
        if played:
            rival, record = max(played, key=lambda pair: sum(pair[1][:3]))
            name = names_text.person_name(rival)
            picture = _draw_card(canvas, box, name, _counts(record), say.IN_ALL_GAMES())
            draw_portrait(canvas, picture, rival.picture)

    def _draw_record(
        self, canvas: Canvas, box: Rect, character: str, level: str, stars: Star | None
    ) -> None:
        record = self.progress.record_against(self._variant, level)
        name = names_text.level_name(level) if stars is None else CHARACTERS[character].name()
        lines = (
            ("", say.NOT_PLAYED()) if record == Record() else (_counts(record), _streaks(record))
        )
        picture = _draw_card(canvas, box, name, *lines)
        if stars is not None:
            draw_stars(canvas, canvas.cut(picture, "bottom", 22, 0), stars)
        draw_portrait(canvas, picture, character)


def _counts(record: Record) -> str:
    return f"{record.wins} – {record.draws} – {record.losses}"


def _streaks(record: Record) -> str:
    return say.STREAKS(streak=record.streak, best=record.best_streak)


def _draw_card(canvas: Canvas, box: Rect, name: str, figure: str, note: str) -> Rect:
    """Gives the room for its picture."""
    canvas.panel(box)
    inside = canvas.middle(box, box.width / canvas.unit - 16, 96)
    picture = canvas.cut(inside, "left", 74, 8)
    top, middle, bottom = canvas.rows(inside, 3, 0)
    canvas.text(name, top, weight="Bold", align="left")
    canvas.text(figure, middle, 26, weight="Black", align="left")
    canvas.text(note, bottom, theme.SMALL, canvas.palette.muted, align="left")
    return picture


_PAGE = 9


class PastGamesScreen(Page):
    def __init__(self, app: App, route: routes.PastGames) -> None:
        super().__init__(app)
        self.title = say.PAST_GAMES()
        self._page_starts: list[int | None] = [None]
        self._load()

    def _load(self) -> None:
        games = self.app.store.archive.games(_PAGE + 1, self._page_starts[-1])
        self.games, self._has_older = games[:_PAGE], len(games) > _PAGE

    def _turn_page(self, step: int) -> None:
        if step > 0 and self._has_older:
            self._page_starts.append(self.games[-1].number)
        elif step < 0 and len(self._page_starts) > 1:
            self._page_starts.pop()
        self._load()

    def _paint(self, game: PastGame, canvas: Canvas, box: Rect) -> None:
        inside, muted = canvas.inset(box, 16, 6), canvas.palette.muted
        if not (series := game.series):
            canvas.text(say.UNREADABLE(), inside, 21, muted)
            return
        match, called = series.match, names_text.titles(series, self.app.settings.everybody)
        cells = [
            (say.VERSUS(first=called[0], second=called[1]), None),
            (names_text.result(match, self.app.names(series)), None),
            (say.WITH_HELP() * series.had_help, canvas.palette.warning),
            (say.when(game.time), muted),
            (names_text.variant_name(match.variant), muted),
            (say.MOVES(len(match.moves)), muted),
        ]
        rows = canvas.rows(inside, 2, 0) if canvas.upright else canvas.columns(inside, 2, 0)
        scale = rows[0].width / canvas.unit / 100
        boxes = [
            canvas.cut(row, "left", share * scale - 6, 6) for row in rows for share in (38, 40, 22)
        ]
        for (text, colour), cell in zip(cells, boxes, strict=True):
            canvas.text(text, cell, 21, colour, "Medium" if colour else "Bold", "left")

    def _open(self, game: PastGame) -> None:
        if not (series := game.series):
            return
        review = self.opener(routes.Review(series))
        if series.match.outcome:
            review()
            return
        # If it has been taken up already, the moves made since must not be lost.
        held = self.app.store.current
        latest = held if held and held.id == series.id else series
        answers = [
            routes.Answer(
                "play-on", coach_text.PLAY_ON(), partial(self.go.from_home, routes.Game(latest))
            ),
        ]
        if series.match.moves[series.match.opening_stones :]:
            answers.append(routes.Answer("review", game_text.REVIEW(), review))
        self.go.open(routes.Question(say.NOT_OVER(), say.ABOUT_PLAYING_ON(), answers))

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        self.aside, self._body = say.CHOOSE_ONE() if self.games else "", body
        paste, newer, older = canvas.columns(canvas.cut(body, "bottom", 58, 18), 3)
        rows = [
            Card(
                f"game-{number}",
                box,
                partial(self._open, game),
                "",
                paint=partial(self._paint, game),
            )
            for number, (game, box) in enumerate(
                zip(self.games, canvas.rows(body, _PAGE), strict=False)
            )
        ]
        return [
            *rows,
            Button("paste", paste, lambda: paste_and_offer(self.app), say.PASTE_A_GAME()),
            Button(
                "newer",
                newer,
                lambda: self._turn_page(-1),
                say.NEWER(),
                enabled=len(self._page_starts) > 1,
            ),
            Button(
                "older", older, lambda: self._turn_page(1), say.OLDER(), enabled=self._has_older
            ),
        ]

    def respond(self, given: Input) -> bool:
        if isinstance(given, Scroll):
            self._turn_page(-given.steps)
        elif given is Action.PASTE:
            paste_and_offer(self.app)
        else:
            return super().respond(given)
        return True

    def draw_contents(self, canvas: Canvas) -> None:
        if not self.games:
            canvas.panel(self._body)
            text = say.NONE_YET()
            canvas.paragraph(text, self._body, theme.BODY, canvas.palette.muted, "centre")
