"""A home saved by the first release must open in every later one. Never make it anew.

It holds a finished match of two deals against bots, and a second match left during the pass.
"""

import shutil
from contextlib import closing

import pytest

from lanhearts.archive import Archive, Game
from lanhearts.store import Store
from lanhearts.table import read_record
from tests.archive.matches import RELEASE_1


@pytest.fixture(autouse=True)
def saved_home(home):
    shutil.copytree(RELEASE_1, home)


def test_its_unfinished_match_is_still_there(home):
    with closing(Store.open(home)) as store:
        table_id, _, _ = store.latest_bookmark()
        saved = store.load(table_id)
        assert store.notices == []
        assert saved.commit == len(saved.entries) > 5 and b"Porch" in saved.entries[1].data
        assert any(store.seed(table_id, attempt) for attempt in range(3))


@pytest.mark.parametrize("upgraded", [False, True])
def test_its_history_and_statistics_agree_with_its_record(home, upgraded):
    if upgraded:
        Store.open(home).close()
    archive = Archive(home)
    [match] = archive.matches()
    view = read_record(archive.record(match))
    record = archive.statistics()[Game("classic", 4)]
    assert (match.name, match.deals, match.players[match.you].name) == ("Kitchen", 2, "Ani")
    assert (match.id, match.scores) == (view.match, view.results[-1].scores)
    assert (record.matches, record.points_per_deal) == (1, match.scores[match.you] / 2)
    assert all(result.verified for result in view.results)
