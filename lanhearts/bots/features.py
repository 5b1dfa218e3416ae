"""What the seat on turn knows, as the numbers that the network reads.

Every array has one row for each feature and one column for each deal, or each card on offer.
Changing a feature means training again.
"""

import numpy as np

from lanhearts.bots import utility
from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import SUIT, Array, by_suit, count, mask_of, place
from lanhearts.rules import Card, cards

NOTABLE = np.array([[place(card)] for card in cards("JD QS KS AS")])
COURT = mask_of(card for card in Card if card.rank > 10)
LOW_SPADES = mask_of(card for card in Card if Card.S2 <= card < Card.SQ)
SUITS = np.arange(4)[:, None]


def _shape_masks() -> Array:
    """For each holding in a suit: the ranks under its four lowest and over its three highest."""
    rows = []
    left = np.arange(SUIT + 1)
    for _ in range(4):
        low = left & -left
        rows.append(np.maximum(low - 1, 0))
        left = left ^ low
    left = np.arange(SUIT + 1)
    for _ in range(3):
        over = 1 << np.frexp(left)[1]
        rows.append(np.where(left, SUIT & -over, 0))
        left = left ^ over >> 1
    return np.array(rows, np.uint16)


SHAPE_MASKS = _shape_masks()


def shape(held: Array, others: Array) -> Array:
    """How many of the others' cards lie under a holding's low cards and over its high ones."""
    counts: Array = count(SHAPE_MASKS.take(held, axis=1) & others.astype(np.uint16))
    return counts


def stack(rows: list[Array], width: int) -> Array:
    return np.concatenate([row.reshape(-1, width) for row in rows], dtype=np.float32)


