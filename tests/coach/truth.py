"""Checks each reason's sentence against a whole deal, with every hand open and its end known.

The checks share no code with the coach. What a sentence states as certain must hold in the
real deal; what it calls probable is only noted, to be counted over many deals.
"""

from dataclasses import replace
from random import Random

from lanhearts import bots, coach
from lanhearts.bots import arena
from lanhearts.bots.turn import Turn
from lanhearts.coach import pass_facts, play_facts, reasons
from lanhearts.coach.situation import Situation
from lanhearts.rules import Card, Position, Suit, cards, outcome

QUEEN, JACK = Card.SQ, Card.DJ


class Moment:
    """A move of a finished deal; `index` None is the pass."""

    def __init__(self, finished: Position, seat, index, move=None):
        self.finished, self.seat, self.index, self.rules = finished, seat, index, finished.rules
        passes = finished.passes if index is not None else (None,) * self.rules.players
        self.position = replace(
            finished, passes=passes, plays=finished.plays[: index or 0], seat=seat
        )
        self.deal = self.position.replay()
        self.move = move or (
            finished.passes[seat] if index is None else (finished.plays[index].card,)
        )
        self.card, self.hand = self.move[0], self.deal.hands[seat]
        self.kept = [card for card in self.hand if card not in self.move]
        self.theirs = [c for s, hand in enumerate(self.deal.hands) if s != seat for c in hand]
        self.table = [play.card for play in self.deal.trick]
        self.legal = self.deal.legal()
        self.led = self.table[0].suit if self.table else None
        self.top = max(suited(self.table, self.led), default=None)
        self.top_seat = next((s for s, card in self.deal.trick if card is self.top), None)
        self.last = len(self.table) == self.rules.players - 1
        self.follows = self.card.suit is self.led
        self.under = self.follows and self.card.rank < self.top.rank
        self.void = bool(self.table) and not suited(self.hand, self.led)
        self.takers = takers(self.deal)
        self.dirty = any(self.rules.value(card) > 0 for card in self.table)

    def endings(self):
        """Every way in which this trick can end, with the hands as they really are."""
        deals = [self.deal.play(self.seat, self.card)]
        while deals[0].trick:
            deals = [d.play(d.turn, card) for d in deals for card in _telling(d.legal())]
        return deals

    def winners(self):
        return {deal.tricks[-1].winner for deal in self.endings()}

    def shown_void(self, suit):
        """The seats that have failed to follow this suit."""
        tricks = [*(trick.plays for trick in self.deal.tricks), self.deal.trick]
        led = [plays for plays in tricks if plays and plays[0].card.suit is suit]
        return {seat for plays in led for seat, card in plays if card.suit is not suit}

    def after_us(self):
        return set(range(self.rules.players)) - {self.seat, *(s for s, _ in self.deal.trick)}


def _telling(legal):
    return {legal[0], legal[-1]}


def takers(deal):
    return {t.winner for t in deal.tricks if any(deal.rules.value(c) > 0 for _, c in t.plays)}


def suited(among, suit):
    return [card for card in among if card.suit is suit]


def lower(among, card):
    return [each for each in suited(among, card.suit) if each.rank < card.rank]


def higher(among, card):
    return [each for each in suited(among, card.suit) if each.rank > card.rank]


def big_spades(among):
    return [card for card in suited(among, Suit.SPADES) if card.rank >= 12]


def ducks(m, r):
    return m.under and r.others == (m.top,) and m.seat not in m.winners()


def jack_is_named(m, r):
    return r.others == (JACK,) and m.rules.value(JACK) == -r.numbers[0]


def beats_most(m):
    return len(lower(m.theirs, m.card)) > len(higher(m.theirs, m.card))


def last_of_suit(m, r):
    return suited(m.hand, r.suit) == [m.card] and suited(m.theirs, r.suit) and len(m.kept) > 1


def one_rival_has_all(m, r):
    spoilt = all(len(takers(deal)) > 1 for deal in m.endings())
    return m.takers == {r.seat} != {m.seat} and spoilt


def is_other_move(m, r):
    size = len(m.move)
    offered = m.hand if m.index is None else m.legal
    return r.others != m.move and len(set(r.others) & set(offered)) == size == len(r.others)


