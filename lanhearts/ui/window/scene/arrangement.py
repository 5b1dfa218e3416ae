"""Where every card of the deck belongs at one moment of a deal."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import pairwise, permutations
from typing import Literal, NamedTuple

from lanhearts.rules import Card, Hand, Play, Suit
from lanhearts.rules.deal import winning
from lanhearts.ui.window.scene.camera import Pose
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.views import DealView, TableView

_SUIT_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
_RED = (Suit.DIAMONDS, Suit.HEARTS)


class Layer(IntEnum):
    FELT = 0
    FANS = 1
    PLATES = 2
    AIR = 3
    HAND = 4
    DRAGGED = 5


class Zone(NamedTuple):
    kind: Literal["deck", "hand", "pass", "trick", "pile"]
    seat: int = -1  # for a pass, the receiver


class Spot(NamedTuple):
    zone: Zone
    source: int  # the seat that a card new to this zone comes from
    card: Card | None
    pose: Pose
    layer: Layer = Layer.FELT
    buried: bool = False  # exactly under another card, so not worth drawing
    order: int = 0  # among all spots, from the bottom up


@dataclass(frozen=True)
class Moment:
    """A view, and what the scene adds to it."""

    view: TableView
    angle: int
    holding: bool = False  # the last finished trick still lies on the table
    laid_open: bool = False  # the hands of the finished deal are shown
    sent: Hand = ()  # the viewer's move, which the view does not have yet

    def place(self, seat: int) -> int:
        return (seat - self.angle) % self.view.rules.players

    @property
    def on_table(self) -> tuple[Play, ...]:
        deal = self.view.deal
        if deal is None or self.laid_open:
            return ()
        if self.sent and not deal.passing and self.view.you is not None:
            return (*deal.trick, Play(self.view.you, self.sent[0]))
        return deal.tricks[-1].plays if self.holding else deal.trick

    @property
    def winning(self) -> Play | None:
        """The card that takes the trick on the table, unless a higher one comes."""
        return winning(self.on_table) if self.on_table else None

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats whose move the table waits for."""
        deal = self.view.deal
        if deal is None or self.view.phase not in ("pass", "play"):
            return ()
        if deal.passing:
            late = [seat for seat, passed in enumerate(deal.passed) if not passed]
            # In the first deal the bots pass last: it is they who wait for the people.
            people = [seat for seat in late if not ((sat := self.view.seats[seat]) and sat.bot)]
            return tuple(people or late)
        return () if deal.turn is None else (deal.turn,)

    def hand(self, seat: int) -> Hand | None:
        """In the order in which it is held; None if it is hidden."""
        deal = self.view.deal
        if deal is None or deal.hands[seat] is None:
            return None
        return tuple(card for card in held(deal, seat) if card not in self.sent)


def held(deal: DealView, seat: int) -> Hand:
    """A seat's cards from left to right. A suit that runs out moves none of the others."""
    hand, position = deal.hands[seat] or (), deal.position
    gone = [card for player, card in position.plays if player == seat]
    gone += (position.passes[seat] or ()) if deal.passing else ()
    return tuple(card for card in in_hand_order((*hand, *gone)) if card in hand)


def in_hand_order(hand: Hand) -> Hand:
    """By suit, with as few neighbouring suits of one colour as can be, then by rank."""
    suits = _alternating(frozenset(card.suit for card in hand))
    return tuple(sorted(hand, key=lambda card: (suits.index(card.suit), card.rank)))


@cache
def _alternating(suits: frozenset[Suit]) -> tuple[Suit, ...]:
    return min(
        permutations(suit for suit in _SUIT_ORDER if suit in suits),
        key=lambda order: sum((a in _RED) == (b in _RED) for a, b in pairwise(order)),
    )


def arrange(moment: Moment, layout: Layout) -> list[Spot]:
    view = moment.view
    if view.phase == "waiting":
        spots = []
    elif view.deal is None:
        spots = deck(len(view.rules.deck), layout)
    elif moment.laid_open:
        spots = list(_laid_open(moment, layout))
    else:
        spots = [
            *_piles(moment, view.deal, layout),
            *_passes(moment, view.deal, layout),
            *_trick(moment, layout),
            *_hands(moment, view.deal, layout),
        ]
    return [spot._replace(order=order) for order, spot in enumerate(spots)]


def deck(cards: int, layout: Layout) -> list[Spot]:
    return [
        Spot(
            Zone("deck"), -1, None, layout.deck_pose(index // 6), buried=index % 6 > 0, order=index
        )
        for index in range(cards)
    ]


def _askew(seed: int) -> float:
    """Between -1 and 1: nobody lays cards down straight."""
    return math.sin(seed * 12.9898 + 1)


def _piles(moment: Moment, deal: DealView, layout: Layout) -> Iterator[Spot]:
    heights = [0] * len(deal.counts)
    for trick in deal.tricks[:-1] if moment.holding else deal.tricks:
        level = heights[trick.winner]
        heights[trick.winner] += 1
        spin = (-0.28, 0.22)[level % 2] + 0.12 * _askew(level + trick.winner * 17)
        pose = layout.pile_pose(moment.place(trick.winner), level, spin)
        for index, (seat, card) in enumerate(trick.plays):
            yield Spot(Zone("pile", trick.winner), seat, card, pose, buried=index > 0)


def _passes(moment: Moment, deal: DealView, layout: Layout) -> Iterator[Spot]:
    """A chosen pass waits face down by its receiver."""
    size = moment.view.rules.pass_size
    for seat, passed in enumerate(deal.passed if deal.passing else ()):
        sent = moment.sent if seat == moment.view.you else ()
        if not (passed or sent):
            continue
        receiver = (seat + deal.pass_offset) % len(deal.passed)
        gift = sent or deal.position.passes[seat] or (None,) * size
        for index, card in enumerate(gift):
            spread = index - (size - 1) / 2
            pose = layout.pile_pose(moment.place(receiver), index, spread * 0.16, spread * 0.15)
            yield Spot(Zone("pass", receiver), seat, card, pose)


def _trick(moment: Moment, layout: Layout) -> Iterator[Spot]:
    for seat, card in moment.on_table:
        pose = layout.trick_pose(moment.place(seat), 0.055 * _askew(card.number))
        yield Spot(Zone("trick", seat), seat, card, pose)


def _hands(moment: Moment, deal: DealView, layout: Layout) -> Iterator[Spot]:
    for seat, count in enumerate(deal.counts):
        hand = moment.hand(seat)
        yield from _hand(moment, seat, (None,) * count if hand is None else hand, layout)


def _laid_open(moment: Moment, layout: Layout) -> Iterator[Spot]:
    """The hands that were played: as they stood after the pass."""
    position = moment.view.results[-1].position
    for seat, dealt in enumerate(position.hands):
        played = tuple(play.card for play in position.plays if play.seat == seat)
        whole = len(played) == position.rules.hand_size
        yield from _hand(moment, seat, in_hand_order(played if whole else dealt or played), layout)


def _hand(
    moment: Moment, seat: int, hand: tuple[Card | None, ...], layout: Layout
) -> Iterator[Spot]:
    place, count = moment.place(seat), len(hand)
    large = place == 0 and not layout.tv
    for index, card in enumerate(hand):
        if large:
            pose = layout.hand_pose(index, count)._replace(flip=0 if card else math.pi)
        else:
            pose = (layout.open_pose if card else layout.fan_pose)(place, index, count)
        yield Spot(Zone("hand", seat), seat, card, pose, Layer.HAND if large else Layer.FANS)