class Sight:
    """Some deals of a batch, each as its seat on turn sees it."""

    def __init__(self, batch: Batch, deals: Array) -> None:
        self.batch, self.deals, self.width = batch, deals, len(deals)
        players = batch.rules.players
        # This seat, its two neighbours, then the rest: a row means the same at any table.
        self.steps = np.array([[0], [1], [players - 1], *([s] for s in range(2, players - 1))])
        self.seats = (batch.turn.take(deals) + self.steps) % players
        self.at = self.seats * len(batch) + deals
        self.hand = batch.hands.take(self.at[0])
        self.trick, self.best = batch.trick.take(deals), batch.best.take(deals)
        self.unseen = batch.pack.deck & ~(self.hand | self.trick | batch.gone.take(deals))
        self.gave = batch.gave.take(self.at[0]) & self.unseen
        self.hand_suits, self.unseen_suits = by_suit(self.hand), by_suit(self.unseen)
        self.voids = batch.voids.take(self.at)
        self.waiting = (self.steps > 0) & (self.steps < players - batch.in_trick)
        self.unit = np.float32(1 / batch.pack.total)
        self.penalty = batch.penalty.take(self.at)
        self.taking = (self.seats == batch.winner.take(deals)) & bool(batch.in_trick)
        self.urgency = utility.urgency(batch.rules, batch.number, batch.scores.take(deals, axis=1))
        self.lead, self.peril = self._standings()

    def situation(self) -> Array:
        """All that does not depend on the card. A smaller table has fewer rows."""
        alone = (self.penalty == self.penalty.sum(axis=0)) & (self.penalty > 0)
        rows = [
            self._setting().repeat(self.width),
            *self._holding(),
            *self._trick(),
            ~self.penalty.any(axis=0),
            alone[1:].any(axis=0),
            self.urgency,
            self._seats(alone),
        ]
        return stack(rows, self.width)

    def offers(self, deal: Array, places: Array) -> Array:
        """One column for each card on offer; `deal` counts within this sight."""
        batch, suit, rank = self.batch, places >> 4, places & 15
        at = suit * self.width + deal
        bit = 1 << rank
        under, over = bit - 1, SUIT & -2 * bit
        kept, unseen = self.hand_suits.take(at) ^ bit, self.unseen_suits.take(at)
        gave = by_suit(self.gave).take(at)
        void = by_suit(self.voids[1:]) & 1
        void_behind = (void * self.waiting[1:, :, None]).sum(axis=0).take(at)
        best = self.best.take(deal)
        ahead = ((places ^ best) < 16) & (places > best) | (batch.in_trick == 0)
        ahead &= not batch.to_pass
        lower, higher = unseen & under, unseen & over
        open_seats = int(self.waiting.sum()) - void_behind
        sure = ahead & ((higher == 0) | (open_seats == 0))
        value = batch.pack.values.take(places)
        pot = (batch.trick_penalty + batch.trick_bonus).take(self.deals).take(deal) + value
        sums = [batch.pack.sums.take(suit << 13 | part) for part in (lower, higher, kept)]
        rows = [
            suit == SUITS,
            rank,
            np.array([value, ahead * pot, sure * pot, *sums]) * self.unit,
            count(np.array([lower, higher, kept & under, kept & over, gave & under, gave & over])),
            np.array([lower == 0, higher == 0, kept == 0, value > 0, ahead, sure]),
            count(lower) / np.maximum(count(unseen), 1).astype(np.float32),
            void.sum(axis=0).take(at),
            void_behind,
            ahead * open_seats,
            shape(kept, unseen),
            *self._consequences(deal, ahead, value * self.unit),
        ]
        return stack(rows, len(places))

    def _consequences(self, deal: Array, ahead: Array, value: Array) -> list[Array]:
        """Who gets the card's points, and whether taking the trick keeps a moon going."""
        partner = (self.steps == 2) & self.batch.rules.partners
        who = np.array([self.taking & partner, self.taking * self.lead, self.taking * self.peril])
        taker = who.sum(axis=1).take(deal, axis=1)
        tops = np.where(self.unseen_suits, SHAPE_MASKS[4].take(self.unseen_suits), SUIT)
        winners = count(self.hand_suits & tops).sum(axis=0) / count(self.hand)
        moon = (winners * ~self.penalty[1:].any(axis=0)).take(deal)
        return [taker * (value * ~ahead), taker[0], moon * ahead, moon * ahead * value]

    def _standings(self) -> tuple[Array, Array]:
        """For each seat: its lead over this one, as far as that matters; how near it is to out."""
        batch, rules = self.batch, self.batch.rules
        standing = (batch.scores + utility.shared(rules, batch.penalty + batch.bonus)).take(self.at)
        lead = (standing[0] - standing) / rules.moon_points
        lead[0] = lead[1:].max(axis=0)
        room = (rules.goal - standing) * self.unit
        peril = np.minimum(np.maximum(1.2 - room, 0), 1.3) * (not rules.deals)
        return np.tanh(1.5 * lead) * self.urgency, peril

    def _setting(self) -> Array:
        batch, rules = self.batch, self.batch.rules
        playing = not batch.to_pass
        facts = [
            *(rules.value(card) * self.unit for card in (Card.DJ, Card.SK, Card.HA)),
            *(rules.players == players for players in (3, 5, 6)),
            rules.partners,
            rules.queen_breaks_hearts,
            rules.first_trick_points and batch.plays < rules.players,
            rules.moon == "subtract",
            rules.exact_reset,
            rules.deals == batch.number,
            not playing,
            0 if playing else (batch.to_pass - 1) % rules.pass_size,
            playing and batch.plays < rules.players,
            playing and not batch.in_trick,
            batch.in_trick == rules.players - 1,
            rules.hand_size - batch.plays // rules.players,
        ]
        return np.array(facts, np.float32)

    def _holding(self) -> list[Array]:
        batch, hand, unseen = self.batch, self.hand_suits, self.unseen_suits
        giver = (self.seats[0] - batch.offset) % batch.rules.players
        got = batch.gave.take(giver * len(batch) + self.deals) * (not batch.to_pass)
        return [
            shape(hand, unseen),
            count(hand),
            count(unseen),
            hand == 0,
            np.array([self.hand, self.unseen, self.gave, got])[:, None] >> NOTABLE & 1,
            count(by_suit(np.array([self.gave, got]))),
            count(np.array([self.hand & LOW_SPADES, self.hand & batch.pack.opener, got & COURT])),
            batch.pack.worth(hand).sum(axis=0) * self.unit,
            batch.pack.worth(unseen).sum(axis=0) * self.unit,
        ]

    def _trick(self) -> list[Array]:
        batch = self.batch
        led = (SUIT << (self.best & 48)) * bool(batch.in_trick)
        over = led & -(2 << self.best)
        under = led & ~over
        return [
            by_suit(led) & 1,
            count(np.array([self.unseen & over, self.unseen & under])),
            np.array([self.hand & over, self.hand & under]) != 0,
            batch.trick_penalty.take(self.deals) * self.unit,
            batch.trick_penalty.take(self.deals) > 0,
            batch.trick_bonus.take(self.deals) * self.unit,
            batch.broken().take(self.deals),
        ]

    def _seats(self, alone: Array) -> Array:
        batch, rules = self.batch, self.batch.rules
        played, tricks = batch.played.take(self.at), batch.tricks.take(self.at)
        each = [
            *(by_suit(self.voids) & 1).swapaxes(0, 1),
            *count(by_suit(played)).swapaxes(0, 1),
            count(played & COURT),
            (self.penalty + batch.bonus.take(self.at)) * self.unit,
            alone,
            tricks,
            (tricks == batch.plays // rules.players) & rules.sun,
            self.taking,
            self.waiting,
            (self.steps == batch.offset % rules.players),
            (self.steps == -batch.offset % rules.players),
            self.lead,
            self.peril,
        ]
        rows = np.empty((rules.players, len(each), self.width), np.float32)
        for index, feature in enumerate(each):
            rows[:, index] = feature
        return rows
