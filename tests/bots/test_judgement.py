"""Positions in which any club player knows the move."""

import pytest

from lanhearts import bots
from lanhearts.rules import cards
from tests.bots.positions import facing, never_late

WEAK = "3C 4C 5C 2D 3D 7D 8D 2H 3H 7H"
counting = pytest.mark.parametrize("move", ["normal", "expert"], indirect=True)


@pytest.fixture(params=["casual", "normal", "expert"])
def move(request):
    def move(position):
        return bots.choose(position, request.param, think_s=0.08, clock=never_late)[0]

    return move


def test_a_queen_that_can_be_ducked_is_ducked(move):
    assert move(facing(WEAK + " 3S 4S AS", "2C 3C AC 6C | 5S 6S QS")) in cards("3S 4S")


def test_the_queen_is_dropped_under_the_ace(move):
    assert move(facing(WEAK + " 3S JS QS", "2C 3C AC 6C | 5S 6S AS")) == "QS"


def test_the_queen_is_not_dropped_on_a_partner(move):
    hand = "3C 4C 5C 2D 3D 7D 2H 3H 2S 3S 4S JS QS"
    plays = "2C 3C AC 6C | 4D AD 5H 2D | 7C 6H 4C KC | 5S AS 6S"
    assert move(facing(hand, plays, variant="teams")) != "QS"


def test_the_jack_of_diamonds_is_taken_in_omnibus(move):
    hand = "3C 4C 5C 2D 3D AD 2H 3H 7H 2S 3S 4S 8S"
    assert move(facing(hand, "2C 3C AC 6C | 5D JD 6D", variant="omnibus")) == "AD"


def test_the_king_of_spades_is_dropped_under_the_ace_in_black_maria(move):
    position = facing(WEAK + " 3S JS KS", "2C 3C AC 6C | 5S 6S AS", variant="black-maria")
    assert move(position) == "KS"


@counting
def test_a_moon_is_stopped_for_a_few_points(move):
    hand = "3C 4C 5C 2D 3D 7D 2H 3H 4H JH 2S 3S 4S"
    plays = "2C 3C AC 6C | AS QS 9H 2S | AH 5H 6H 2H | KH 7H 8H 3H | TH 5D 4D"
    assert move(facing(hand, plays)) == "JH"


@counting
def test_a_moon_is_shot_when_it_is_on(move):
    hand = "3C AC KC QC AD KD 2S AS AH KH QH JH TH"
    assert move(facing(hand, "2C 3C JC 6C | 5S QS 2H")) == "AS"


def test_the_queen_is_not_given_to_a_seat_whose_going_out_would_lose_the_match(move):
    hand = "3C 2D 3D 7D 8D 9D 2S 3S 4S 5S QS 2H 3H"
    plays = "2C 3C AC 6C | KC 7C 8C"
    assert move(facing(hand, plays, scores=(40, 65, 92, 70))) != "QS"


@counting
def test_a_suit_that_nobody_else_holds_is_not_led_while_the_lead_can_be_lost(move):
    hand = "3C 4C 5C 7C 8C 9C TC JC KC AC 5S 8S 9S"
    plays = "2C AC 6C QC | 8S 2S JS 2H | 3S 3H 9S 4S"
    assert move(facing(hand, plays)) == "5S"


def test_casual_misses_a_moon_that_normal_stops():
    hand = "3C 4C 5C 2D 3D 7D 2H 3H 4H JH 2S 3S 4S"
    position = facing(hand, "2C 3C AC 6C | AS QS 9H 2S | AH 5H 6H 2H | KH 7H 8H 3H | TH 5D 4D")
    assert bots.choose(position, "casual") == cards("4H")


def test_a_free_trick_is_left_alone_to_keep_the_bonus_for_no_tricks(move):
    hand = "3C 4C 5C 7C 2D 3D 4D 5D AD 2H 3H 2S 3S"
    plays = "2C 3C AC 6C | AS QS 4S 2S | 5S 5H 6S 3S | 8C 4C KC 9C | 7D 9D TD"
    assert move(facing(hand, plays, no_tricks_bonus=True)) != "AD"
