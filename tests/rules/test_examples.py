from dataclasses import replace
from random import Random

import pytest

from lanhearts.rules import Card, Deal, IllegalMove, Malformed, Rules, cards, outcome
from lanhearts.rules.scoring import forfeit
from lanhearts.rules.variants import VARIANTS, Variant
from tests.rules.dealer import finished, holding, played_out

HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"
MOON = f"{HEARTS} QS"
QUEEN_AND_THREE, TEN_HEARTS = "QS 2H 3H 4H", HEARTS[9:]


def scores(deal, before=(0, 0, 0, 0), number=1):
    return outcome(deal, number, before).scores


@pytest.mark.parametrize("typed", ["TH", "10h", "th", "10♥", "10♥\ufe0f", " 10 H "])
def test_a_card_is_read_as_people_type_it(typed):
    assert Card.parse(typed) is Card.HT


@pytest.mark.parametrize("typed", ["", "1H", "11H", "QX", "QSS", 7, None, ["QS"]])
def test_anything_else_is_not_a_card(typed):
    with pytest.raises(Malformed):
        Card.parse(typed)


def test_the_two_of_clubs_opens():
    assert holding("2C 9C AS", first_trick=True).legal() == cards("2C")


def test_a_player_void_in_clubs_may_not_throw_points_on_the_first_trick():
    deal = holding("QS 4H KS 9D", after="2C", first_trick=True)
    assert deal.legal() == cards("KS 9D")
    assert deal.refusal(1, Card.SQ) == "no-points-on-first-trick"


def test_a_player_with_only_points_may_play_any_of_them_on_the_first_trick():
    assert holding("QS 4H 9H", after="2C", first_trick=True).legal() == cards("QS 4H 9H")


def test_a_house_rule_allows_points_on_the_first_trick():
    deal = holding("QS 4H 9D", after="2C", first_trick=True, first_trick_points=True)
    assert deal.legal() == cards("QS 4H 9D")


def test_the_king_of_spades_is_a_penalty_card_in_black_maria():
    deal = holding("KS AS JS", after="2C", first_trick=True, variant="black-maria")
    assert deal.legal() == cards("JS")


def test_the_jack_of_diamonds_is_no_penalty_card_in_omnibus():
    assert holding("JD 4H", after="2C", first_trick=True, variant="omnibus").legal() == cards("JD")


def test_suit_must_be_followed():
    deal = holding("3D QS", after="9D")
    assert (deal.legal(), deal.refusal(1, Card.SQ)) == (cards("3D"), "must-follow-suit")


def test_a_heart_may_be_led_only_once_hearts_are_broken():
    assert holding("4H QS 5D").legal() == cards("QS 5D")
    assert holding("4H QS 5D", broken=True).legal() == cards("4H QS 5D")


def test_a_hand_of_hearts_and_the_queen_may_lead_either():
    assert holding("QS 4H 9H").legal() == cards("QS 4H 9H")


@pytest.mark.parametrize("house_rule", [False, True])
def test_the_queen_breaks_hearts_only_by_the_house_rule(house_rule):
    deal = holding("QS", after="2S 3S 4S", queen_breaks_hearts=house_rule).play(3, Card.SQ)
    assert deal.hearts_broken is house_rule


def test_the_highest_card_of_the_suit_led_takes_the_trick_and_leads():
    deal = holding("AS", after="5D 9D AH").play(3, Card.SA)
    assert (deal.turn, deal.points) == (1, (0, 1, 0, 0))


def test_an_illegal_card_is_refused_with_a_reason():
    with pytest.raises(IllegalMove, match="must follow"):
        holding("3D QS", after="9D").play(1, Card.SQ)


@pytest.mark.parametrize(
    ("rules", "offsets"),
    [
        (Rules(), [1, -1, 2, 0, 1]),
        (Rules(passing="rotation"), [1, -1, 2, 1]),
        (Rules(passing="left"), [1, 1]),
        (Rules(passing="none"), [0, 0]),
        (Rules(players=3), [1, -1, 0, 1]),
        (Rules(players=5), [1, -1, 2, -2, 0, 1]),
        (Rules(players=6), [1, -1, 2, -2, 3, 0, 1]),
    ],
)
def test_passes_go_round_in_order(rules, offsets):
    assert [rules.pass_offset(deal + 1) for deal in range(len(offsets))] == offsets


@pytest.mark.parametrize(("number", "leader"), [(1, 1), (2, 3), (3, 2), (4, 0)])
def test_whoever_ends_up_with_the_two_of_clubs_leads_with_or_without_a_pass(number, leader):
    hands = [Rules().deck[start : start + 13] for start in range(0, 52, 13)]
    deal = Deal.start(Rules(), number, hands, [hand[:3] for hand in hands] if number < 4 else None)
    assert (deal.phase, deal.turn) == ("play", leader)


def test_the_queen_and_three_hearts_make_sixteen():
    assert scores(finished(QUEEN_AND_THREE, TEN_HEARTS)) == (16, 10, 0, 0)


def test_106_45_45_20_has_a_winner():
    result = outcome(finished(QUEEN_AND_THREE, TEN_HEARTS), 7, (90, 35, 45, 20))
    assert (result.scores, result.winners) == ((106, 45, 45, 20), (3,))


