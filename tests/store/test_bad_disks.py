"""A full, read-only or damaged disk gets a clear sentence, and nothing stored is lost."""

import errno
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from lanhearts.consensus import Changes, Entry, Saved
from lanhearts.store import Store, StoreError, read_profile
from lanhearts.store.schema import DATABASE
from tests.needs import need

TABLE = b"table"
LOG = Saved.founding(b"me", [b"move %04d " % number * 10 for number in range(400)])
BIG_MOVE = Changes(2, None, 5, (Entry(2, "data", bytes(60_000)),) * 9, 5, True)
OPEN_AND_READ = """
import pathlib, sys
from lanhearts.store import Store, StoreError, read_profile
home = pathlib.Path(sys.argv[1])
try:
    Store.open(home)
except StoreError as error:
    print(error)
with read_profile(home) as db:
    print(db.execute("SELECT seed FROM seeds").fetchall())
"""


@pytest.fixture
def key(home):
    """The secret key of a home that holds a long log, a seed and a bookmark."""
    with closing(Store.open(home)) as store:
        store.add_table(TABLE, LOG)
        store.put_seed(TABLE, 1, b"seed")
        store.set_bookmark(TABLE, b"mark", 1.0)
        return store.secret_key


def spoil(home, change):
    spoilt = change((home / DATABASE).read_bytes())
    (home / DATABASE).write_bytes(spoilt)
    return spoilt


def no_space(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_full_disk_refuses_the_whole_change_and_recovers_when_there_is_room(home, key):
    with closing(Store.open(home)) as store:
        with store.transaction() as db:
            db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="is full; free some space"):
            store.save(TABLE, BIG_MOVE)
        assert store.load(TABLE) == LOG
        db.execute("PRAGMA max_page_count = 100000")
        store.save(TABLE, BIG_MOVE)
        assert store.load(TABLE) == LOG.after(BIG_MOVE)


def test_a_file_that_does_not_fit_leaves_no_half(home, key, monkeypatch):
    with closing(Store.open(home)) as store:
        monkeypatch.setattr(os, "fsync", no_space)
        with pytest.raises(StoreError, match="is full"):
            store.keep_file(home / "records" / "one", b"record")
    assert list((home / "records").iterdir()) == []


def test_a_disk_that_turns_read_only_is_named(home, key):
    with closing(Store.open(home)) as store:
        with store.transaction() as db:
            pass
        db.execute("PRAGMA query_only = ON")
        with pytest.raises(StoreError, match="is read-only; allow writing"):
            store.put_seed(TABLE, 2, b"new")
        assert store.seed(TABLE, 1) == b"seed"


@pytest.mark.skipif(sys.platform == "win32", reason="no mode makes a Windows folder read-only")
def test_a_read_only_home_is_named_and_can_still_be_read(home, key):
    command = [sys.executable, "-X", "utf8", "-c", OPEN_AND_READ, home]
    if os.geteuid() == 0:  # who may otherwise write anywhere
        need("setpriv")
        command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all", *command]
    for path in (*home.iterdir(), home):
        path.chmod(0o500)
    try:
        refusal, seeds = subprocess.check_output(command, encoding="utf-8").splitlines()
    finally:
        for path in (home, *home.iterdir()):
            path.chmod(0o700)
    assert "is read-only" in refusal and "LANHEARTS_HOME" in refusal
    assert seeds == "[(b'seed',)]"


def test_a_home_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(StoreError, match=r"file cannot be used \(.+\); check"):
        Store.open(tmp_path / "file")


def test_a_closed_store_raises_only_its_own_error(home):
    store = Store.open(home)
    store.close()
    store.close()
    with pytest.raises(StoreError):
        store.load(TABLE)


def test_a_database_of_junk_is_set_aside_each_time_and_the_identity_survives(home, key):
    for junk in (b"junk" * 5000, b"more" * 5000):
        (home / DATABASE).write_bytes(junk)
        with closing(Store.open(home)) as store:
            [(code, aside)] = store.notices
            assert (code, Path(aside).read_bytes()) == ("database-set-aside", junk)
            assert store.secret_key == key
    assert len(list(home.glob("*.damaged-*.db"))) == 2


def test_one_changed_byte_in_a_move_keeps_the_log_up_to_that_move(home, key):
    spoil(home, lambda data: data.replace(b"move 0300", b"mole 0300"))
    with closing(Store.open(home)) as store:
        assert store.load(TABLE) == Saved(1, b"me", LOG.entries[:301], 301)
        assert store.seed(TABLE, 1) == b"seed" and store.bookmarks()
    with closing(Store.open(home)) as store:
        assert store.is_cut(TABLE)
        store.mark_whole(TABLE)
        assert not store.is_cut(TABLE)


def test_damage_elsewhere_does_not_mark_a_log_as_cut(home, key):
    with read_profile(home) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'people'")
    spoil(home, lambda data: data[: (page - 1) * 4096] + bytes(4096) + data[page * 4096 :])
    with closing(Store.open(home)) as store:
        assert store.notices and store.load(TABLE) == LOG and not store.is_cut(TABLE)


def test_a_wiped_first_page_loses_nothing(home, key):
    spoil(home, lambda data: bytes(4096) + data[4096:])
    with closing(Store.open(home)) as store:
        assert (store.load(TABLE), store.seed(TABLE, 1)) == (LOG, b"seed")


def test_a_file_cut_short_keeps_what_is_left(home, key):
    spoil(home, lambda data: data[:-6000])
    with closing(Store.open(home)) as store:
        assert store.seed(TABLE, 1) == b"seed" and store.load(TABLE).commit > 250


@pytest.mark.parametrize("seed", range(30))
def test_random_damage_never_stops_the_game_or_yields_a_false_move(home, key, seed):
    rng = Random(seed)
    length = rng.choice([1, 40, 4096])

    def scribble(data):
        at = rng.randrange(rng.choice([4096, len(data) - length]))
        return data[:at] + rng.randbytes(length) + data[at + length :]

    spoilt = spoil(home, scribble)
    with closing(Store.open(home)) as store:
        entries = (store.load(TABLE) or Saved()).entries
        assert store.secret_key == key and entries == LOG.entries[: len(entries)]
        assert entries == LOG.entries or store.is_cut(TABLE)
        assert all(Path(aside).read_bytes() == spoilt for _, aside in store.notices)
        store.add_table(b"next", LOG)
    with closing(Store.open(home)) as store:
        assert store.notices == [] and store.load(b"next") == LOG


@pytest.mark.parametrize("content", [b"", b"junk", None])
def test_a_lost_identity_file_is_restored_from_the_database(home, key, content):
    (home / "identity.key").unlink()
    if content is not None:
        (home / "identity.key").write_bytes(content)
    with closing(Store.open(home)) as store:
        assert store.secret_key == key


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")
@pytest.mark.parametrize("delete", [lambda home: (home / DATABASE).unlink(), shutil.rmtree])
def test_a_database_that_is_deleted_mid_match_is_put_back(home, key, delete):
    with closing(Store.open(home)) as store:
        store.put_seed(TABLE, 2, b"before")
        delete(home)
        store.put_seed(TABLE, 3, b"after")
        with read_profile(home) as db:
            assert db.execute("SELECT count(*) FROM seeds").fetchall() == [(3,)]
        delete(home)
    with closing(Store.open(home)) as store:
        assert (store.secret_key, store.notices, store.load(TABLE)) == (key, [], LOG)
        assert [store.seed(TABLE, n) for n in (2, 3)] == [b"before", b"after"]
