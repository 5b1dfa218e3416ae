"""Whatever the database loses of the history comes back from the records."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from lanhearts.archive import Archive, file_match, rebuild
from lanhearts.archive.past import record_path
from lanhearts.store import Store, person_of
from lanhearts.table import read_record
from lanhearts.views import Notice
from tests.archive.matches import random_match
from tests.release.evenings import FROZEN, thaw


def everything(home):
    archive = Archive(home)
    return archive.matches(), archive.statistics(), archive.standings()


@pytest.fixture
def before(home):
    """Four matches of one player, and two that she has the records of."""
    thaw("one_laptop", "Ani", home)
    for evening in ("three_laptops", "phones"):
        shutil.copytree(FROZEN / evening / "Ani" / "records", home / "records", dirs_exist_ok=True)
    for hour, path in enumerate(sorted((home / "records").iterdir())):
        os.utime(path, (1e9 + hour * 3600,) * 2)
    (home / "lanhearts.db").unlink()
    assert rebuild(home) == [Notice("database-missing"), Notice("history-rebuilt", "6")]
    return everything(home)


def test_a_lost_database_gives_the_figures_that_filing_gave(home):
    thaw("one_laptop", "Ani", home)
    filed = everything(home)
    for match in filed[0]:
        os.utime(record_path(home, match.id), (match.finished_at,) * 2)
    (home / "lanhearts.db").unlink()
    rebuild(home)
    assert everything(home) == filed and rebuild(home) == []


@pytest.mark.parametrize("table", ["matches", "results", "meetings", "people"])
def test_a_zeroed_page_costs_nothing(home, before, table):
    with closing(sqlite3.connect(home / "lanhearts.db")) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
    with (home / "lanhearts.db").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with closing(Store.open(home)) as running:
        assert running.notices
        rebuild(home)
    assert everything(home) == before


def test_a_database_cut_short_costs_nothing(home, before):
    os.truncate(home / "lanhearts.db", 20_000)
    assert [notice.code for notice in rebuild(home)] == ["database-set-aside", "history-rebuilt"]
    assert everything(home) == before


def test_a_spoilt_or_missing_row_returns_to_its_place(home, before):
    with closing(Store.open(home)) as store, store.transaction() as db:
        db.execute("UPDATE matches SET summary = 'junk' WHERE serial = 2")
        db.execute("DELETE FROM matches WHERE serial = 4")
    assert rebuild(home, thorough=False) == [Notice("history-rebuilt", "2")]
    assert everything(home) == before


def test_a_record_that_is_copied_in_counts_once_and_junk_is_read_once(home, before, monkeypatch):
    [record] = (FROZEN / "cheat" / "Ani" / "records").iterdir()
    for name in ("hearts-1", "hearts-2"):
        shutil.copy(record, home / "records" / f"{name}.lanhearts")
    (home / "records" / "junk.lanhearts").write_bytes(record.read_bytes()[:-1])
    assert rebuild(home) == [Notice("history-rebuilt", "1")]
    archive = Archive(home)
    assert archive.record(archive.matches()[0]) == record.read_bytes()
    monkeypatch.setattr("lanhearts.table.read_record", None)
    assert rebuild(home) == []


def test_an_upgrade_quietly_gives_the_other_laptops_players_their_statistics(home):
    thaw("departed", "Ben", home)
    assert rebuild(home) == []
    archive = Archive(home)
    assert [archive.statistics(each)["classic", 4].deals for each in archive.people()] == [1, 1]


def test_a_new_identity_keeps_its_history_and_meets_the_old_one_as_another(home):
    thaw("two_laptops", "Ani", home)
    record, archive = Archive(home).statistics(), Archive(home)
    with closing(Store.open(home)) as store:
        old = person_of(store.secret_key)
        store.renew_identity()
        new = person_of(store.secret_key)
    assert archive.statistics() == record and archive.people()[0].ids == (new,)
    assert old in {p.person for p in read_record(archive.record(archive.matches()[0])).seats}
    (home / "lanhearts.db").unlink()
    rebuild(home)
    assert [person.ids for person in archive.people() if person.name == "Ani"] == [(new,)]
    assert archive.statistics()["classic", 4].matches == 1


def test_a_clock_that_was_once_ahead_does_not_hold_the_top_of_the_history(home):
    views = [random_match(seed) for seed in range(3)]
    with closing(Store.open(home)) as store:
        for view, at in zip(views, (1.7e9, 4e9, 1.8e9), strict=True):
            file_match(store, view, b"", [("ani", "Ani")], at)
    assert [match.id for match in Archive(home).matches()] == [v.match for v in reversed(views)]
    [record] = Archive(home).statistics().values()
    assert [point.finished_at for point in record.trend] == [1.7e9, 4e9, 1.8e9]
