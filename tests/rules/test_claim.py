from dataclasses import replace
from random import Random

import pytest

from lanhearts.rules import Deal, Rules
from lanhearts.rules.claim import holds_only_winners


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_leader_who_may_claim_takes_every_trick_however_the_rest_is_played(players):
    rules, rng, claims = Rules(players=players, passing="none"), Random(players), 0
    for _ in range(60):
        deck = rng.sample(rules.deck, len(rules.deck))
        deal, claimer = Deal.start(rules, 1, [deck[seat::players] for seat in range(players)]), None
        while deal.phase != "over":
            seat = deal.turn
            own = replace(
                deal, hands=tuple(h if n == seat else None for n, h in enumerate(deal.hands))
            )
            assert holds_only_winners(own, seat) == holds_only_winners(deal, seat)
            if claimer is None and holds_only_winners(own, seat):
                claimer, claims = seat, claims + (len(deal.hands[seat]) > 1)
            deal = deal.play(seat, rng.choice(deal.legal()))
            assert claimer is None or deal.trick or deal.tricks[-1].winner == claimer
    assert claims