@pytest.mark.parametrize(("ties", "winners"), [("share", (2, 3)), ("play-on", ())])
def test_equal_lowest_scores_share_the_win_or_play_on(ties, winners):
    deal = finished(QUEEN_AND_THREE, TEN_HEARTS, ties=ties)
    assert outcome(deal, 7, (84, 35, 20, 20)).winners == winners


def test_a_number_of_deals_ends_the_match_whatever_the_scores():
    deal = finished(QUEEN_AND_THREE, TEN_HEARTS, deals=3)
    assert outcome(deal, 2, (200, 0, 1, 2)).winners == ()
    assert outcome(deal, 3, (0, 0, 1, 2)).winners == (2,)


def test_landing_exactly_on_the_target_halves_the_score_before_the_end_is_checked():
    result = outcome(finished(QUEEN_AND_THREE, TEN_HEARTS, exact_reset=True), 7, (84, 0, 0, 0))
    assert (result.scores[0], result.winners) == (50, ())


@pytest.mark.parametrize(
    ("piles", "rules", "expected"),
    [
        ([MOON], {}, (0, 26, 26, 26)),
        ([MOON], {"moon": "subtract"}, (-26, 0, 0, 0)),
        ([MOON], {"sun": True}, (0, 52, 52, 52)),
        ([MOON, "2D"], {"sun": True}, (0, 26, 26, 26)),
        ([MOON, "JD"], {"variant": "omnibus"}, (0, 16, 26, 26)),
        ([MOON], {"variant": "spot"}, (0, 129, 129, 129)),
        ([f"{MOON} KS AS"], {"variant": "black-maria"}, (0, 43, 43, 43)),
        ([MOON, "KS AS"], {"variant": "black-maria"}, (26, 17, 0, 0)),
        ([MOON], {"variant": "teams"}, (0, 52, 0, 52)),
        ([HEARTS, "", "QS"], {"variant": "teams"}, (26, 0, 26, 0)),
    ],
)
def test_a_moon_takes_every_penalty_card_and_is_worth_their_sum(piles, rules, expected):
    assert scores(finished(*piles, **rules)) == expected


def test_a_deal_is_settled_as_soon_as_the_last_point_is_taken():
    position = played_out(Rules(), Random(3))
    stages = [replace(position, plays=position.plays[:n]).replay() for n in range(53)]
    assert [deal.settled for deal in stages] == [sum(deal.points) == 26 for deal in stages]


def test_a_deal_is_not_settled_while_the_jack_or_a_sun_is_still_to_be_had():
    assert not finished(MOON, variant="omnibus").settled
    assert not finished(MOON, sun=True).settled


def test_a_cheat_takes_a_moon_and_the_others_nothing():
    assert forfeit(Rules(), 1, (1, 2, 3, 4), [1]).scores == (1, 28, 3, 4)


@pytest.mark.parametrize(
    "given",
    [{"variant": "teams", "players": 5}, {"target": 0}, {"sun": 1}, {"players": 7}, {"luck": True}],
)
def test_rules_that_cannot_be_played_are_refused(given):
    with pytest.raises(Malformed):
        Rules.from_dict(given)


def test_the_first_releases_rules_are_written_as_it_wrote_them():
    assert list(Rules().to_dict()) == [
        *("variant", "queen_breaks_hearts", "first_trick_points", "passing", "target"),
        *("moon", "sun", "exact_reset", "ties"),
    ]
    assert Rules(no_tricks_bonus=True).to_dict() == Rules().to_dict() | {"no_tricks_bonus": True}


@pytest.mark.parametrize(
    ("before", "rules", "expected"),
    [
        ((60, 80, 30, 0), {}, (34, 80, 30, 0)),
        ((26, 80, 30, 0), {}, (26, 106, 56, 26)),
        ((60, 74, 30, 0), {"exact_reset": True}, (60, 50, 56, 26)),
        ((60, 80, 0, 0), {"ties": "play-on"}, (60, 106, 26, 26)),
        ((60, 50, 30, 0), {"sun": True}, (8, 50, 30, 0)),
        ((60, 0, 0, 0), {"deals": 1}, (34, 0, 0, 0)),
    ],
)
def test_a_safe_moon_subtracts_only_if_adding_ends_the_match_against_it(before, rules, expected):
    assert scores(finished(MOON, moon="safe", **rules), before) == expected


def test_a_deal_is_not_settled_while_a_side_may_yet_lose_its_bonus():
    assert not finished(QUEEN_AND_THREE, TEN_HEARTS, "2D", no_tricks_bonus=True).settled
    assert finished(QUEEN_AND_THREE, TEN_HEARTS, "2D", "3D", no_tricks_bonus=True).settled
    assert finished(QUEEN_AND_THREE, TEN_HEARTS, variant="teams", no_tricks_bonus=True).settled
    assert finished(MOON, no_tricks_bonus=True).settled


def test_a_new_variants_penalty_club_may_follow_to_the_first_trick(monkeypatch):
    monkeypatch.setitem(VARIANTS, "classic", Variant({Card.C3: 3, Card.SQ: 13}))
    hand = cards("3C 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD")
    deal = Deal.start(Rules(), 4, [None, hand, None, None]).play(0, "2C")
    assert deal.legal() == cards("3C")
