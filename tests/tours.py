"""Walks through the window that stop wherever there are new words. Each stop yields its name."""

from unittest import mock

import pygame
from support import DRAWN, HUMANS, LAST_DISC_WINS, ROOT

from fourfall.coach.lessons import LESSONS
from fourfall.coach.puzzles import Theme, puzzles_in
from fourfall.dev.bench.driver import EVERY_SCREEN
from fourfall.players.ladder import ladder
from fourfall.players.levels import EASY, MEDIUM
from fourfall.players.perfect import PERFECT
from fourfall.players.player import HUMAN
from fourfall.rules.rules import Rules
from fourfall.session.match import Match, Opening
from fourfall.session.room import Offer
from fourfall.text.characters import CHARACTERS
from fourfall.ui import routes
from fourfall.ui.screens.shelf import SHELF
from fourfall.variants.modes import CLASSIC, variant_named

_LONGEST_NAME = "points 12x10 connect 6"
_MORE_SCREENS = (
    ("friends", "options"),
    ("play", "menu", "share", "picture"),
    ("lab", "custom"),
    ("lab", "study", "play-on"),
    ("lab", "tree", "step"),
    ("players", "new", "remove"),
)


def screens(player):
    for route in (*EVERY_SCREEN, *_MORE_SCREENS):
        player.app.navigator.reset()
        player.click(*route)
        player.settle()
        yield "-".join(route) or "home"
    player.app.navigator.reset()
    player.press("escape")
    yield "quit"


def opponents(player):
    for mode in (*map(str, SHELF), _LONGEST_NAME, "popout 4x10 connect 3", "five standard 20x20"):
        player.app.settings.mode, variant = mode, variant_named(mode)
        player.app.navigator.reset()
        player.click("game")
        yield f"shelf-{mode}"
        player.click("back", "ladder")
        yield f"ladder-{mode}"
        for opponent in ladder(variant) if variant is CLASSIC else ladder(variant)[-2:]:
            player.click(opponent.character)
            player.wait_until(lambda: player.screen._goals)
            yield f"{opponent.character}-{mode}"
        player.app.navigator.from_home(routes.Help(variant))
        yield f"help-{mode}"
        player.press("escape")
        yield f"home-{mode}"
        player.click("players", "records")
        yield f"records-{mode}"
        player.app.navigator.from_home(routes.Study(Match.written(variant, "-", HUMANS)))
        yield f"study-{mode}"
        player.click("edit")
        yield f"editor-{mode}"


def lessons(player):
    """Each step's task, its hint, a wrong move, and its praise."""
    for number, lesson in enumerate(LESSONS):
        player.app.navigator.from_home(routes.Lesson(number))
        screen = player.screen
        for step in range(len(lesson.steps)):
            yield f"{lesson.id}-{step}"
            player.wait_until(lambda: player.screen.right)
            screen.show_hint()
            yield f"{lesson.id}-{step}-hint"
            if wrong := set(screen.position.legal_moves()) - set(screen.right):
                player.click_move(min(wrong))
                yield f"{lesson.id}-{step}-wrong"
            screen.finished()
            yield f"{lesson.id}-{step}-done"
            screen.onward()[0]()


def remarks(player):
    player.sit(seats=(HUMAN, EASY))
    for character in CHARACTERS.values():
        for phrase in character[character._fields.index("greeting") :]:
            with mock.patch("fourfall.text.characters.remark", return_value=phrase()):
                yield phrase.english


def _slides(player, name):
    player.settle()
    coach = player.screen.coach
    for index in range(len(coach.talk.slides)):
        coach.turn_to(index)
        yield f"{name}-{index}"


def puzzles(player):
    for theme in Theme:
        player.app.navigator.from_home(routes.Puzzle("", puzzles_in(theme)))
        yield f"puzzle-{theme}"
        player.wait_until(lambda: player.screen.right)
        player.press("h")
        yield from _slides(player, f"puzzle-{theme}-hint")
    longest = max(map(puzzles_in, Theme), key=len)
    player.app.navigator.from_home(routes.Puzzle("", longest, len(longest) - 1))
    yield "last-puzzle"


