"""One deal, from the pass to the last trick, with any of its hands hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from lanhearts.rules.cards import Card, Hand, Named, Suit, by_seat, cards
from lanhearts.rules.dealing import check_hands, check_passes
from lanhearts.rules.errors import IllegalMove
from lanhearts.rules.house import Rules

REASONS = {
    "not-your-turn": "it is not that seat's turn",
    "not-in-hand": "that seat does not hold it",
    "must-open": "the lowest club opens the first trick",
    "must-follow-suit": "a seat that holds the suit led must follow it",
    "no-points-on-first-trick": "no penalty card may be played on the first trick",
    "hearts-not-broken": "hearts are not broken yet",
}


class Play(NamedTuple):
    seat: int
    card: Card


@dataclass(frozen=True)
class Trick:
    """A finished trick."""

    plays: tuple[Play, ...]
    winner: int
    points: int


@dataclass(frozen=True)
class Deal:
    """Immutable: `play` returns the next deal. A hand that is None is hidden.

    Wherever a card is taken, its name will do; one that names no card raises `Malformed`.
    """

    rules: Rules
    hands: tuple[Hand | None, ...]  # as held now
    passing: bool = False
    tricks: tuple[Trick, ...] = ()
    trick: tuple[Play, ...] = ()  # the one being played
    hearts_broken: bool = False
    _shown_out: frozenset[tuple[int, Suit]] = frozenset()

    def __post_init__(self) -> None:
        if not self.trick and not self.tricks:  # later deals come from `play`, which must be quick
            object.__setattr__(self, "hands", by_seat(self.hands))

    @classmethod
    def start(
        cls,
        rules: Rules,
        number: int,
        hands: Sequence[Named | None],
        passes: Sequence[Named | None] | None = None,
    ) -> "Deal":
        """The deal after the pass, or still in it if an open hand has yet to give or receive.

        Raises `Malformed` for hands that cannot have been dealt, and `IllegalMove` for a bad pass.
        """
        offset = rules.pass_offset(number)
        dealt, gifts = by_seat(hands), by_seat(passes or [None] * rules.players)
        check_hands(rules, dealt)
        check_passes(rules, offset, dealt, gifts)
        if not offset:
            return cls(rules, dealt)
        after: list[Hand | None] = []
        for seat, hand in enumerate(dealt):
            gave, got = gifts[seat], gifts[(seat - offset) % rules.players]
            if hand is None:
                after.append(None)
            elif gave is None or got is None:
                return cls(rules, dealt, passing=True)
            else:
                after.append(cards([card for card in hand if card not in gave] + list(got)))
        return cls(rules, tuple(after))

    @property
    def phase(self) -> Literal["pass", "play", "over"]:
        if self.passing:
            return "pass"
        return "over" if len(self.tricks) == self.rules.hand_size else "play"

    @cached_property
    def turn(self) -> int | None:
        """Who plays next. None outside play, and while a hidden hand holds the opening card."""
        if self.phase != "play":
            return None
        if self.trick:
            return (self.trick[-1].seat + 1) % self.rules.players
        if self.tricks:
            return self.tricks[-1].winner
        return self._holder(self.rules.opener)

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        return (*(play for trick in self.tricks for play in trick.plays), *self.trick)

    @property
    def taking(self) -> Play | None:
        """The play that is winning the trick so far."""
        return winning(self.trick) if self.trick else None

    @cached_property
    def points(self) -> tuple[int, ...]:
        """The card points in each seat's finished tricks."""
        return tuple(
            sum(trick.points for trick in self.tricks if trick.winner == seat)
            for seat in range(self.rules.players)
        )

    def taken(self, seat: int) -> Hand:
        won = (trick for trick in self.tricks if trick.winner == seat)
        return cards(play.card for trick in won for play in trick.plays)

    @cached_property
    def takers(self) -> frozenset[int]:
        """The seats that have taken a penalty card. While there is only one, it may shoot."""
        is_penalty = self.rules.is_penalty
        costly = (t for t in self.tricks if any(is_penalty(card) for _, card in t.plays))
        return frozenset(trick.winner for trick in costly)

    @property
    def trickless(self) -> frozenset[int]:
        """The seats whose side has taken no trick."""
        won = {seat for trick in self.tricks for seat in self.rules.side(trick.winner)}
        return frozenset(range(self.rules.players)) - won

    def voids(self, seat: int) -> frozenset[Suit]:
        """The suits that this seat has failed to follow."""
        return frozenset(suit for player, suit in self._shown_out if player == seat)

    @cached_property
    def settled(self) -> bool:
        """Whether no card left can change the score."""
        gone = {play.card for trick in self.tricks for play in trick.plays}
        sun_is_on = self.rules.sun and len({trick.winner for trick in self.tricks}) == 1
        bonus_is_on = self.rules.no_tricks_bonus and len(self.takers) > 1 and bool(self.trickless)
        return gone >= self.rules.values.keys() and not sun_is_on and not bonus_is_on

    def legal(self) -> Hand:
        """The cards that the seat on turn may play; none if its hand is hidden."""
        seat = self.turn
        hand = None if seat is None else self.hands[seat]
        if hand is None:
            return ()
        return tuple(card for card in hand if self._forbids(hand, card) is None)

    def refusal(self, seat: int, card: str) -> str | None:
        """Why this seat may not play this card, as a code; None if nothing known forbids it."""
        card = Card.parse(card)
        if not 0 <= seat < len(self.hands):
            return "not-your-turn"
        hand, turn = self.hands[seat], self.turn
        may_hold_the_opener = turn is None and self.phase == "play" and hand is None
        if seat != turn and not may_hold_the_opener:
            return "not-your-turn"
        if hand is None:
            return self._forbids_hidden(seat, card)
        return self._forbids(hand, card) if card in hand else "not-in-hand"

    def play(self, seat: int, card: str) -> "Deal":
        card = Card.parse(card)
        if code := self.refusal(seat, card):
            message = f"seat {seat} may not play {card}: {REASONS[code]}"
            raise IllegalMove(code, message, at=len(self.plays))
        hands = list(self.hands)
        if (hand := hands[seat]) is not None:
            hands[seat] = tuple(held for held in hand if held is not card)
        plays = (*self.trick, Play(seat, card))
        led = plays[0].card.suit
        shown_out = self._shown_out if card.suit is led else self._shown_out | {(seat, led)}
        broken = self.hearts_broken
        if len(plays) < self.rules.players:
            return Deal(self.rules, tuple(hands), False, self.tricks, plays, broken, shown_out)
        winner = winning(plays).seat
        points = sum(self.rules.value(play.card) for play in plays)
        tricks = (*self.tricks, Trick(plays, winner, points))
        broken = broken or any(self._breaks(play.card) for play in plays)
        return Deal(self.rules, tuple(hands), False, tricks, (), broken, shown_out)

    def _breaks(self, card: Card) -> bool:
        return card.suit is Suit.HEARTS or (card is Card.SQ and self.rules.queen_breaks_hearts)

    def _only_penalties(self, hand: Hand) -> bool:
        return all(self.rules.is_penalty(card) for card in hand)

    def _forbids(self, hand: Hand, card: Card) -> str | None:
        return self._forbids_follow(hand, card) if self.trick else self._forbids_lead(hand, card)

    def _forbids_lead(self, hand: Hand, card: Card) -> str | None:
        if not self.tricks:
            return None if card is self.rules.opener else "must-open"
        if card.suit is not Suit.HEARTS or self.hearts_broken or self._only_penalties(hand):
            return None
        return "hearts-not-broken"

    def _forbids_follow(self, hand: Hand, card: Card) -> str | None:
        led = self.trick[0].card.suit
        if any(held.suit is led for held in hand):
            return None if card.suit is led else "must-follow-suit"
        if self.tricks or self.rules.first_trick_points or not self.rules.is_penalty(card):
            return None
        return None if self._only_penalties(hand) else "no-points-on-first-trick"

    def _forbids_hidden(self, seat: int, card: Card) -> str | None:
        played = card in [play.card for play in self.plays]
        if played or card not in self.rules.deck or self._holder(card) is not None:
            return "not-in-hand"
        if not self.tricks and not self.trick and card is not self.rules.opener:
            return "must-open"
        return "must-follow-suit" if card.suit in self.voids(seat) else None

    def _holder(self, card: Card) -> int | None:
        return next((seat for seat, hand in enumerate(self.hands) if hand and card in hand), None)


def winning(plays: Sequence[Play]) -> Play:
    """The play that takes a trick, or is taking an unfinished one."""
    followed = (play for play in plays if play.card.suit is plays[0].card.suit)
    return max(followed, key=lambda play: play.card.rank)