def more(m, r):
    return is_other_move(m, r) and 100 >= r.numbers[0] > r.numbers[1] >= 0


def fewer(m, r):
    return is_other_move(m, r) and 0 <= r.numbers[0] < r.numbers[1] <= 100


def may_end(m):
    rules, scores = m.rules, m.position.scores
    if rules.deals:
        return m.position.deal >= rules.deals
    return max(scores) + rules.moon_points * (1 + rules.sun) >= rules.goal


def match_ends(m, card):
    """The winners after this card and random play of the real hands, several times over."""
    for rng in map(Random, range(12)):
        deal = m.deal.play(m.seat, card)
        while deal.turn is not None:
            deal = deal.play(deal.turn, rng.choice(deal.legal()))
        yield outcome(deal, m.position.deal, m.position.scores).winners


def bonus_is_on(m):
    return m.rules.no_tricks_bonus and not any(map(m.deal.taken, m.rules.side(m.seat)))


def still_in_play(m, card):
    return card in (*m.hand, *m.theirs, *m.table)


CHECKS = {
    "opens": lambda m, r: not m.deal.plays and m.card == min(suited(m.rules.deck, Suit.CLUBS)),
    "only": lambda m, r: m.legal == m.move,
    "only-of-suit": lambda m, r: m.led is r.suit and suited(m.hand, r.suit) == [m.card],
    "settled": lambda m, r: not any(still_in_play(m, card) for card in m.rules.values),
    "equal": lambda m, r: (
        len({(card.suit, m.rules.value(card)) for card in m.legal}) == 1
        and not any(m.legal[0] < card < m.legal[-1] for card in (*m.theirs, *m.table))
    ),
    "all-win": lambda m, r: not m.table and not any(higher(m.theirs, card) for card in m.hand),
    "take-jack": lambda m, r: (
        jack_is_named(m, r) and all(JACK in deal.taken(m.seat) for deal in m.endings())
    ),
    "chase-jack": lambda m, r: (
        jack_is_named(m, r)
        and m.card in higher(m.hand, JACK)
        and not higher(m.table, m.card)
        and m.led in (None, Suit.DIAMONDS)
        and (JACK in m.table or (JACK in m.theirs and not m.last))
    ),
    "keep-jack": lambda m, r: jack_is_named(m, r) and JACK in m.kept,
    "keep-for-jack": lambda m, r: (
        jack_is_named(m, r) and JACK in m.theirs and r.cards[0] in higher(m.kept, JACK)
    ),
    "drop-queen": lambda m, r: ducks(m, r) and m.rules.value(m.card) == r.numbers[0] > 0,
    "throw-queen": lambda m, r: (
        m.void and r.suit is m.led and m.rules.value(m.card) == r.numbers[0] > 0
    ),
    "spare-partner": lambda m, r: (
        m.rules.partners and m.top_seat == (m.seat + 2) % 4 and m.rules.value(m.card) == 0
    ),
    "duck-points": lambda m, r: ducks(m, r) and m.dirty,
    "under-queen": lambda m, r: (
        (QUEEN in m.theirs and m.follows and not m.last and m.card in lower(m.hand, QUEEN))
        and big_spades(m.kept)
    ),
    "hold-queen": lambda m, r: (
        QUEEN in m.kept and m.led is Suit.SPADES and not higher(m.table, QUEEN)
    ),
    "free-trick": lambda m, r: (
        m.last and m.endings()[0].tricks[-1].points <= 0 and not m.dirty and not bonus_is_on(m)
    ),
    "first-trick": lambda m, r: not m.deal.tricks and not m.rules.first_trick_points,
    "take-anyway": lambda m, r: (
        lower(m.kept, m.card)
        and all(Moment(m.finished, m.seat, m.index, (c,)).winners() == {m.seat} for c in m.legal)
    ),
    "duck-high": lambda m, r: ducks(m, r) and lower(m.kept, m.card),
    "duck-bonus": lambda m, r: ducks(m, r) and bonus_is_on(m),
    "duck": ducks,
    "duck-lead": lambda m, r: ducks(m, r) and m.kept,
    "cannot-duck": lambda m, r: (
        r.others == (m.top,)
        and m.follows
        and not lower(m.hand, m.top)
        and higher(m.theirs, m.card)
        and not m.last
    ),
    "throw-catcher": lambda m, r: m.void and QUEEN in m.theirs and m.card in (Card.SK, Card.SA),
    "last-for-queen": lambda m, r: last_of_suit(m, r) and QUEEN in m.kept,
    "last-of-suit": last_of_suit,
    "throw-heart": lambda m, r: m.void and m.card.suit is Suit.HEARTS and beats_most(m),
    "throw-high": lambda m, r: m.void and m.card.suit is r.suit and beats_most(m),
    "throw-points": lambda m, r: m.void and r.suit is m.led and m.rules.value(m.card) > 0,
    "draw-queen": lambda m, r: (
        not m.table and QUEEN in m.theirs and not big_spades(m.hand) and m.card.suit is Suit.SPADES
    ),
    "lead-safe": lambda m, r: (
        not m.table and not lower(m.theirs, m.card) and m.seat not in m.winners()
    ),
    "lead-low": lambda m, r: (
        not m.table and r.numbers == (len(higher(m.theirs, m.card)), len(suited(m.theirs, r.suit)))
    ),
    "high-while-safe": lambda m, r: (
        not m.dirty and r.suit is (m.led or m.card.suit) and not m.shown_void(r.suit) & m.after_us()
    ),
    "shorten": lambda m, r: m.card.suit is r.suit and tuple(suited(m.kept, r.suit)) == r.others,
    "avoid-void": lambda m, r: (
        not m.table
        and m.card.suit is not r.suit
        and any(not suited(m.deal.hands[seat], r.suit) for seat in m.after_us())
        and any(m.rules.value(card) > 0 for card in m.theirs)
    ),
    "keep-guards": lambda m, r: (
        m.card.suit is not Suit.SPADES
        and lower(m.kept, QUEEN)
        and r.others
        and set(r.others) <= set(big_spades(m.kept))
    ),
    "spend-high": lambda m, r: beats_most(m) and not m.void and not m.under,
    "keep-low": lambda m, r: r.others[0] in lower(m.kept, m.card),
    "keep-exit": lambda m, r: (
        r.others[0] in suited(m.kept, r.suit)
        and higher(m.theirs, r.others[0])
        and not lower(m.theirs, r.others[0])
    ),
    "pass-spades": lambda m, r: (
        list(r.cards) == big_spades(m.move) != [] and len(lower(m.hand, QUEEN)) < 4
    ),
    "pass-void": lambda m, r: suited(m.move, r.suit) and not suited(m.kept, r.suit),
    "keep-spades": lambda m, r: (
        list(r.others) == big_spades(m.hand) == big_spades(m.kept) != []
        and r.numbers == (len(lower(m.kept, QUEEN)),)
    ),
    "pass-hearts": lambda m, r: all(
        c in suited(m.move, Suit.HEARTS) and c.rank > 9 for c in r.cards
    ),
    "keep-diamonds": lambda m, r: (
        jack_is_named(m, r) and set(r.cards) <= {JACK, *higher(m.kept, JACK)} & set(m.kept)
    ),
    "pass-short": lambda m, r: tuple(suited(m.kept, r.suit)) == r.others and len(r.others) == 1,
    "pass-high": lambda m, r: min(card.rank for card in r.cards) > 9,
    "pass-tops": lambda m, r: not any(higher(m.kept, card) for card in m.move),
    "keep-low-spades": lambda m, r: lower(m.hand, QUEEN) == lower(m.kept, QUEEN) != [],
    "moon": lambda m, r: m.index is not None and m.takers <= {m.seat},
    "pass-moon": lambda m, r: m.index is None and 0 < r.numbers[0] <= 100,
    "moon-chance": lambda m, r: more(m, r) and m.takers <= set(m.rules.side(m.seat)),
    "stop-moon": lambda m, r: one_rival_has_all(m, r) and m.winners() == {m.seat},
    "spoil-moon": one_rival_has_all,
    "guard-moon": lambda m, r: fewer(m, r) and len(m.takers) < 2 and m.seat not in m.takers,
    "sure-win": lambda m, r: all(won == m.rules.side(m.seat) for won in match_ends(m, m.card)),
    "sure-loss": lambda m, r: (
        is_other_move(m, r) and all(won and m.seat not in won for won in match_ends(m, r.others[0]))
    ),
    "save-match": lambda m, r: fewer(m, r) and may_end(m),
    "win-match": lambda m, r: more(m, r) and may_end(m),
    "queen-risk": lambda m, r: fewer(m, r) and still_in_play(m, QUEEN),
    "jack-chance": lambda m, r: more(m, r) and m.rules.value(JACK) < 0 and still_in_play(m, JACK),
    "lead-no-queen": lambda m, r: not m.table and QUEEN in m.kept and not higher(m.theirs, QUEEN),
    "catches-queen": lambda m, r: (
        is_other_move(m, r)
        and QUEEN in m.theirs
        and r.others[0] in higher(m.hand, QUEEN)
        and m.led in (None, Suit.SPADES)
        and not (m.last or higher(m.table, r.others[0]))
    ),
    "own-points": lambda m, r: (
        is_other_move(m, r)
        and m.rules.value(r.others[0]) == r.numbers[0] > 0
        and m.led in (None, r.others[0].suit)
        and not higher(m.table, r.others[0])
    ),
    "queen-anyway": lambda m, r: still_in_play(m, QUEEN) and r.numbers[0] > 50,
    **dict.fromkeys(("did-best", "close", "no-difference", "outdone"), is_other_move),
}
_NAME_OTHER_CARDS = ("keep-for-jack", "keep-diamonds")


