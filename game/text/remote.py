"""Playing a friend on another device: the invitation, and the guest's page."""

from ..session.room import Emoji, Offer, Room
from .phrases import Phrase

INVITE, INVITE_A_FRIEND = Phrase("Invite"), Phrase("Invite a friend")
INVITE_A_PHONE = Phrase("Invite a phone")
TO_PLAY, TO_WATCH = Phrase("To play"), Phrase("To watch")
HOW_TO_JOIN = Phrase("On a phone or computer on the same Wi-Fi, scan the code or open the link.")
COPY_LINK, OTHER_ADDRESS = Phrase("Copy the link"), Phrase("Try another address")
NOBODY_YET, JOINED = Phrase("Waiting for your friend…"), Phrase("{name} has joined.")
WATCHING = Phrase("Watching: {n}")
NOBODY_CAME = Phrase(
    "Nobody has connected yet. Let Fourfall through this computer's firewall, and use the same "
    "Wi-Fi. A guest Wi-Fi often keeps devices apart."
)
REMOVE, ASK_REMOVE = Phrase("Remove {name}"), Phrase("Remove {name}?")
ABOUT_REMOVING = Phrase("Their link stops working, and the seat gets a new one.")
SEAT_IS_TAKEN = Phrase("The link is hidden while your friend is connected.")
NO_NETWORK = Phrase("This computer is on no network. Connect it to Wi-Fi, and try again.")
CANNOT_LISTEN = Phrase(
    "Fourfall cannot listen at {address}: {why}. Check the address and the firewall."
)
LINK_IN_USE = Phrase("The link is in use")
PORT_IS_TAKEN = Phrase(
    "Port {port} is taken, perhaps by another Fourfall window. Close that and try again, "
    "or send a new link."
)
NEW_LINK = Phrase("New link")

AWAY, IS_AWAY = Phrase("Away"), Phrase("{name} is away")
EMPTY_SEAT = Phrase("Waiting for a player")
RESIGN, ASK_RESIGN = Phrase("Resign"), Phrase("Resign this game?")
ABOUT_RESIGNING = Phrase("It counts as a win for the other player.")
ALLOW, REFUSE = Phrase("Allow"), Phrase("Refuse")
ASKS = {
    Offer.UNDO: Phrase("{name} asks to take a move back"),
    Offer.REMATCH: Phrase("{name} wants a rematch"),
}
WAITING_FOR = Phrase("Waiting for {name} to answer")
UNDO_REFUSED = Phrase("{name} would rather play on.")
EMOJI = {
    Emoji.HAPPY: Phrase("Happy"),
    Emoji.WOW: Phrase("Wow"),
    Emoji.THINKING: Phrase("Thinking"),
    Emoji.SAD: Phrase("Sad"),
    Emoji.HEART: Phrase("Heart"),
}

PAGE = {
    "your_name": Phrase("Your name"),
    "join": Phrase("Join the game"),
    "board": Phrase("The board"),
    "column": Phrase("Column {n}"),
    "pop": Phrase("Pop column {n}"),
    "empty": Phrase("empty", sense="a cell"),
    "place": Phrase("Place at {point}"),
    "connecting": Phrase("Connecting…"),
    "lost": Phrase("The host is away, or you are offline. Trying again…"),
    "void": Phrase("This link no longer works. Ask for a new one."),
    "replaced": Phrase("Your seat is now open on another page."),
    "play_here": Phrase("Play here"),
    "full": Phrase("Too many people are watching. Trying again…"),
}
"""What the page says by itself. It fills in the placeholders."""
OPPONENT = Phrase("Play against {name}")
PLAYED = Phrase("Last move: {move}")


def news(room: Room, seat: int, names: tuple[str, str]) -> str:
    """What that seat is asked, is waiting for, or was answered. `names` go by side."""
    other = names[room.host.series.side(1 - seat)]
    if room.offer:
        asker, offer = room.offer
        return (WAITING_FOR if asker == seat else ASKS[offer])(name=other)
    return UNDO_REFUSED(name=other) if seat in room.declined else ""
