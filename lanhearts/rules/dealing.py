"""Whether hands can have been dealt, and passes made from them."""

from collections.abc import Sequence

from lanhearts.rules.cards import Card, Hand
from lanhearts.rules.errors import IllegalMove, Malformed
from lanhearts.rules.house import Rules


def check_hands(rules: Rules, hands: Sequence[Hand | None]) -> None:
    if len(hands) != rules.players:
        raise Malformed(f"the rules say {rules.players} players, but {len(hands)} hold hands")
    dealt: list[Card] = []
    for seat, hand in enumerate(hands):
        if hand is not None and len(hand) != rules.hand_size:
            raise Malformed(f"seat {seat} is dealt {len(hand)} cards, not {rules.hand_size}")
        dealt += hand or ()
    if len(set(dealt).intersection(rules.deck)) == len(dealt):
        return
    for card in dealt:
        if dealt.count(card) > 1:
            raise Malformed(f"{card} is dealt twice")
        if card not in rules.deck:
            raise Malformed(f"{card} is taken out of the deck for {rules.players} players")


def check_passes(
    rules: Rules, offset: int, hands: Sequence[Hand | None], passes: Sequence[Hand | None]
) -> None:
    if len(passes) != rules.players:
        raise Malformed("passes must hold a list of cards, or null, for each seat")
    elsewhere = {card for hand in hands for card in hand or ()}
    for seat, (hand, gift) in enumerate(zip(hands, passes, strict=True)):
        if not offset:
            if gift:
                raise IllegalMove("bad-pass", f"seat {seat} passes in a deal without a pass")
            continue
        if gift is None:
            continue
        if not len(gift) == len(set(gift)) == rules.pass_size:
            message = f"seat {seat} must pass {rules.pass_size} different cards"
            raise IllegalMove("bad-pass", message)
        for card in gift:
            held = card in hand if hand else card in rules.deck and card not in elsewhere
            if not held:
                raise IllegalMove("bad-pass", f"seat {seat} passes {card}, which it was not dealt")
        elsewhere.update(gift)
