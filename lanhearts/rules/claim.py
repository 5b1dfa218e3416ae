"""A claim: when a leader's own view proves that it takes every remaining trick."""

from lanhearts.rules.deal import Deal


def holds_only_winners(deal: Deal, seat: int) -> bool:
    """Whatever it leads, and however the others play. Looks at no other hand."""
    hand = deal.hands[seat]
    if not hand or deal.turn != seat or deal.trick or not deal.tricks:
        return False
    seen = {*hand, *(play.card for play in deal.plays)}
    unseen = [card for card in deal.rules.deck if card not in seen]
    return not any(
        out.suit is card.suit and out.rank > card.rank for card in hand for out in unseen
    )
