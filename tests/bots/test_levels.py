import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count, islice
from random import Random

import pytest

from lanhearts import bots
from lanhearts.bots import arena, baseline, normal
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import imagined
from lanhearts.paths import ASSETS
from lanhearts.rules import Rules, RulesError
from tests.bots.positions import TABLES, before, name, never_late, random_deal, with_house_rules

choose = partial(bots.choose, think_s=0.05, clock=never_late)


@pytest.mark.parametrize("table", TABLES, ids=name)
def test_every_level_moves_legally_at_every_table(table):
    finished = random_deal(with_house_rules(replace(table, passing="left"), Random(name(table))), 1)
    for index in (None, 22, 41):
        position = before(finished, index)
        for level in bots.LEVELS:
            move = choose(position, level)
            assert len(set(move)) == (table.pass_size if index is None else 1)
            assert set(move) <= set(Turn.of(position).legal)


@pytest.mark.parametrize("level", bots.LEVELS)
def test_changing_the_hidden_hands_never_changes_the_move(level):
    finished = random_deal(Rules(passing="left"), 5)
    for index in (None, 2, 12, 24, 36):
        position = before(finished, index)
        other = imagined(Turn.of(position), seed=1)
        assert other.hands != position.hands
        views = (position, other, position.seen_by(position.seat))
        assert len({choose(view, level, seed=7) for view in views}) == 1


def test_threads_get_the_moves_that_one_thread_gets():
    finished = random_deal(Rules(), 8)
    positions = [before(finished, index) for index in range(20, 36, 2)]
    expert = partial(choose, level="expert")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(expert, positions)) == list(map(expert, positions))


def test_an_expert_out_of_time_stops_searching_and_plays_the_networks_move():
    finished = random_deal(Rules(), 9)
    for index in range(4, 40, 4):
        position, clock = before(finished, index), count(step=1000)
        move = bots.choose(position, "expert", think_s=60, clock=partial(next, clock))
        assert move == normal.choose(Turn.of(position), seed=0)
        assert next(clock) <= 2000


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_seat_with_nothing_to_move_is_refused(level):
    finished = random_deal(Rules(passing="left"), 1)
    playing, passing = before(finished, 9), before(finished, None)
    for position, why in [
        (replace(finished, seat=0), "the deal is over"),
        (replace(playing, seat=(playing.seat + 1) % 4), "not seat .'s turn"),
        (replace(playing, seat=None), "told its seat"),
        (replace(playing, hands=(None,) * 4), "its own hand"),
        (replace(passing, passes=(finished.passes[0], None, None, None)), "has passed"),
    ]:
        with pytest.raises(RulesError, match=why):
            bots.choose(position, level)


@pytest.mark.parametrize("weaker", ["easy", "casual"])
def test_normal_beats_the_levels_below_it(weaker):
    levels = (partial(bots.choose, level=level) for level in ("normal", weaker))
    pairs = islice(arena.pairs(Rules(), *levels, seed=0, matches=False), 20)
    assert sum(pair.margin for pair in pairs) / 20 > 2


def test_the_baseline_plays_as_it_always_has():
    played = [
        arena.play_deal(
            arena.dealt(rules, 1, [0] * rules.players, Random(0)), [baseline.choose] * rules.players
        )
        for rules in TABLES
    ]
    moves = repr([(position.passes, position.plays) for position, _ in played])
    assert hashlib.sha256(moves.encode()).hexdigest()[:16] == "df037c009dc9541b"


def test_numpy_waits_until_a_level_needs_it_and_then_starts_no_threads():
    script = """
import os, sys
from lanhearts import bots
from lanhearts.bots import baseline
from lanhearts.rules import Position, Rules
position = Position(Rules(), 1, (0,) * 4, (Rules().deck[::4], None, None, None), (None,) * 4, (), 0)
baseline.choose(position), bots.choose(position, "easy"), bots.choose(position, "casual")
assert "numpy" not in sys.modules
bots.choose(position, "expert", think_s=0.05)
assert sys.platform != "linux" or len(os.listdir("/proc/self/task")) == 1
"""
    plain = {key: value for key, value in os.environ.items() if not key.endswith("_THREADS")}
    subprocess.run([sys.executable, "-c", script], env=plain, check=True)


def test_the_weights_are_under_two_megabytes():
    assert 0 < sum(path.stat().st_size for path in (ASSETS / "bots").glob("*.npz")) < 2_000_000
