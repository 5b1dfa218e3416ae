"""What can be said for a card, the weightiest first."""

from collections.abc import Callable

from lanhearts.coach.facts import Fact
from lanhearts.coach.situation import Situation, high_spades, low_spades, of_suit
from lanhearts.rules import Card, Hand, Suit
from lanhearts.views.advice import TRIAL_DEALS, Reason

PROBABLY = 65  # trial deals


def _take_jack(s: Situation, card: Card) -> Reason | None:
    if s.jack and s.jack in (*s.lying, card) and s.wins(card):
        return Reason("take-jack", (card,), (s.jack,), numbers=(-s.rules.value(s.jack),))
    return None


def _chase_jack(s: Situation, card: Card) -> Reason | None:
    in_reach = s.jack in s.lying or (s.jack in s.unseen and s.still_to_play)
    if s.jack and in_reach and card.suit is s.jack.suit and card > s.jack and s.tops(card):
        return Reason("chase-jack", (card,), (s.jack,), numbers=(-s.rules.value(s.jack),))
    return None


def _keep_for_jack(s: Situation, card: Card) -> Reason | None:
    if s.jack is None or (card.suit is s.jack.suit and card >= s.jack):
        return None
    if s.jack in s.legal:
        return Reason("keep-jack", (card,), (s.jack,), numbers=(-s.rules.value(s.jack),))
    above = [each for each in of_suit(s.legal, s.jack.suit) if each > s.jack]
    if above and s.jack in s.unseen:
        return Reason("keep-for-jack", (above[-1],), (s.jack,), numbers=(-s.rules.value(s.jack),))
    return None


def _shed_queen(s: Situation, card: Card) -> Reason | None:
    if s.top is None or s.tops(card) or not s.is_costly_spade(card) or s.partner_is_winning:
        return None
    code = "drop-queen" if s.following else "throw-queen"
    return Reason(code, (card,), (s.top.card,), s.led, numbers=(s.rules.value(card),))


def _spare_partner(s: Situation, card: Card) -> Reason | None:
    if s.top and s.partner_is_winning and not s.tops(card) and not s.rules.is_penalty(card):
        costly = [each for each in s.legal if s.rules.is_penalty(each)]
        return Reason("spare-partner", (card,), seat=s.top.seat) if costly else None
    return None


def _duck_points(s: Situation, card: Card) -> Reason | None:
    if s.top and s.following and not s.tops(card) and s.points > 0 and not s.partner_is_winning:
        return Reason("duck-points", (card,), (s.top.card,), numbers=(s.points,))
    return None


def _under_queen(s: Situation, card: Card) -> Reason | None:
    if s.following and s.queen_out and s.still_to_play and low_spades([card]):
        return Reason("under-queen", (card,)) if high_spades(s.legal) else None
    return None


def _hold_queen(s: Situation, card: Card) -> Reason | None:
    if s.following and Card.SQ in s.legal and s.tops(Card.SQ) and card is not Card.SQ:
        return Reason("hold-queen", (card,))
    return None


def _free_trick(s: Situation, card: Card) -> Reason | None:
    clean = not (s.has_penalty or s.rules.is_penalty(card) or s.bonus_at_stake)
    harmless = [each for each in s.legal if not s.rules.is_penalty(each)]
    if clean and not s.still_to_play and s.tops(card) and s.is_highest(card, harmless):
        return Reason("free-trick", (card,))
    return None


def _first_trick(s: Situation, card: Card) -> Reason | None:
    protected = not (s.deal.tricks or s.rules.first_trick_points or s.has_penalty)
    if protected and s.following and (s.is_highest(card, s.legal) or _high_while_safe(s, card)):
        return Reason("first-trick", (card,))
    return None


def _take_anyway(s: Situation, card: Card) -> Reason | None:
    if s.following and all(map(s.wins, s.legal)) and s.is_highest(card, s.legal):
        return Reason("take-anyway", (card,))
    return None


def _duck_for_bonus(s: Situation, card: Card) -> Reason | None:
    if s.top and s.following and not s.tops(card) and s.bonus_at_stake and not s.partner_is_winning:
        return Reason("duck-bonus", (card,), (s.top.card,))
    return None


def _duck_high(s: Situation, card: Card) -> Reason | None:
    if s.top and s.following and not s.tops(card) and not s.is_lowest(card):
        under = [each for each in s.legal if not s.tops(each)]
        return Reason("duck-high", (card,), (s.top.card,)) if s.is_highest(card, under) else None
    return None


def _duck(s: Situation, card: Card) -> Reason | None:
    if s.top and s.following and not s.tops(card):
        return Reason("duck" if s.still_to_play else "duck-lead", (card,), (s.top.card,))
    return None


def _cannot_duck(s: Situation, card: Card) -> Reason | None:
    if s.top and s.following and s.tops(s.legal[0]) and s.is_lowest(card) and not s.wins(card):
        return Reason("cannot-duck", (card,), (s.top.card,))
    return None


def _throw_catcher(s: Situation, card: Card) -> Reason | None:
    if s.discarding and s.queen_out and high_spades([card]):
        return Reason("throw-catcher", (card,))
    return None


def _last_of_suit(s: Situation, card: Card) -> Reason | None:
    if s.following or len(s.held(card.suit)) > 1 or not s.out(card.suit) or len(s.hand) < 3:
        return None
    if Card.SQ in s.hand and card is not Card.SQ:
        return Reason("last-for-queen", (card,), suit=card.suit)
    return Reason("last-of-suit", (card,), suit=card.suit)


