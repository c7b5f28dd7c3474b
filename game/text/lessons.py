"""The lessons' words. Whatever they assert is a claim of the step in `coach/lessons.py`."""

from typing import NamedTuple

from ..coach.steps import Lesson
from .phrases import Phrase


class _Words(NamedTuple):
    title: Phrase
    summary: Phrase
    steps: tuple[tuple[Phrase, Phrase], ...]
    """What is asked, and what is said once it is done."""


_LESSONS = {
    "rules": _Words(
        Phrase("Four in a row"),
        Phrase("Drop discs and line up four of your own."),
        (
            (
                Phrase("You are Yellow. Pick any column and drop a disc into it."),
                Phrase("It falls to the lowest free cell. You and Red take turns like this."),
            ),
            (
                Phrase(
                    "Four of your discs in a line win the game. You have three in a row: add the "
                    "fourth!"
                ),
                Phrase("Four in a row. You win!"),
            ),
            (
                Phrase("A line can go straight up, too. Finish your tower."),
                Phrase("Four high. That wins as well!"),
            ),
            (
                Phrase("A line can also climb like stairs. Add the top step."),
                Phrase("A diagonal! These are the easiest to miss, so look for them often."),
            ),
            (
                Phrase("No help this time. Find the move that makes a four."),
                Phrase("You filled the gap. The last disc can go anywhere in the line."),
            ),
        ),
    ),
    "centre": _Words(
        Phrase("The middle"),
        Phrase("Why the middle column is the best one."),
        (
            (
                Phrase("Some cells are better than others. Drop your disc in the middle column."),
                Phrase("Seven different fours go through this cell! A corner has only three."),
            ),
            (
                Phrase(
                    "Red took a corner, which is in only these three fours. Take the best cell "
                    "you can reach."
                ),
                Phrase("Seven fours against three. You have more ways to win than Red."),
            ),
            (
                Phrase("The very middle of the board is better still. Climb up to it."),
                Phrase("This cell is in 13 fours, going every way. Here are just a few of them."),
            ),
            (
                Phrase("The middle column is full. Which columns are the next best?"),
                Phrase(
                    "Yes, right next to the middle. The further out you go, the fewer fours there "
                    "are."
                ),
            ),
            (
                Phrase("Your turn, with no help. Take the cell that is in the most fours."),
                Phrase(
                    "Another cell with 13 fours. When you have nothing urgent to do, think of "
                    "the middle."
                ),
            ),
        ),
    ),
    "blocking": _Words(
        Phrase("Blocking"),
        Phrase("Spot Red's three and get in the way."),
        (
            (
                Phrase(
                    "Red needs just one more disc for a four: that is a threat, and the small "
                    "disc marks it. Put your disc there first!"
                ),
                Phrase("Blocked! That tower can never be four now."),
            ),
            (
                Phrase("Red has three in a row along the bottom. Block it."),
                Phrase("Good. Before every move, ask: where could Red make a four?"),
            ),
            (
                Phrase("A threat can hide in a gap. Where would Red make a four?"),
                Phrase("You found the gap. Three discs need not touch to be a danger."),
            ),
            (
                Phrase("Red has a threat, but so do you, and it is your turn. What is best?"),
                Phrase("You win! If you can make a four, there is no need to block."),
            ),
            (
                Phrase("No help now. Red has a threat somewhere: find it and block it."),
                Phrase("It was a diagonal. Check across, up and both slopes, every time."),
            ),
        ),
    ),
    "three": _Words(
        Phrase("The open three"),
        Phrase("Three in a row with both ends free."),
        (
            (
                Phrase("Make three in a row with a free cell at each end."),
                Phrase(
                    "That is an open three. Red can block only one end, and you win at the other."
                ),
            ),
            (
                Phrase("Now make an open three by yourself, and then finish your four."),
                Phrase("Red blocked one end, and you took the other."),
            ),
            (
                Phrase(
                    "Red has two in a row, with room on both sides. Get right next to them before "
                    "they become an open three!"
                ),
                Phrase("Just in time. Stop an open three while it is still a two."),
            ),
            (
                Phrase(
                    "Red's two have a gap between them, and filling it would make an open three. "
                    "Spoil it!"
                ),
                Phrase("Good. The gap or either end will do."),
            ),
            (
                Phrase("No help now. Red is planning something, so stop it!"),
                Phrase(
                    "You saw it! An open three can be on any row, if both its ends can be played."
                ),
            ),
        ),
    ),
    "double": _Words(
        Phrase("Double threats"),
        Phrase("Make two threats, so one block is not enough."),
        (
            (
                Phrase("Two of your lines cross at the ringed cell. Play there."),
                Phrase("Two threats at once! Red can block only one of them."),
            ),
            (
                Phrase("Find the one move that helps both of these lines. Then finish your four."),
                Phrase("Red could not be in two places at once."),
            ),
            (
                Phrase(
                    "Now Red has two lines that cross. Spoil one before Red makes a double threat."
                ),
                Phrase("Well spotted. Once a double threat is made, it is too late to block."),
            ),
            (
                Phrase("No help now. Make two threats with one disc, and win."),
                Phrase("A double threat! Look for cells where two of your lines meet."),
            ),
        ),
    ),
    "seven": _Words(
        Phrase("The 7 shape"),
        Phrase("Stack two threats, one on top of the other."),
        (
            (
                Phrase("Play on the ringed cell. Your five discs will look like the number 7."),
                Phrase("The 7 makes two threats in column 5, one right on top of the other."),
            ),
            (
                Phrase(
                    "Now fill column 5 up to your threats. When Red blocks the lower one, play on "
                    "top."
                ),
                Phrase("Red's block was the step you needed. Stacked threats are that strong."),
            ),
            (
                Phrase("This time column 5 is ready. Finish the 7, and then win."),
                Phrase("Red had to block, and that lifted you up to your second four."),
            ),
            (
                Phrase("No help now, but a 7 can face the other way too. Win in two moves."),
                Phrase("A backwards 7! Any two threats stacked like this work the same way."),
            ),
        ),
    ),
    "under": _Words(
        Phrase("Do not play under"),
        Phrase("Never give Red a step up to a four."),
        (
            (
                Phrase(
                    "Your threat was too high to reach, but Red has just played under it. Take it!"
                ),
                Phrase(
                    "Red gave you the step you needed. Now make sure that you never do the same."
                ),
            ),
            (
                Phrase(
                    "Red has two threats that are too high to reach. Play anywhere that is not "
                    "right under one."
                ),
                Phrase("Safe. Red cannot use those threats until someone plays under them."),
            ),
            (
                Phrase(
                    "Now the threats are yours, and if you play under one, Red will block it. "
                    "Keep them both!"
                ),
                Phrase("Good. Your threats stay alive, and Red has two columns to keep out of."),
            ),
            (
                Phrase(
                    "Three in a row along the bottom looks tempting, but what would Red get on "
                    "top? Make a safe move."
                ),
                Phrase("Well done. Before you drop a disc, look at the cell above it."),
            ),
            (
                Phrase("No help now. Three columns are left, and only one is safe."),
                Phrase(
                    "That is the one. In either of the others, Red would have won on top of your "
                    "disc."
                ),
            ),
        ),
    ),
    "parity": _Words(
        Phrase("Odd and even threats"),
        Phrase("Put your threat on the row that will be yours."),
        (
            (
                Phrase(
                    "Small discs mark threats. You started, so you get the ringed cells, on rows "
                    "1, 3 and 5 counting from the bottom: play it out!"
                ),
                Phrase("Row 3 was yours. Whoever starts wants threats on the odd rows: 3 and 5."),
            ),
            (
                Phrase(
                    "This time Red started, so you get the ringed cells, on rows 2, 4 and 6 "
                    "counting from the bottom. Play it out!"
                ),
                Phrase(
                    "Row 4 was yours. Whoever goes second wants threats on the even rows: 2, 4 "
                    "and 6."
                ),
            ),
            (
                Phrase(
                    "You started. Add a third disc to one of these lines, so that the cell still "
                    "missing is on an odd row, counting from the bottom."
                ),
                Phrase(
                    "Your threat is on row 3, where it can wait while the board fills. No other "
                    "move wins!"
                ),
            ),
            (
                Phrase(
                    "Red started. Add a third disc to one of these lines, so that the cell still "
                    "missing is on an even row, counting from the bottom."
                ),
                Phrase(
                    "Your threat is on row 4, just where the second player wants it. No other "
                    "move wins!"
                ),
            ),
            (
                Phrase(
                    "No help now. You started this game, so make the kind of threat that suits you."
                ),
                Phrase("An odd threat, on row 3. That was the only move that wins."),
            ),
        ),
    ),
    "zugzwang": _Words(
        Phrase("Zugzwang"),
        Phrase("Win by leaving Red no safe move."),
        (
            (
                Phrase(
                    "Nobody may skip a turn. Take the last safe cell, and see what Red has to do."
                ),
                Phrase(
                    "Red had to play under your threat. Having to make a bad move is called "
                    "zugzwang."
                ),
            ),
            (
                Phrase(
                    "Red started, and has just played in column 6. Answer right on top of that "
                    "disc."
                ),
                Phrase(
                    "This is the follow-up. Do it every turn, and all the even rows are yours, "
                    "with this four in them."
                ),
            ),
            (
                Phrase(
                    "Your threat is on row 4, counting from the bottom. Keep answering on top of "
                    "Red's disc until you get it."
                ),
                Phrase("Red ran out of other moves. All you had to do was follow."),
            ),
            (
                Phrase("No help now. Red has just played in column 1: be patient, and win."),
                Phrase("You let the board fill up, and your four came to you."),
            ),
        ),
    ),
    "opening": _Words(
        Phrase("How to open"),
        Phrase("Good first moves, going first or second."),
        (
            (
                Phrase(
                    "You go first, and only one move can force a win. You know where the best "
                    "cells are!"
                ),
                Phrase("The middle! From here, a player who makes no mistake always wins."),
            ),
            (
                Phrase("Now Red has started in the middle. Do not let Red have that whole column."),
                Phrase(
                    "That is the toughest answer. It holds out longest, and gives Red time to slip."
                ),
            ),
            (
                Phrase(
                    "You started in the middle, and Red has wandered off to the edge. Take more "
                    "of the best column."
                ),
                Phrase("That is the quickest way to win. Discs at the edge do very little."),
            ),
            (
                Phrase("The middle is good, but look at Red's discs first! Is there a trap?"),
                Phrase(
                    "Yes, an open three was coming. Stopping a trap comes before taking the middle."
                ),
            ),
            (
                Phrase("No help now. You started, and only one move keeps your win."),
                Phrase(
                    "The middle again. Take the middle, watch for traps, and then build your "
                    "threats."
                ),
            ),
        ),
    ),
    "points": _Words(
        Phrase("Until full"),
        Phrase("Score every four until the board is full."),
        (
            (
                Phrase(
                    "In Until full, a four does not end the game: it scores a point. Score one now!"
                ),
                Phrase(
                    "One point to you. Play goes on until the board is full, and the most points "
                    "win."
                ),
            ),
            (
                Phrase("You have one four already. Make that line longer."),
                Phrase("Five in a row holds two fours, so it is worth two points."),
            ),
            (
                Phrase("One disc can make several fours at once. Find the cell."),
                Phrase("Six in a row: three points with one disc!"),
            ),
            (
                Phrase(
                    "Red could score in two places, and you can block only one. Block the one "
                    "that is worth more."
                ),
                Phrase("You stopped two points. The tower is worth only one."),
            ),
            (
                Phrase("Now you can score in two places. Take the one that is worth more."),
                Phrase("Two points instead of one. Count before you drop."),
            ),
            (
                Phrase(
                    "No help now. The board is nearly full: play to the end, and win on points."
                ),
                Phrase("You win! A cell that scores for you and blocks Red counts twice."),
            ),
        ),
    ),
    "popout": _Words(
        Phrase("Pop Out"),
        Phrase("Pop a disc out, and the column slides down."),
        (
            (
                Phrase(
                    "In Pop Out you may pop your own disc out of the bottom row, instead of "
                    "dropping one. Pop the ringed disc!"
                ),
                Phrase("The column slid down, right into four in a row. You win!"),
            ),
            (
                Phrase(
                    "Red has two threats, and a disc can block only one. Break Red's line with a "
                    "pop."
                ),
                Phrase("Red's disc slid out of the line. One pop stopped both threats."),
            ),
            (
                Phrase(
                    "Only one of the ringed pops saves you. The other slides Red's discs into a "
                    "four!"
                ),
                Phrase("Safe. Before you pop, look at where Red's discs will land."),
            ),
            (
                Phrase("No help now. Find the move that wins."),
                Phrase(
                    "That pop made a four for each side. When that happens, whoever popped wins!"
                ),
            ),
        ),
    ),
    "shapes": _Words(
        Phrase("Threes and fours"),
        Phrase("The shapes that win, and how to block them."),
        (
            (
                Phrase("You are Black, and you have a four: one more stone makes five. Play it!"),
                Phrase("Five in a row wins. So a four must be blocked at once."),
            ),
            (
                Phrase(
                    "Add a third stone to this row, with room at both ends. It may leave one gap."
                ),
                Phrase("That is an open three. Left alone, it becomes an open four."),
            ),
            (
                Phrase(
                    "White did not block your open three. Make an open four: four in a row with "
                    "both ends free."
                ),
                Phrase("White can block only one end, and you make five at the other."),
            ),
            (
                Phrase("Now you are White. Block Black's open three, right next to it."),
                Phrase("Black can still make a four, but not an open one."),
            ),
            (
                Phrase("No help now. Black has an open three with a gap in it: block it."),
                Phrase("The gap and both ends all stop the open four."),
            ),
        ),
    ),
    "fourthree": _Words(
        Phrase("Four-three"),
        Phrase("Two threats with one stone."),
        (
            (
                Phrase(
                    "One stone can make a four and an open three at once. Play where these lines "
                    "cross."
                ),
                Phrase(
                    "That is a four-three. White must block the four, and then your three becomes "
                    "an open four."
                ),
            ),
            (
                Phrase("Make the four-three, and play on until you have five."),
                Phrase("White never had a free move to block the three."),
            ),
            (
                Phrase("Now you are White. Take the point where Black would make a four-three."),
                Phrase(
                    "That four-three is gone. Watch for a blocked three and a two that point at "
                    "the same place."
                ),
            ),
            (
                Phrase("No help now. Find the four-three, and win."),
                Phrase("You win! A four or a three with a gap works just as well."),
            ),
        ),
    ),
    "fours": _Words(
        Phrase("Winning by fours"),
        Phrase("Four after four, with no time to defend."),
        (
            (
                Phrase(
                    "White has blocked one end of the ringed three. Make a four with it anyway."
                ),
                Phrase("White has just one answer, and then it is your move again."),
            ),
            (
                Phrase(
                    "The four at K8 also adds a stone to the diagonal. Play it, then the "
                    "four-three at H11, and win."
                ),
                Phrase(
                    "That is a win by continuous fours, or VCF. Every one of White's moves was "
                    "forced."
                ),
            ),
            (
                Phrase("No help now. Win with one four after another."),
                Phrase(
                    "You win! Read the fours to the end before you start, since each block adds "
                    "an enemy stone."
                ),
            ),
        ),
    ),
    "threats": _Words(
        Phrase("Winning by threats"),
        Phrase("Open threes force an answer too."),
        (
            (
                Phrase("An open three must be blocked too. Make two of them with one stone."),
                Phrase(
                    "That is a double three. White can block only one, and the other becomes an "
                    "open four."
                ),
            ),
            (
                Phrase(
                    "Begin with an open three at the ringed point. Then threaten with every "
                    "move, until you have five."
                ),
                Phrase(
                    "That is a win by continuous threats, or VCT. A three has several blocks, so "
                    "the win must work against each."
                ),
            ),
            (
                Phrase("No help now. Win with threes and fours."),
                Phrase(
                    "You win! Before you play a three, check that your opponent has no win by "
                    "fours."
                ),
            ),
        ),
    ),
    "forbidden": _Words(
        Phrase("Forbidden points"),
        Phrase("Renju's rule, and how White uses it."),
        (
            (
                Phrase(
                    "In Renju, Black may not make a double three, so J8 is crossed out. Make a "
                    "single open three instead."
                ),
                Phrase(
                    "That is allowed. A double four is forbidden too, and so is an overline of "
                    "six or more."
                ),
            ),
            (
                Phrase("Black may still make a four-three. Find it."),
                Phrase(
                    "The four-three is Black's way to win in Renju. White has no forbidden points."
                ),
            ),
            (
                Phrase(
                    "You are White, and the ringed point is forbidden for Black. Make a four that "
                    "can be blocked only there, and win."
                ),
                Phrase("The block would have made a double three, so Black could not play it."),
            ),
            (
                Phrase("No help now. Find the point that Black may not play, and win there."),
                Phrase("You win! The block would have given Black six in a row."),
            ),
        ),
    ),
}


def title(lesson: Lesson) -> str:
    return _LESSONS[lesson.id].title()


def summary(lesson: Lesson) -> str:
    return _LESSONS[lesson.id].summary()


def prompt(lesson: Lesson, n: int) -> str:
    """`n` counts the steps from 0."""
    return _LESSONS[lesson.id].steps[n][0]()


def success(lesson: Lesson, n: int) -> str:
    return _LESSONS[lesson.id].steps[n][1]()
