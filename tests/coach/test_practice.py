from dataclasses import replace

import pytest

from lanhearts import coach
from lanhearts.rules import Card, Position, Rules, cards
from lanhearts.ui.words import lessons
from lanhearts.views.intents import AskHint, PassCards, PlayCard
from tests.bots.positions import TABLES, name, random_deal
from tests.coach.games import ANI, move, run

HANDS = (
    "2C 7C 8C 9C 4D 5D 6D 2S 6S 7S 4H 5H 6H",
    "TC JC QC 9D TD JD 8S 9S QS 8H 9H TH JH",
    "3C 4C 5C 2D 3D 7D 8D 3S 4S AS 2H 3H 7H",
    "6C KC AC QD KD AD 5S TS JS KS QH KH AH",
)
PLAYS = [[0, "2C"], [1, "TC"], [2, "3C"], [3, "AC"], [3, "5S"], [0, "6S"], [1, "QS"]]
UNDER_THE_QUEEN = Position.from_dict(
    {"rules": {"passing": "none"}, "hands": [h.split() for h in HANDS], "plays": PLAYS, "seat": 2}
)


def practice(rules=None, warnings=False, **options):
    game = coach.Practice(
        ANI, rules or Rules(), "easy", seed=5, warnings=warnings, think_s=0.05, **options
    )
    run(game)
    return game


def play_out(game):
    while game.view.must_move:
        move(game)
    return game.view


@pytest.mark.parametrize("rules", TABLES[::3], ids=name)
def test_a_deal_is_played_scored_and_followed_by_the_next(rules):
    game = practice(rules)
    (result,) = play_out(game).results
    assert sum(result.points) == sum(rules.values.values())
    game.act("next")
    assert (game.view.deal.number, game.view.deal.position.scores) == (2, result.scores)
    assert game.view.results == (result,)


def test_a_new_match_follows_the_last_deal():
    game = practice(Rules(deals=1))
    assert play_out(game).phase == "over"
    game.act("next")
    assert (game.view.results, [seat.score for seat in game.view.seats]) == ((), [0] * 4)


def test_every_choice_can_be_taken_back_down_to_the_pass():
    game, seen = practice(), []
    while game.view.must_move:
        if len(game.view.deal.legal) > 1:
            seen.append(game.view)
        move(game)
    for view in reversed(seen):
        game.act("undo")
        assert game.view == view
    assert "undo" not in game.coaching.actions


def test_the_same_deal_again_meets_the_same_answers():
    game = practice()
    first = play_out(game).results
    game.act("again")
    assert game.view.results == ()
    assert play_out(game).results == first


def test_no_other_hand_shows_but_what_is_still_out_does():
    game = practice()
    for _ in range(3):
        move(game)
    deal = game.view.deal
    assert deal.hands[1:] == deal.position.hands[1:] == (None,) * 3
    gone = [card for _, card in deal.position.plays]
    assert cards([*game.coaching.still_out, *gone, *deal.hands[0]]) == Rules().deck
    assert sum(map(len, lessons.still_out(game.coaching).values())) == sum(deal.counts[1:])


def test_a_costly_card_stops_the_deal_until_it_is_taken_back_or_played_on():
    game = practice(warnings=True, start=UNDER_THE_QUEEN)
    move(game, cards("AS"))
    assert (game.view.must_move, game.task) == (False, None)
    assert game.coaching.actions[:2] == ("undo", "play-on")
    assert "was better than A♠" in lessons.speech(game.coaching)
    game.act("play-on")
    assert game.view.must_move
    game.act("undo")
    move(game, cards("4S"))
    assert game.coaching.warning is None


def test_the_warnings_can_be_turned_off():
    game = practice(warnings=True, start=UNDER_THE_QUEEN)
    game.act("warnings")
    move(game, cards("AS"))
    assert (game.coaching.warnings, game.coaching.warning) == (False, None)


def test_an_answer_that_comes_after_the_game_has_moved_on_is_ignored():
    game = practice(start=UNDER_THE_QUEEN)
    game.send(AskHint())
    late = game.task
    move(game, cards("AS"))
    game.finish(late, late.work())
    assert game.view.hint == ()


def test_a_second_tap_for_a_turn_that_is_over_is_dropped():
    game = practice(start=UNDER_THE_QUEEN)
    turn_id = game.view.turn_id
    move(game, cards("AS"))
    view = game.view
    assert game.send(PlayCard(view.deal.legal[0], turn_id)) is None
    assert game.view is view and view.turn_id not in ("", turn_id)


def test_a_wrong_move_is_refused():
    game = practice()
    hand = game.view.deal.legal
    assert game.send(PassCards(hand[:2])).code == "bad-pass"
    assert game.send(PassCards((hand[0],) * 3)).code == "bad-pass"
    assert game.send(PlayCard(Card.C2)).code == "not-your-turn"


@pytest.mark.parametrize("index", [None, 17])
def test_a_review_item_is_tried_again_from_its_own_position_among_bots(index):
    finished = replace(random_deal(Rules(passing="left"), 4), scores=(0,) * 4)
    seat = finished.plays[17].seat
    game = coach.Practice.from_review(finished, seat, index, ANI, "easy", seed=0, warnings=False)
    view = game.view
    assert (view.you, view.must_move) == (seat, True)
    assert view.deal.position.plays == finished.plays[: index or 0]
    assert [each.bot for each in view.seats].count(False) == 1
    again = play_out(game).results[0].position
    assert (again.hands, again.passes[seat - 1]) == (finished.hands, finished.passes[seat - 1])
