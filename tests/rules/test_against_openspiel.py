"""OpenSpiel's Hearts was written by others, so it shares none of our misreadings."""

from itertools import product
from random import Random

import pytest

from lanhearts.rules import Card, Deal, Rules, cards, outcome

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this system")

DIRECTIONS = {1: "Left", -1: "Right", 2: "Across", 0: "No Pass"}


def moves(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


def started(rules, number, random):
    """Both engines, after the same deal and the same passes."""
    options = {
        "qs_breaks_hearts": rules.queen_breaks_hearts,
        "no_pts_on_first_trick": not rules.first_trick_points,
        "can_lead_hearts_instead_of_qs": True,
    }
    state = pyspiel.load_game("hearts", options).new_initial_state()
    state.apply_action(moves(state)[DIRECTIONS[rules.pass_offset(number)]])
    actions, deck = moves(state), random.sample(rules.deck, 52)
    if random.random() < 0.3:  # Long suits bring out the exceptions.
        by_suit = sorted(deck, key=lambda card: card.number + random.gauss(0, 4))
        deck = [by_suit[at % 4 * 13 + at // 4] for at in range(52)]
    for card in deck:
        state.apply_action(actions[card])
    hands = [cards(deck[seat::4]) for seat in range(4)]
    passes = [cards(random.sample(hand, 3)) for hand in hands] if number % 4 else None
    for card in (card for gift in passes or () for card in gift):
        state.apply_action(actions[card])
    return state, Deal.start(rules, number, hands, passes)


@pytest.mark.parametrize(("queen", "points"), list(product([False, True], repeat=2)))
def test_turns_legal_cards_and_scores_are_the_same(queen, points):
    rules, random = Rules(queen_breaks_hearts=queen, first_trick_points=points), Random(7)
    moons = 0
    for number in range(1, 121):
        state, deal = started(rules, number, random)
        while not state.is_terminal():
            theirs = moves(state)
            assert (deal.turn, deal.legal()) == (state.current_player(), cards(theirs))
            card = Card(random.choice(list(theirs)))
            state.apply_action(theirs[card])
            deal = deal.play(deal.turn, card)
        result = outcome(deal, number, (0, 0, 0, 0))
        assert list(result.scores) == [26 - reward for reward in state.returns()]
        moons += result.shooter is not None
    assert moons
