"""The game screen."""

from game.text.phrases import Phrase, Plural

UNDO, REDO, RESTART = Phrase("Undo"), Phrase("Redo"), Phrase("Restart")
HELP, HINT, ANALYSIS = Phrase("Help"), Phrase("Hint"), Phrase("Analysis")
REPLAY, REVIEW, SHOW_TREE = Phrase("Replay"), Phrase("Review"), Phrase("Show tree")
REMATCH, HOME = Phrase("Rematch"), Phrase("Home")
YOUR_TURN, TURN = Phrase("Your turn"), Phrase("{name}'s turn")
PAUSED, THINKING = Phrase("Paused"), Phrase("{name} is thinking")
DEPTH, WARMING_UP, SOLVING = Phrase("depth {depth}"), Phrase("warming up"), Phrase("solving")
UNPROVEN = Phrase("Perfect could not prove this position in time, so its move is an estimate.")
INVITATION = Phrase("Review shows where the game was decided.")
KEEP_PLAYING = Phrase("Keep playing")
START_AGAIN = Phrase("Start again?")
ABOUT_RESTART = Phrase("The board is cleared, and the same side starts.")
LEAVE, ABOUT_LEAVING = (
    Phrase("Leave this game?"),
    Phrase("Save it to continue later, or abandon it."),
)
SAVE_AND_LEAVE, ABANDON = Phrase("Save and leave"), Phrase("Abandon it")
POINTS_UNIT, GAMES_UNIT = Plural("point", "points"), Plural("game won", "games won")
TALLY, DRAWN = Phrase("{wins} won, {draws} drawn"), Phrase("{n} drawn")
