import pytest

from lanhearts import coach
from lanhearts.ui.words.coach import level_suggestion


@pytest.mark.parametrize(
    ("level", "places", "sides", "suggested"),
    [
        ("casual", "", 4, None),
        ("casual", "411", 4, None),
        ("casual", "4111", 4, "normal"),
        ("casual", "1111", 4, None),
        ("casual", "111111", 4, "normal"),
        ("casual", "1444", 4, "easy"),
        ("normal", "2323232", 4, None),
        ("normal", "23232324", 4, "casual"),
        ("normal", "111", 2, None),
        ("normal", "1111", 2, "expert"),
        ("expert", "111", 4, None),
        ("easy", "444", 4, None),
    ],
)
def test_a_run_suggests_the_next_level_once(level, places, sides, suggested):
    assert coach.suggest_level([(level, int(place), sides) for place in places]) == suggested


def test_a_run_at_another_level_does_not_count():
    assert coach.suggest_level([("easy", 1, 4), ("easy", 1, 4), ("casual", 1, 4)]) is None


def test_the_suggestion_says_which_way_it_goes():
    assert "beating" in level_suggestion("easy", "casual")
    assert "tough" in level_suggestion("normal", "casual")
