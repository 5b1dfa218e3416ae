"""What is stored comes back, also after a crash, and each instance has a profile of its own."""

import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from lanhearts.consensus import Changes, Entry, Saved
from lanhearts.store import Store, StoreError, read_profile, schema, stored_bookmarks

TABLE = b"table"
FOUNDED = Saved.founding(b"me", [b"one", b"two"])


def opened(home, **options):
    return closing(Store.open(home, **options))


def test_identity_log_and_seed_outlive_the_process(home):
    with opened(home) as store:
        key = store.secret_key
        store.add_table(TABLE, FOUNDED)
        store.put_seed(TABLE, 3, b"seed")
    with opened(home) as store:
        assert (store.secret_key, len(key), store.notices) == (key, 32, [])
        assert (store.load(TABLE), store.load(b"other")) == (FOUNDED, None)
        assert (store.seed(TABLE, 3), store.seed(TABLE, 4)) == (b"seed", None)


def test_changes_cut_and_append_as_consensus_means_them():
    store, expected = Store.in_memory(), Saved()
    store.add_table(TABLE, expected)
    for changes in (
        Changes(1, None, 0, FOUNDED.entries, 1, True),
        Changes(2, b"you", 1, (Entry(2, "noop", b""),), 1, True),
        Changes(2, b"you", 2, (), 2, False),
    ):
        store.save(TABLE, changes)
        expected = expected.after(changes)
        assert store.load(TABLE) == expected
    store.close()


def test_only_durable_changes_wait_for_the_disk(home):
    with opened(home) as store:
        for durable, level in ((True, 2), (False, 1), (True, 2)):
            with store.transaction(durable=durable) as db:
                assert db.execute("PRAGMA synchronous").fetchone() == (level,)


def test_saving_a_move_takes_no_more_steps_in_a_long_log(home):
    def steps(length):
        counted = []
        with opened(home) as store:
            store.add_table(TABLE, Saved.founding(b"me", [b"move"] * length))
            with store.transaction() as db:
                db.set_progress_handler(lambda: counted.append(1), 1)
            store.save(TABLE, Changes(1, None, length + 1, (Entry(1, "data", b"x"),), 1, True))
        return len(counted)

    assert steps(5000) == steps(5)


def test_bookmarks_come_in_the_order_of_writing_whatever_the_clock_said(home):
    with opened(home) as store:
        store.set_bookmark(b"a", b"first", 30.0)
        store.set_bookmark(b"b", b"second", 4e9)
        store.set_bookmark(b"c", b"third", 20.0)
        store.set_bookmark(b"a", b"fourth", 10.0)
        store.clear_bookmark(b"c")
        assert store.bookmarks() == [(b"a", b"fourth", 10.0), (b"b", b"second", 4e9)]
        assert stored_bookmarks(home) == store.bookmarks()


def test_the_tables_are_those_with_a_log_or_a_seed(home):
    with opened(home) as store:
        store.add_table(b"log", FOUNDED)
        store.put_seed(b"log", 1, b"seed")
        store.put_seed(b"seed", 1, b"seed")
        assert store.table_ids() == [b"log", b"seed"]


def test_the_last_guest_list_is_kept(home):
    with opened(home) as store:
        assert store.guest_list() is None
        store.put_guest_list(b"one")
        store.put_guest_list(b"two")
    with opened(home) as store:
        assert store.guest_list() == b"two"


def test_a_new_identity_lasts_and_has_no_unfinished_table(home):
    with opened(home) as store:
        old = store.secret_key
        store.add_table(TABLE, FOUNDED)
        store.put_seed(TABLE, 1, b"seed")
        store.set_bookmark(TABLE, b"", 1.0)
        store.renew_identity()
        new = store.secret_key
    with opened(home) as store:
        assert (store.secret_key, store.table_ids(), store.bookmarks()) == (new, [], [])
        assert new != old


def test_a_deleted_database_is_reported_once(home):
    Store.open(home).close()
    (home / schema.DATABASE).unlink()
    for expected in ([("database-missing", "")], []):
        with opened(home) as store:
            assert store.notices == expected


def test_dropping_a_table_leaves_the_other_tables(home):
    with opened(home) as store:
        for table in (TABLE, b"other"):
            store.add_table(table, FOUNDED)
            store.put_seed(table, 1, b"seed")
        store.set_bookmark(TABLE, b"", 1.0)
        store.drop_table(TABLE)
        assert (store.load(TABLE), store.seed(TABLE, 1), store.bookmarks()) == (None, None, [])
        assert store.load(b"other") == FOUNDED


def test_a_killed_process_loses_nothing_and_frees_its_profile(home):
    script = (
        "import os, sys, pathlib; from lanhearts.store import Store;"
        "store = Store.open(pathlib.Path(sys.argv[1])); store.put_seed(b't', 1, b'seed');"
        "os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, home], check=True)
    with opened(home) as store:
        assert (store.seed(b"t", 1), store.notices) == (b"seed", [])


def test_a_second_instance_gets_its_own_identity_and_keeps_it(home):
    with opened(home) as first:
        with opened(home) as second:
            assert second.secret_key != first.secret_key
            assert second.notices == [("second-instance", str(home / "profiles" / "2"))]
        with opened(home) as again:
            assert again.secret_key == second.secret_key


def test_resuming_takes_the_free_profile_with_the_latest_unfinished_match(home):
    with opened(home) as first, opened(home) as second:
        first.set_bookmark(TABLE, b"first", 10.0)
        second.set_bookmark(TABLE, b"second", 20.0)
    with opened(home, resuming=True) as one, opened(home, resuming=True) as two:
        assert (one.secret_key, two.secret_key) == (second.secret_key, first.secret_key)
    with opened(home, resuming=True, wanted=lambda _, mark: mark == b"first") as named:
        assert named.secret_key == first.secret_key


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's folder private")
def test_every_file_is_private_to_the_user(home):
    with opened(home) as store, opened(home):
        store.keep_file(home / "records" / "one", b"record")
        files = [path for path in home.rglob("*") if path.is_file()]
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


@pytest.mark.parametrize(
    ("usual", "taken"),
    [("file:///C:/a.db", "file:///C:/a.db"), ("file://nas/ani/a.db", "file:////nas/ani/a.db")],
    ids=["drive", "share"],
)
def test_a_windows_path_becomes_a_uri_without_an_authority(home, monkeypatch, usual, taken):
    monkeypatch.setattr(type(home), "as_uri", lambda _: usual)
    assert schema.read_only_uri(home) == f"{taken}?mode=ro"


def test_a_newer_database_is_refused_and_left_as_it_is(home):
    Store.open(home).close()
    with closing(sqlite3.connect(home / schema.DATABASE)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (home / schema.DATABASE).read_bytes()
    with pytest.raises(StoreError, match="newer lanhearts; update"):
        Store.open(home)
    with pytest.raises(StoreError, match="newer lanhearts"), read_profile(home):
        pass
    assert (home / schema.DATABASE).read_bytes() == before


def test_an_older_database_is_read_as_it_is_and_migrated_when_opened(home, monkeypatch):
    with opened(home) as store:
        store.add_table(TABLE, FOUNDED)
    step = "ALTER TABLE logs ADD COLUMN extra INTEGER DEFAULT 7"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
    with read_profile(home) as db:
        assert db.execute("SELECT extra FROM logs").fetchall() == [(7,)]
    for _ in range(2):
        with opened(home) as store:
            assert (store.load(TABLE), store.notices) == (FOUNDED, [])