def games(player):
    player.sit("55466554422442623", seats=(MEDIUM, HUMAN))
    player.press("a")
    player.settle()
    yield "analysis"
    player.press("h")
    yield from _slides(player, "hint")
    player.click("why-not")
    yield "why-not"
    for button in ("restart", "back"):
        player.click(button)
        yield button
        player.press("escape")
    player.app.navigator.reset()
    yield "continue"
    player.sit("121212", seats=(HUMAN, EASY))
    player.press("1")
    player.settle()
    yield "won"
    player.sit("12121", seats=(MEDIUM, HUMAN))
    player.press("7")
    player.wait_until(lambda: player.screen.ending, step=1)
    player.settle()
    yield "lost"
    player.click("review")
    player.settle()
    while player.screen.played:
        yield f"review-{player.screen.played}"
        player.click("previous")
        player.settle()
    yield "review"
    player.sit("4455613", seats=(ladder(CLASSIC)[2].seat, HUMAN))
    player.click("why")
    yield "see-why"
    player.sit(LAST_DISC_WINS[:-1], Rules.POINTS)
    player.press("a")
    player.settle()
    yield "points"
    player.press(LAST_DISC_WINS[-1])
    player.settle()
    yield "points-won"
    player.sit(DRAWN[:-1])
    player.press(DRAWN[-1])
    player.settle()
    yield "drawn"
    player.app.navigator.from_home(routes.PastGames())
    yield "past-games"
    player.click("back", "players", "records")
    yield "records"
    player.app.navigator.reset()
    player.paste("4453")
    yield "pasted"
    player.app.navigator.reset()
    player.post(pygame.DROPFILE, file=str(ROOT / "docs/examples/centre.py"))
    player.tick()
    yield "own-code"
    player.sit("44", seats=(PERFECT, HUMAN))
    player.wait_until(lambda: player.screen.host.humans_turn, step=1)
    player.press("t")
    player.settle()
    yield "exact-tree"


def other_boards(player):
    player.sit("44", Rules.POPOUT, (HUMAN, PERFECT))
    yield "pop-by-keys"
    player.click_at((0, 0))
    yield "pop-by-mouse"
    for mode, moves in (("popout", "4435"), (_LONGEST_NAME, "6,7"), ("classic 4x4", "22")):
        player.sit(moves, mode)
        yield f"game-{mode}"
        player.press("a")
        player.wait_until(lambda: player.screen.marks.analysis.values)
        yield f"analysis-{mode}"
    for moves in (DRAWN, f"{DRAWN} draw", "1,2,p1,p2,1,2,p1,p2", "4,1,7,2,7,3,6,4,p4"):
        player.sit(moves, Rules.POPOUT)
        yield f"pop-{moves}"
    player.sit("1", _LONGEST_NAME).host.play(1)
    player.app.store.put_away()
    player.app.store.flush()
    player.app.navigator.from_home(routes.PastGames())
    yield "past-games"


def five(player):
    player.app.settings.mode = "five standard 20x20"
    for opening in Opening:
        player.app.settings.opening = opening.value
        player.app.navigator.reset()
        yield f"home-{opening}"
        player.click("ladder")
        yield f"ladder-{opening}"
        player.click("game")
        yield f"shelf-{opening}"
    player.app.navigator.reset()
    player.click("friends", "start")
    for step in (0, 50, 100, "add-two", 150, 200, "white"):
        yield f"swap2-{step}"
        player.screen.host.play(step)
    player.click("menu")
    yield "menu"
    player.app.store.put_away()
    player.app.store.flush()
    player.app.navigator.from_home(routes.PastGames())
    yield "past-games"


def remote(player):
    player.click("friends", "invite")
    game = player.app.navigator.screens[-2]
    game.gateway.addresses.append("192.168.178.200")
    yield "invite"
    player.tick(60)
    yield "nobody-came"
    game.host.name_guest(1, "Maximiliane")
    yield "away"
    player.click("remove")
    yield "remove"
    player.click("cancel", "back")
    for move in (3, 3, 3):
        game.host.play(move)
        yield f"turn-{game.host.ply}"
    for seat in (0, 1):
        game.room.propose(seat, Offer.UNDO)
        yield f"undo-{seat}"
        game.room.decline(1 - seat)
        yield f"refused-{seat}"
    player.click("resign")
    yield "resign"
    player.click("resign")
    player.settle()
    yield "resigned"
    game.room.propose(1, Offer.REMATCH)
    yield "rematch"


TOURS = (screens, opponents, remarks, lessons, puzzles, games, other_boards, five, remote)