def _throw_high(s: Situation, card: Card) -> Reason | None:
    if not (s.discarding and s.is_high(card) and s.is_highest(card, s.legal)):
        return None
    code = "throw-heart" if card.suit is Suit.HEARTS else "throw-high"
    return Reason(code, (card,), suit=card.suit)


def _throw_points(s: Situation, card: Card) -> Reason | None:
    if s.discarding and s.rules.is_penalty(card) and not s.partner_is_winning:
        return Reason("throw-points", (card,), suit=s.led)
    return None


def _draw_queen(s: Situation, card: Card) -> Reason | None:
    if not s.lying and s.queen_out and low_spades([card]) and not high_spades(s.hand):
        return Reason("draw-queen", (card,))
    return None


def _lead_safe(s: Situation, card: Card) -> Reason | None:
    if not s.lying and s.out(card.suit) and not s.out_below(card):
        return Reason("lead-safe", (card,), suit=card.suit)
    return None


def _lead_low(s: Situation, card: Card) -> Reason | None:
    out, below = len(s.out(card.suit)), s.out_below(card)
    if not s.lying and below and not s.is_high(card):
        return Reason("lead-low", (card,), suit=card.suit, numbers=(out - below, out))
    return None


def _high_while_safe(s: Situation, card: Card) -> Reason | None:
    clean = not s.has_penalty and not s.rules.is_penalty(card) and not s.lacked_later(card.suit)
    if clean and s.still_to_play and s.tops(card) and s.is_high(card):
        return Reason("high-while-safe", (card,), suit=card.suit)
    return None


def _shorten(s: Situation, card: Card) -> Reason | None:
    kept = tuple(each for each in s.held(card.suit) if each is not card)
    if s.following or len(kept) != 1 or len(s.out(card.suit)) <= 2 or len(s.hand) <= 3:
        return None
    bares_a_danger = s.is_costly_spade(kept[0]) or (s.queen_out and high_spades(kept))
    return None if bares_a_danger else Reason("shorten", (card,), kept, card.suit)


def _avoid_void(s: Situation, card: Card) -> Reason | None:
    lacked = [each.suit for each in s.legal if s.lacked_later(each.suit)]
    penalties_out = any(map(s.rules.is_penalty, s.unseen))
    if not s.lying and lacked and card.suit not in lacked and penalties_out:
        return Reason("avoid-void", (card,), suit=lacked[0])
    return None


def _keep_guards(s: Situation, card: Card) -> Reason | None:
    exposed = high_spades(s.hand) if s.queen_out else (Card.SQ,) * (Card.SQ in s.hand)
    if exposed and not s.following and low_spades(s.legal) and card.suit is not Suit.SPADES:
        return Reason("keep-guards", (card,), exposed)
    return None


def _spend_high(s: Situation, card: Card) -> Reason | None:
    if s.tops(card) and s.is_high(card) and s.is_highest(card, s.legal):
        return Reason("spend-high", (card,))
    return None


def _keep_low(s: Situation, card: Card) -> Reason | None:
    low = s.held(card.suit)[0]
    if not s.is_lowest(card) and s.out_below(low) < s.out_below(card):
        return Reason("keep-low", (card,), (low,))
    return None


def _keep_exit(s: Situation, card: Card) -> Reason | None:
    safe = [each for each in s.legal if s.out(each.suit) and not s.out_below(each)]
    if not s.following and safe and card not in safe:
        return Reason("keep-exit", (card,), (safe[0],), safe[0].suit)
    return None


def _of_card(
    find: Callable[[Situation, Card], Reason | None],
) -> Callable[[Situation, Hand], Reason | None]:
    return lambda situation, move: find(situation, move[0])


FACTS = (
    Fact(_of_card(_take_jack), "jack"),
    Fact(_of_card(_shed_queen)),
    Fact(_of_card(_spare_partner)),
    Fact(_of_card(_duck_points)),
    Fact(_of_card(_chase_jack), "jack"),
    Fact(_of_card(_under_queen), "queen"),
    Fact(_of_card(_free_trick)),
    Fact(_of_card(_hold_queen), "queen"),
    Fact(_of_card(_first_trick)),
    Fact(_of_card(_take_anyway)),
    Fact(_of_card(_duck_for_bonus), "worth"),
    Fact(_of_card(_duck_high)),
    Fact(_of_card(_duck)),
    Fact(_of_card(_cannot_duck)),
    Fact(_of_card(_throw_catcher), "queen"),
    Fact(_of_card(_draw_queen)),
    Fact(_of_card(_last_of_suit)),
    Fact(_of_card(_throw_high)),
    Fact(_of_card(_lead_safe)),
    Fact(
        _of_card(_lead_low), borne_out=lambda t, _rival: TRIAL_DEALS - t.count("trick") >= PROBABLY
    ),
    Fact(_of_card(_high_while_safe), borne_out=lambda t, _rival: t.count("clean") >= PROBABLY),
    Fact(_of_card(_keep_for_jack), "jack"),
    Fact(_of_card(_shorten)),
    Fact(_of_card(_throw_points)),
    Fact(_of_card(_avoid_void), minor=True),
    Fact(_of_card(_keep_guards), "queen", minor=True),
    Fact(_of_card(_spend_high), borne_out=lambda t, rival: t.gain("points", rival, 1) > 0),
    Fact(_of_card(_keep_low), minor=True),
    Fact(_of_card(_keep_exit), minor=True),
)
