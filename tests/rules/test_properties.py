import json
from dataclasses import replace
from random import Random

import pytest

from lanhearts.rules import Position, Rules, RulesError, outcome
from tests.rules.dealer import GAMES, game_id, played_out, with_house_rules

every_game = pytest.mark.parametrize("game", GAMES, ids=game_id)


def positions(game, count):
    random = Random(game_id(game))
    for number in range(1, count + 1):
        yield played_out(with_house_rules(game, random), random, number)


@every_game
def test_every_card_is_played_once_and_every_point_is_taken(game):
    for position in positions(game, 12):
        deal = position.replay()
        assert deal.phase == "over"
        assert sorted(card for _seat, card in deal.plays) == list(game.deck)
        assert sum(deal.points) == sum(game.values.values())


@every_game
def test_without_a_moon_a_side_scores_the_cards_it_took(game):
    for position in positions(game, 12):
        plain = replace(position.rules, exact_reset=False, no_tricks_bonus=False)
        deal = replace(position, rules=plain).replay()
        result = outcome(deal, position.deal, position.scores)
        sides = [game.side(seat) for seat in range(game.players)]
        taken = tuple(sum(deal.points[seat] for seat in side) for side in sides)
        assert (result.scores == taken) == (result.shooter is None)


@every_game
def test_a_seat_that_sees_only_its_own_hand_agrees_with_one_that_sees_all(game):
    for position in positions(game, 3):
        start = replace(position, plays=())
        opened = start.replay()
        seen = [start.seen_by(seat).replay() for seat in range(game.players)]
        for seat, card in position.plays:
            assert seen[seat].legal() == opened.legal()
            assert [seen[seat].refusal(seat, each) for each in game.deck] == [
                opened.refusal(seat, each) for each in game.deck
            ]
            opened, seen = opened.play(seat, card), [deal.play(seat, card) for deal in seen]
            assert {(d.turn, d.points, d.hearts_broken, d.settled) for d in [opened, *seen]} == {
                (opened.turn, opened.points, opened.hearts_broken, opened.settled)
            }


@every_game
def test_a_seats_view_holds_no_card_but_its_own_and_the_pass_to_it(game):
    for position in positions(game, 4):
        start = replace(position, plays=())
        view = start.seen_by(1)
        shown = {card for hand in (*view.hands, *view.passes) for card in hand or ()}
        assert shown == {*position.hands[1], *start.replay().hands[1]}


@every_game
def test_a_position_survives_being_written_down(game):
    for position in positions(game, 4):
        assert Position.from_dict(json.loads(json.dumps(position.to_dict()))) == position


def test_a_position_with_junk_anywhere_is_refused_or_played_but_never_crashes():
    random = Random(1)
    junk = [None, True, -1, 7, 1.5, 10**30, "", "QS", [], [[]], {}, {"a": 1}, [0, "2C"], [None]]
    text = json.dumps(played_out(Rules(), random).to_dict())
    refused = 0
    for _ in range(1500):
        given = parent = json.loads(text)
        key = random.choice(list(given))
        while isinstance(parent[key], list | dict) and random.random() < 0.7:
            parent = parent[key]
            key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        parent[key] = random.choice(junk)
        try:
            Position.from_dict(given).replay()
        except RulesError:
            refused += 1
    assert refused > 1000


@every_game
def test_however_a_settled_deal_is_played_out_it_scores_the_same(game):
    random = Random(0)
    for position in positions(game, 12):
        deal = replace(position, plays=()).replay()
        while not deal.settled and deal.phase == "play":
            deal = deal.play(*position.plays[len(deal.plays)])
        while deal.phase == "play":
            deal = deal.play(deal.turn, random.choice(deal.legal()))
        assert outcome(deal, 1, position.scores) == outcome(position.replay(), 1, position.scores)
