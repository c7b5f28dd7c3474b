"""The opponents: their names, how they play, and their few remarks."""

from typing import NamedTuple

from ..players.ladder import opponent_of
from ..players.player import Seat
from ..rules.position import Side
from ..session.match import Match
from ..session.moods import Mood, mood_of
from ..variants.variant import Variant
from .phrases import Phrase


class Character(NamedTuple):
    name: Phrase
    style: Phrase
    greeting: Phrase
    pleased: Phrase
    worried: Phrase
    after_winning: Phrase
    after_losing: Phrase


CHARACTERS = {
    "pip": Character(
        Phrase("Pip"),
        Phrase("Just hatched, and misses lots of lines."),
        Phrase("Cheep! Will you play with me?"),
        Phrase("Ooh! Did I do that?"),
        Phrase("Eep!"),
        Phrase("I won? Again, again!"),
        Phrase("You lined them up! So pretty!"),
    ),
    "biscuit": Character(
        Phrase("Biscuit"),
        Phrase("Chases its own line, and forgets to watch yours."),
        Phrase("Woof! Discs! I love discs!"),
        Phrase("My tail is wagging!"),
        Phrase("Wait, where did that come from?"),
        Phrase("Good game! Throw me another!"),
        Phrase("You are so good at this!"),
    ),
    "bramble": Character(
        Phrase("Bramble"),
        Phrase("Watches the rows and stacks, but overlooks diagonals."),
        Phrase("I like my lines nice and straight."),
        Phrase("All neat and tidy."),
        Phrase("That gives me the prickles."),
        Phrase("That was close. One more?"),
        Phrase("Well spotted! I never saw it."),
    ),
    "clover": Character(
        Phrase("Clover"),
        Phrase("Finishes its line and blocks yours, but hops into traps."),
        Phrase("Hop to it!"),
        Phrase("Lucky me!"),
        Phrase("Oh, my whiskers!"),
        Phrase("A lucky hop. Try again?"),
        Phrase("You outran me fair and square!"),
    ),
    "waddle": Character(
        Phrase("Waddle"),
        Phrase("Builds good lines, but waddles into traps."),
        Phrase("Keep cool, and let us begin."),
        Phrase("Smooth sliding."),
        Phrase("I am on thin ice here."),
        Phrase("A fine match. Shall we go again?"),
        Phrase("Splendid! I tip my flipper."),
    ),
    "puddle": Character(
        Phrase("Puddle"),
        Phrase("Thinks about your next move, but sometimes forgets."),
        Phrase("Ribbit. Jump in!"),
        Phrase("Splish, splash!"),
        Phrase("Gulp."),
        Phrase("That was fun. Another leap?"),
        Phrase("You jumped right over me!"),
    ),
    "maple": Character(
        Phrase("Maple"),
        Phrase("Looks four moves ahead. A fair fight."),
        Phrase("Sit down, friend. No hurry."),
        Phrase("Sweet as honey."),
        Phrase("Hmm. That is a sticky one."),
        Phrase("You made me work for that."),
        Phrase("Well played! Have a bear hug."),
    ),
    "ember": Character(
        Phrase("Ember"),
        Phrase("Quick and sly: looks six moves ahead."),
        Phrase("Let us see who is craftier."),
        Phrase("All part of the plan."),
        Phrase("Now that is cunning."),
        Phrase("You nearly had me. Again?"),
        Phrase("Outfoxed! I did enjoy that."),
    ),
    "inky": Character(
        Phrase("Inky"),
        Phrase("An arm in every column, and nine moves ahead."),
        Phrase("Eight arms. This will be easy."),
        Phrase("Everything is going swimmingly."),
        Phrase("I am in a tangle."),
        Phrase("A deep game. Dive in again?"),
        Phrase("Eight rounds of applause!"),
    ),
    "sage": Character(
        Phrase("Sage"),
        Phrase("Looks far ahead, and punishes slips."),
        Phrase("Good evening. Take your time."),
        Phrase("Just as I foresaw."),
        Phrase("Whoo. I did not expect that."),
        Phrase("There is a lesson in every game."),
        Phrase("Wisely played. I learned something."),
    ),
    "cinder": Character(
        Phrase("Cinder"),
        Phrase("Plays part of each game perfectly, but can slip in the rest."),
        Phrase("Few climb this high. Welcome."),
        Phrase("Things are warming up."),
        Phrase("Is it hot in here?"),
        Phrase("Bravely fought. Come back soon."),
        Phrase("Magnificent! The treasure is yours."),
    ),
    "orbit": Character(
        Phrase("Orbit"),
        Phrase("Never makes a mistake."),
        Phrase("I have counted every game. Hello!"),
        Phrase("All systems glowing."),
        Phrase("My sums say: uh-oh."),
        Phrase("Thank you. That was a good one."),
        Phrase("Flawless. You have my respect."),
    ),
    "cog": Character(
        Phrase("Cog"),
        Phrase("A search of your own design."),
        Phrase("Wound up and ready."),
        Phrase("Tick, tock, tick!"),
        Phrase("Something is rattling."),
        Phrase("You built me well."),
        Phrase("Back to the workshop!"),
    ),
}
_ON_STONES = {
    "biscuit": CHARACTERS["biscuit"]._replace(greeting=Phrase("Woof! Stones! I love stones!")),
    "bramble": CHARACTERS["bramble"]._replace(
        style=Phrase("Watches the straight lines, but overlooks diagonals.")
    ),
    "maple": CHARACTERS["maple"]._replace(style=Phrase("Looks a few moves ahead. A fair fight.")),
    "ember": CHARACTERS["ember"]._replace(style=Phrase("Quick and sly, and fond of a trap.")),
    "inky": CHARACTERS["inky"]._replace(style=Phrase("An arm on every line, and a long view.")),
    "orbit": CHARACTERS["orbit"]._replace(
        style=Phrase("Searches hardest of all, but can be beaten."),
        greeting=Phrase("Too many games to count. Hello!"),
        after_losing=Phrase("Beautifully played. You have my respect."),
    ),
}
CUSTOM_CHARACTER = "cog"
_BLOCKED_YOU, _YOU_BLOCKED = Phrase("Not so fast!"), Phrase("Oh! Good block.")
AFTER_A_DRAW = Phrase("Neck and neck! Once more?")