def holds(moment, reason):
    named = reason.code in _NAME_OTHER_CARDS or set(reason.cards) <= set(moment.move)
    return bool(named and reason.cards and CHECKS[reason.code](moment, reason))


def forecast(moment, reason):
    """For a sentence about what may come: the chance that it gives, and whether it came."""
    end, side = moment.finished.replay(), moment.rules.side(moment.seat)
    shooters = takers(end) if len(takers(end)) == 1 else set()
    ours = [card for seat in side for card in end.taken(seat)]
    trick = end.tricks[len(moment.deal.tricks)]
    if reason.code == "lead-low":
        return 0.65, trick.winner != moment.seat
    if reason.code == "high-while-safe":
        return 0.65, all(moment.rules.value(card) <= 0 for _, card in trick.plays)
    came = {
        **dict.fromkeys(("moon", "pass-moon", "moon-chance"), bool(shooters & set(side))),
        "guard-moon": bool(shooters - set(side)),
        "queen-risk": QUEEN in ours and not shooters & set(side),
        "jack-chance": JACK in ours,
    }
    return (reason.numbers[0] / 100, came[reason.code]) if reason.code in came else None


def played(rules, seed, level="normal", think_s=0.1):
    """The moves of a bots' deal, at any stage of a match."""
    rng = Random(f"{rules} {seed}")
    stage = rng.random() * rules.goal
    drawn = [int(stage * rng.uniform(0.4, 1)) for _ in range(rules.players)]
    scores = [drawn[rules.side(seat)[0]] for seat in range(rules.players)]

    def player(view):
        return bots.choose(view, level, seed=seed, think_s=think_s, clock=lambda: 0.0)

    dealt = arena.dealt(rules, rng.randint(1, 12), scores, rng)
    finished, _ = arena.play_deal(dealt, [player] * rules.players)
    moves = [(seat, None) for seat, gift in enumerate(finished.passes) if gift]
    moves += [(play.seat, index) for index, play in enumerate(finished.plays)]
    return [Moment(finished, seat, index) for seat, index in moves]


def explain(moment):
    return coach.explain(moment.position.seen_by(moment.seat), moment.move)


def candidates(moment):
    """Every fact that the coach could give here, for any card or for a few passes."""
    situation, rng = Situation(Turn.of(moment.position)), Random(moment.seat)
    if moment.index is None:
        size = len(moment.move)
        moves = [moment.move, *(cards(rng.sample(moment.hand, size)) for _ in range(8))]
    else:
        choice = not all(situation.equal(card, moment.card) for card in moment.legal)
        moves = [(card,) for card in moment.legal if choice and not moment.deal.settled]
    for move in moves:
        other = Moment(moment.finished, moment.seat, moment.index, move)
        if reason := reasons.decided(situation, move, [each for each in moves if each != move]):
            yield other, reason
        for fact in pass_facts.FACTS if moment.index is None else play_facts.FACTS:
            if reason := fact.find(situation, move):
                yield other, reason
