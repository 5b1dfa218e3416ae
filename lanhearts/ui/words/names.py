"""What cards, players, bot levels and emotes are called."""

from collections.abc import Iterable

from lanhearts.i18n import N_, _
from lanhearts.rules import Card, Suit
from lanhearts.ui import cast
from lanhearts.views import Player, TableView

_SUITS = {
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.HEARTS: N_("hearts"),
    Suit.SPADES: N_("spades"),
}
_CARDS = {
    Suit.CLUBS: N_("{rank} of clubs"),
    Suit.DIAMONDS: N_("{rank} of diamonds"),
    Suit.HEARTS: N_("{rank} of hearts"),
    Suit.SPADES: N_("{rank} of spades"),
}
_RANKS = {11: N_("jack"), 12: N_("queen"), 13: N_("king"), 14: N_("ace")}
_LEVELS = {
    "easy": N_("Easy"),
    "casual": N_("Casual"),
    "normal": N_("Normal"),
    "expert": N_("Expert"),
}
_EMOTES = {
    "smile": N_("Smile"),
    "laugh": N_("Laugh"),
    "wow": N_("Wow"),
    "sad": N_("Sad"),
    "angry": N_("Angry"),
    "clap": N_("Applause"),
    "tea": N_("Tea"),
    "moon": N_("Moon"),
}


def suit_name(suit: Suit) -> str:
    return _(_SUITS[suit])


def card_name(card: Card) -> str:
    """A card as it is spoken: "queen of spades"."""
    rank = _(_RANKS[card.rank]) if card.rank in _RANKS else card.rank
    return _(_CARDS[card.suit]).format(rank=rank)


def level_name(level: str) -> str:
    return _(_LEVELS[level])


def emote_name(emote: str) -> str:
    return _(_EMOTES[emote])


def player_name(player: Player) -> str:
    """A person's own name, or a bot's in the current language, which says that it is one."""
    if character := cast.character(player):
        return _("{name} Bot").format(name=_(cast.CHARACTERS[character]))
    return player.name


def seat_name(view: TableView, seat: int) -> str:
    player = view.seats[seat]
    return _("Empty chair") if player is None else player_name(player)


def listed(names: Iterable[str]) -> str:
    """Names as a sentence lists them: "Ani, Aram and Nare"."""
    *others, last = list(names) or [""]
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def tally(points: Iterable[tuple[str, int]]) -> str:
    """Names with their points, kept apart since a name may end in a number: "Ani: 3 · Ani 2: 0"."""
    return " · ".join(f"{name}: {number}" for name, number in points)