def character_in(name: str, variant: Variant) -> Character:
    """Each claims only what is true of it in this game."""
    character = CHARACTERS[name]
    if not variant.rules.gravity and name in _ON_STONES:
        return _ON_STONES[name]
    if name == "cinder" and not variant.is_standard:
        return character._replace(style=Phrase("Looks very far ahead, and seldom slips."))
    if name == "orbit" and not variant.is_solved:
        return character._replace(
            style=Phrase("Proves what it can, and searches hard for the rest."),
            greeting=Phrase("Too many games to count. Hello!"),
        )
    return character


def character_of(seat: Seat, variant: Variant) -> str:
    """For a computer's seat."""
    opponent = opponent_of(seat, variant)
    return opponent.character if opponent else CUSTOM_CHARACTER


def remark(match: Match, side: Side, *, has_begun: bool) -> str:
    """What the computer on that side says now, if anything."""
    character, mood = (
        character_in(character_of(match.seats[side], match.variant), match.variant),
        mood_of(match, side),
    )
    if match.outcome:
        endings = (AFTER_A_DRAW, character.after_winning, character.after_losing)
        return endings[match.outcome.score_for(side)]()
    if mood in (Mood.PLEASED, Mood.WORRIED):
        return character.pleased() if mood is Mood.PLEASED else character.worried()
    if match.moves and (before := match.positions[-2]).lines_made_by(
        match.position.turn, match.moves[-1]
    ):
        return _BLOCKED_YOU() if before.turn is side else _YOU_BLOCKED()
    return "" if has_begun else character.greeting()
