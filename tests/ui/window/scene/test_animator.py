"""How views become motion, pauses and sounds."""

import random

import pytest

from lanhearts.rules import Card, Rules
from lanhearts.ui.window.scene.plates import tags_for
from tests.ui.sample_views import SampleDeal
from tests.ui.window.scene.stage import Stage

SAMPLE = SampleDeal(seed=2)


def at_rest(stage):
    pieces = stage.animator.cards.pieces
    return sorted((p.sight(stage.now).pose, p.spot.card or "") for p in pieces)


def play_through(stage, views, pause=2.0):
    for view in views:
        stage.show(view)
        stage.wait(pause)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("viewer", [{"you": 2}, {"you": None}, {"you": None, "all_open": True}])
def test_after_any_jumps_the_cards_lie_as_if_that_view_had_come_first(players, viewer):
    rules, chance = Rules(players=players), random.Random(players)
    views = [v for n in (1, 2) for v in SampleDeal(rules, number=n, **viewer).views()]
    stage, index = Stage(), 0
    for _round in range(10):
        for _jump in range(6):
            index = (index + chance.choice([1, 1, 1, 2, 5, -1, -3, 40])) % len(views)
            stage.show(views[index])
            stage.wait(chance.choice([0, 0.1, 0.5]))
            assert len(stage.animator.cards.pieces) == len(rules.deck)
        assert stage.scene.busy_until(stage.now) < stage.now + 4
        stage.wait(4)
        assert at_rest(stage) == at_rest(Stage(views[index]))


def test_tables_of_any_kind_may_follow_each_other():
    six = SampleDeal(Rules(players=6), you=5)
    views = [six.after(9), SAMPLE.waiting(), SampleDeal(Rules(players=3), you=None).scored()]
    stage = Stage()
    for view in (*views, six.passing([1]), SAMPLE.dealing(), SAMPLE.scored()):
        stage.show(view)
        stage.scene.say(5, "hello", stage.now)
        stage.now += 0.2
        stage.draw()
        assert len(stage.scene.layout.places) == view.rules.players
        assert view.you in (None, stage.scene.angle)


def test_a_whole_deal_in_one_instant_is_caught_up_with_in_under_two_seconds():
    stage = Stage()
    play_through(stage, SAMPLE.views(), pause=0)
    assert stage.scene.busy_until(stage.now) < stage.now + 2


def test_dealing_is_over_before_the_first_move_comes():
    stage = Stage(SAMPLE.scored())
    following = SampleDeal(seed=2, number=2)
    play_through(stage, [following.dealing(), following.passing()], pause=0)
    assert 1 < stage.scene.busy_until(stage.now) - stage.now <= 1.6


def test_a_played_card_rises_from_its_players_hand_and_turns_over():
    seat, card = SAMPLE.plays[0]
    stage = Stage(SAMPLE.after(0))
    stage.show(SAMPLE.after(1))
    piece = stage.animator.cards.find(card)
    start, middle, end = (piece.sight(stage.now + after) for after in (0, 0.14, 1))
    assert piece.legs[0].start.zone == ("hand", seat)
    assert start.pose.flip > middle.pose.flip > end.pose.flip == 0
    assert middle.altitude > end.altitude == end.pose.z == 0


def test_passed_cards_travel_from_giver_to_receiver():
    stage = Stage(SAMPLE.passing())
    stage.show(SAMPLE.passing([3]))
    flights = [p.legs[0] for p in stage.animator.cards.pieces if p.spot.zone == ("pass", 0)]
    assert [leg.start.zone for leg in flights] == [("hand", 3)] * 3
    stage.wait(1)
    stage.show(SAMPLE.after(0))
    for card in SAMPLE.position.passes[3]:
        assert stage.animator.cards.find(card).legs[0].start.zone == ("pass", 0)


@pytest.mark.parametrize("settings", [{}, {"reduced_motion": True}])
def test_a_finished_trick_stays_a_moment_and_then_goes_to_its_winner(settings):
    stage = Stage(SAMPLE.after(3), **settings)
    stage.show(SAMPLE.after(4))
    stage.wait(1)
    assert len(stage.lying("trick")) == 4
    stage.wait(0.5)
    winner = SAMPLE.after(4).deal.tricks[0].winner
    assert sum(p.spot.zone == ("pile", winner) for p in stage.animator.cards.pieces) == 4


def test_the_next_lead_does_not_wait_for_the_finished_trick():
    stage = Stage(SAMPLE.after(3))
    play_through(stage, [SAMPLE.after(4), SAMPLE.after(5)], pause=0)
    assert stage.lying("trick") == [SAMPLE.plays[4].card]


def test_speed_shortens_flights_and_reduced_motion_leaves_none():
    def flight_s(**settings):
        stage = Stage(SAMPLE.after(0), **settings)
        stage.show(SAMPLE.after(1))
        return stage.scene.busy_until(stage.now) - stage.now

    assert flight_s(speed=2) == pytest.approx(flight_s() / 2)
    assert flight_s() > flight_s(reduced_motion=True) == 0


def test_each_great_moment_comes_once_in_a_deal():
    stage = Stage()
    play_through(stage, SampleDeal(seed=2, moon=True).views())
    counts = [stage.ear.heard.count(name) for name in ("deal", "card", "hearts", "queen", "moon")]
    assert counts == [1, 52, 1, 1, 1]


def test_the_score_sheet_waits_longer_for_a_moon():
    def busy_s(sample):
        stage = Stage(sample.after(51))
        play_through(stage, [sample.after(52), sample.scored()], pause=0)
        return stage.scene.busy_until(stage.now) - stage.now

    assert 1 < busy_s(SAMPLE) < 2.5 < busy_s(SampleDeal(seed=2, moon=True)) < 7


def test_arriving_late_or_stepping_back_celebrates_nothing():
    sample = SampleDeal(seed=2, moon=True)
    stage = Stage(sample.scored())
    play_through(stage, map(sample.after, range(52, 0, -1)), pause=0.2)
    assert not {"card", "hearts", "queen", "moon"} & set(stage.ear.heard)


def test_only_a_spectator_sees_the_hands_laid_open_and_only_after_the_last_trick():
    sample = SampleDeal(you=None)
    stage = Stage(sample.after(51))
    play_through(stage, [sample.after(52), sample.scored()], pause=0.2)
    assert stage.lying("hand") == []
    stage.wait(3)
    assert sorted(stage.lying("hand")) == list(Card)
    assert Stage(SAMPLE.scored()).lying("hand") == []


def test_a_spectator_can_take_any_seats_angle_and_keeps_it():
    sample = SampleDeal(you=None)
    stage = Stage(sample.after(2))
    stage.scene.angle = 7
    stage.show(sample.after(3))
    plates = [place.plate.center for place in stage.scene.layout.places]
    assert [stage.scene.seat_at(plate) for plate in plates] == [3, 0, 1, 2]
    assert stage.scene.seat_at(stage.scene.layout.middle) is None


def test_after_a_moon_the_plates_show_what_the_deal_cost():
    sample = SampleDeal(seed=2, moon=True)
    moment = Stage(sample.scored()).animator.moment
    assert sorted(tags_for(moment, seat).points for seat in range(4)) == [0, 26, 26, 26]
