"""The end of a deal and of a match."""

from functools import partial

import pytest
from msgspec.structs import replace

from lanhearts.rules import Card, Rules
from lanhearts.ui.window.kit import Box, Ui
from lanhearts.ui.window.kit.chart import Series, line_chart
from lanhearts.ui.window.table import summary
from lanhearts.ui.window.table.ending import MatchOver
from lanhearts.ui.window.table.podium import places
from tests.ui.window.driver import Driver
from tests.ui.window.gallery import finished, sample, table


def seated(view, **chosen):
    return table(view, partial(Driver, **chosen))


@pytest.mark.parametrize("variant", ["classic", "omnibus", "spot", "black-maria"])
def test_every_card_that_counts_is_shown_beside_whoever_took_it(variant, monkeypatch):
    view, shown, image = sample(Rules(variant=variant)).scored(), [], summary.card_image
    window = seated(view).wait(2)
    monkeypatch.setattr(
        summary, "card_image", lambda *given: shown.append(given[0]) or image(*given)
    )
    window.draw()
    assert sorted(shown) == sorted(filter(view.rules.value, view.rules.deck))
    taken = [summary.counted(view, seat) for seat in range(4)]
    assert tuple(sum(map(view.rules.value, cards)) for cards in taken) == view.results[-1].points
    taker = next(seat for seat, cards in enumerate(taken) if Card.SQ in cards)
    assert f"{view.seats[taker].name if taker else 'You'} got the queen." in window.text


def test_the_summary_stays_for_as_long_as_the_table_waits_and_asks_for_no_frames():
    window = seated(sample().scored()).wait(2)
    for _frame in range(9):
        window.wait(60)
    assert "got the queen" in window.text and window.app.frame_due_at == float("inf")


def test_the_last_deal_is_summed_up_before_the_celebration():
    over = finished()
    window = seated(replace(over, phase="audit", winners=(), results=over.results[:-1]))
    assert "got the queen" in window.show(over).wait(2).text
    assert isinstance(window.wait(5).app.screen, MatchOver)


def test_the_celebration_comes_to_rest_and_with_reduced_motion_never_moves():
    for settings, moves in ({}, True), ({"reduced_motion": True}, False):
        window = seated(finished(), **settings)
        for _figure in range(6):
            window.draw()
        assert (window.app.frame_due_at <= window.now) == moves
        assert window.wait(7).app.frame_due_at == float("inf")


def test_partners_and_equal_scores_share_a_place():
    view = sample().scored()
    seats = tuple(replace(s, score=n) for s, n in zip(view.seats, (40, 9, 40, 101), strict=True))
    assert places(replace(view, seats=seats)) == {1: 1, 0: 2, 2: 2, 3: 4}
    assert sorted(places(finished(Rules(variant="teams"))).values()) == [1, 1, 2, 2]


def test_a_falling_chart_has_the_lowest_score_at_the_top_and_names_its_axes(monkeypatch):
    ui, heights = Ui(), {}
    monkeypatch.setattr(ui, "text", lambda box, text, **_style: heights.update({text: box.y}))
    lines = [Series("last", [0, 104]), Series("winner", [0, 12])]
    line_chart(ui, Box(0, 0, 600, 300), lines, axes=("Deal", "Points"), falling=True)
    assert heights["Points"] < heights["winner"] < heights["last"] < heights["Deal"]


def test_a_deal_that_is_shown_without_the_earlier_ones_gains_only_its_own_points():
    view = sample(number=3).scored()
    window = seated(replace(view, results=view.results[-1:]))
    assert {f"+{points}" for points in view.results[-1].points if points} == {
        text for text in window.app.ui.written if text.startswith("+")
    }
