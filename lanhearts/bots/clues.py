"""What each seat's plays hint about its hand, as numbers for the belief network."""

import numpy as np

from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import HEARTS, SUIT, Array, count
from lanhearts.bots.features import COURT, LOW_SPADES, NOTABLE, Sight
from lanhearts.rules import Card

LEAD, DUCK, RISKY_DUCK, TAKE, RISKY_TAKE, FIRST_DISCARD, DISCARD = KINDS = range(7)
EVERY_SUIT = 0x0001_0001_0001_0001


class Clues:
    """Public knowledge, kept beside a batch. Arrays end in [seat, deal]."""

    def __init__(self, players: int, deals: int) -> None:
        # For each kind of play: the cards that it was chosen over, had the seat held them. Those
        # of its suit under, between and over it and the trick's best; then higher in any suit.
        self.spurned = np.zeros((len(KINDS), 4, players, deals), np.int64)
        self.cards = np.zeros((len(KINDS), players, deals), np.int64)

    def note(self, batch: Batch, places: Array) -> None:
        """Call this just before the batch makes these moves."""
        if batch.to_pass:
            return
        first = batch.plays < batch.rules.players
        follows = ((places ^ batch.best) < 16) & bool(batch.in_trick)
        exposed = not first and batch.in_trick < batch.rules.players - 1
        risky = (batch.trick_penalty > 0) | exposed
        kind = np.where(places > batch.best, TAKE, DUCK) + risky
        kind = np.where(follows, kind, FIRST_DISCARD if first else DISCARD) * bool(batch.in_trick)
        best = np.where(follows, batch.best, places)
        suit = SUIT << (places & 48)
        under = suit & (1 << np.minimum(places, best)) - 1
        over = suit & -(2 << np.maximum(places, best))
        higher = (SUIT & -(2 << (places & 15))) * EVERY_SUIT & ~suit
        deals = np.arange(len(batch))
        for side, cards in enumerate([under, suit & ~under & ~over, over, higher]):
            self.spurned[kind, side, batch.turn, deals] |= cards * (batch.plays > 0)
        self.cards[kind, batch.turn, deals] |= 1 << places

    def features(self, sight: Sight, places: Array) -> Array:
        """Indexed [deal, card, other seat, feature], for unseen cards at `places[deal, card]`."""
        rows = [
            *_about_cards(sight, places[:, :, None]),
            *_about_seats(sight, places[:, :, None]),
            *self._about_plays(sight, places[:, :, None]),
        ]
        table = np.empty((len(rows), *places.shape, len(sight.at) - 1), np.float32)
        for index, row in enumerate(rows):
            table[index] = row
        return np.moveaxis(table, 0, -1)

    def _about_plays(self, sight: Sight, place: Array) -> list[Array]:
        suit = SUIT << (place & 48)
        spurned = [others(sight, masks) for kind in self.spurned for masks in kind]
        cards = [others(sight, masks) for masks in self.cards]
        return [
            *(masks >> place & 1 for masks in spurned),
            *(count(masks & suit) for masks in cards),
            *(count(masks) for masks in cards),
            count(cards[LEAD] & LOW_SPADES),
            count(cards[LEAD] & COURT),
            count(cards[DISCARD] & HEARTS),
            count(cards[DISCARD] & ~HEARTS & ~COURT),
        ]


def others(sight: Sight, by_seat: Array) -> Array:
    """An array of [seat, deal] as [deal, 1, other seat]."""
    turned: Array = by_seat.take(sight.at[1:]).T[:, None]
    return turned


def _about_cards(sight: Sight, place: Array) -> list[Array]:
    batch, rules = sight.batch, sight.batch.rules
    suit = SUIT << (place & 48)
    hand, unseen = sight.hand[:, None, None], sight.unseen[:, None, None]
    table = [rules.players, rules.partners, batch.offset != 0, batch.plays / rules.players]
    return [
        *(place >> 4 == index for index in range(4)),
        *(place == notable for notable in NOTABLE[:, 0]),
        *(unseen >> notable & 1 for notable in NOTABLE[:2, 0]),
        place & 15,
        batch.pack.values.take(place) * sight.unit,
        count(unseen & suit & (1 << place) - 1),
        count(unseen & suit & -(2 << place)),
        count(hand & suit),
        *np.array([*table, rules.value(Card.DJ), rules.value(Card.SK)]),
    ]


def _about_seats(sight: Sight, place: Array) -> list[Array]:
    batch, players = sight.batch, sight.batch.rules.players
    suit = SUIT << (place & 48)
    giver = sight.steps[1:, 0] == -batch.offset % players
    receiver = sight.steps[1:, 0] == batch.offset % players
    got = others(sight, batch.gave) * giver
    gave = batch.gave.take(sight.at[0])[:, None, None] * receiver
    played, penalty = others(sight, batch.played), others(sight, batch.penalty)
    return [
        giver,
        receiver,
        count(got & suit & (1 << place) - 1),
        count(got & suit & -(2 << place)),
        count(got & COURT),
        count(got & HEARTS),
        count(got & HEARTS & ~COURT),
        count(got & LOW_SPADES),
        count(got & 0x1F * EVERY_SUIT),
        *(got >> notable & 1 for notable in NOTABLE[1:, 0]),
        count(gave & suit),
        count(gave & suit & played),
        gave >> NOTABLE[1, 0] & 1,
        count(played & suit & (1 << place) - 1),
        count(played & suit & -(2 << place)),
        played >> NOTABLE[1, 0] & 1,
        count(others(sight, batch.voids)),
        penalty * sight.unit,
        (penalty > 0) & (penalty == batch.penalty.sum(axis=0).take(sight.deals)[:, None, None]),
    ]
