from dataclasses import replace
from random import Random

import numpy as np
import pytest

from lanhearts import bots
from lanhearts.bots.bits import count, mask_of
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds, imagined
from lanhearts.rules import Card, Play, Position, Rules, RulesError, cards
from tests.bots.positions import TABLES, before, facing, name, random_deal, with_house_rules


@pytest.mark.parametrize("table", TABLES, ids=name)
def test_every_legal_position_can_be_dealt_out_in_a_way_that_the_engine_accepts(table):
    for seed in range(4):
        finished = random_deal(with_house_rules(table, Random(seed)), seed, lopsided=seed > 0)
        for index in range(seed, len(finished.plays), 13):
            turn = Turn.of(before(finished, index))
            world = imagined(turn, seed)
            assert Position.from_dict(world.to_dict()).replay().legal() == turn.legal
            assert world.seen_by(turn.seat) == turn.position


def test_in_tight_positions_every_world_gives_each_seat_its_share_and_respects_its_voids():
    finished = random_deal(Rules(players=6), 2, lopsided=True)
    for index in range(6, 48, 5):
        open_position = before(finished, index)
        deal = open_position.replay()
        batch = Worlds(Turn.of(open_position)).deal(100, np.random.default_rng(0))
        assert ([len(hand) for hand in deal.hands] == count(batch.hands).T).all()
        assert (batch.hands.sum(axis=0) == sum(map(mask_of, deal.hands))).all()
        assert not (batch.hands & batch.voids).any()


def test_a_seat_that_did_not_drop_the_queen_under_the_ace_is_thought_not_to_have_her():
    hand = "AC 3C 4C 2D 3D 4D 5D 2S 3S 4S 2H 3H 4H"
    position = facing(hand, "2C AC 5C 6C | 2S AS JS 5S | 6D 7D 8D")
    batch = Worlds(Turn.of(position)).deal(400, np.random.default_rng(0))
    assert (batch.hands[3] & mask_of([Card.SQ]) != 0).mean() < 0.15


HAND = "2C 3C 4C 5C 2D 3D 4D 5D 2S 3S 4S 2H 3H"
IMPOSSIBLE = {
    "nobody can hold the missing clubs": facing(HAND, "2C 6D 7D 8D"),
    "a heart led unbroken, then a club": facing(
        HAND, "2C AC 6C 7C | 4H 5H 6H 2H | 8C 3C 9C TC | 6D 7D"
    ),
    "a heart on the first trick, then a diamond": facing(HAND, "2C 4H 6C AC | 6D 2D 7D 8D | 9D TD"),
}


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("why", IMPOSSIBLE)
def test_plays_that_fit_no_deal_are_refused(why, level):
    IMPOSSIBLE[why].replay()
    with pytest.raises(RulesError, match=r"no deal|cannot have held"):
        bots.choose(IMPOSSIBLE[why], level)


def test_a_passed_card_played_by_another_seat_than_its_receiver_is_refused():
    passes = (cards("3C 4C 5C"), None, None, cards("6D 7D 8D"))
    plays = tuple(map(Play, range(4), map(Card.parse, ["2C", "AC", "3C", "6C"])))
    plays += tuple(map(Play, (1, 2, 3), cards("9D TD JD")))
    position = replace(facing(HAND, "2C 6D 7D 8D"), rules=Rules(), passes=passes, plays=plays)
    with pytest.raises(RulesError, match="seat 2 cannot have held 3C") as refused:
        bots.choose(position, "normal")
    assert refused.value.at == 2
