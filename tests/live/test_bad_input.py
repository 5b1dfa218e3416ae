"""What goes wrong on real computers gets one plain sentence, and nothing is lost."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.live.household import BRISK, LANHEARTS, finish, kept_its_cards
from tests.live.program import before_trick, running
from tests.needs import need

ALONE = ("--wait-for", 1, "--deals", 1, *BRISK)

SQUATTER = """
import socket, sys
held = [socket.socket(), socket.socket(type=socket.SOCK_DGRAM)]
held[0].bind(("", 24747))
held[0].listen()
held[1].bind(("", 5353))
print(flush=True)
sys.stdin.read()
"""


def failure(program):
    """The one sentence that it ended with."""
    assert program.exit_status() == 1, program.story()
    assert len(program.errors) == 1, program.story()
    assert "unexpected" not in program.errors[0]
    return program.errors[0]


class SmallDisk:
    """A tmpfs that only the programs started with `launcher` can see."""

    def __init__(self, folder, holder):
        self.folder = folder
        self._enter = ("nsenter", "--mount", "--target", str(holder.pid), f"--wd={Path.cwd()}")
        self.launcher = (*self._enter, *LANHEARTS)
        self._filler = Path(f"/proc/{holder.pid}/root{folder}/filler")

    def fill(self):
        with pytest.raises(OSError, match="No space"):
            self._filler.write_bytes(bytes(16 << 20))

    def free(self):
        self._filler.unlink()

    def remount(self, mode):
        subprocess.run([*self._enter, "mount", "-o", f"remount,{mode}", self.folder], check=True)


@pytest.fixture
def disk(house):
    """Holds Ani's home."""
    need("netns")
    folder = house.home_of("Ani")
    folder.mkdir()
    script = 'mount -t tmpfs -o size=8m small "$0" && echo && cat'
    with running(["unshare", "--mount", "sh", "-c", script, folder]) as (holder,):
        yield SmallDisk(folder, holder)


def test_an_unknown_table_and_a_silent_address_are_named(street):
    address = f"{street.lan.address(street.host_of('Nobody'))}:24747"
    by_name, by_address = street.start("Ani", "join", "Attic"), street.start("Ben", "join", address)
    assert "No table called “Attic”" in failure(by_name)
    assert f"Nobody answers at {address}" in failure(by_address)


def test_busy_ports_stop_nobody_from_hosting(street):
    with running(street.command("Ani", [sys.executable, "-c", SQUATTER])):
        ani, ben = street.seat(["Ani", "Ben"])
        finish(ani, ben)
    assert not ani.table["address"].endswith(":24747")
    assert "5353" in ani.expect("notice", code="no-discovery")["message"]


def test_with_no_network_it_says_so_and_plays_with_bots(street):
    street.lan.unplug(street.host_of("Ani"))
    ani = street.start("Ani", "play", *ALONE)
    assert "no network" in ani.expect("notice", code="no-network")["message"]
    finish(ani)


def test_a_damaged_record_is_refused_with_the_first_wrong_event(house):
    ani = house.start("Ani", "host", *ALONE)
    finish(ani)
    whole = ani.record.read_bytes()
    flipped = whole[:-1] + bytes([whole[-1] ^ 1])
    for damaged, cause in ((flipped, "signature"), (whole[:-40], "cut short"), (b"", "not a")):
        ani.record.write_bytes(damaged)
        verdict = house.run("Ani", "verify", ani.record)
        assert (verdict.returncode, verdict.stdout) == (1, "")
        (sentence,) = verdict.stderr.splitlines()
        assert cause in sentence


def test_a_damaged_database_is_set_aside_and_its_match_is_still_resumed(house):
    ani = house.start("Ani", "host", *ALONE)
    turn = ani.play_on(before_trick(5)).await_turn()
    ani.quit()
    database = house.home_of("Ani") / "lanhearts.db"
    with database.open("r+b") as file:
        file.write(b"not a database any more")
    damaged = database.read_bytes()

    again = house.start("Ani", "resume")
    assert again.await_turn()["position"] == turn["position"]
    (aside,) = database.parent.glob("*.damaged-*.db")
    assert aside.name in again.expect("notice", code="database-set-aside")["message"]
    assert aside.read_bytes() == damaged
    finish(again)


def test_two_instances_on_one_home_are_two_players_and_each_resumes_its_own_seat(house):
    home = house.home_of("Ani")
    ani = house.start("Ani", "host", "--wait-for", 2, "--deals", 1, *BRISK)
    ani.expect("table")
    ben = house.start("Ben", "join", home=home)
    assert "already running" in ben.expect("notice", code="second-instance")["message"]
    turn = ben.await_turn()
    ben.kill()

    again = house.start("Ben", "resume", home=home)
    assert again.await_turn()["position"] == turn["position"]
    finish(ani, again)
    assert json.loads(house.run("Ani", "stats", "--json").stdout)["classic"]["matches"] == 1


def test_a_read_only_home_is_named_and_keeps_its_match(house, disk):
    ani = house.start("Ani", "host", *ALONE, launcher=disk.launcher)
    turn = ani.play_on(before_trick(5)).await_turn()
    ani.quit()
    disk.remount("ro")
    assert f"{disk.folder} is read-only" in failure(
        house.start("Ani", "resume", launcher=disk.launcher)
    )
    disk.remount("rw")
    again = house.start("Ani", "resume", launcher=disk.launcher)
    assert again.await_turn()["position"] == turn["position"]


def test_a_disk_that_fills_up_in_a_match_is_named_and_no_card_is_lost(house, disk):
    options = ("--wait-for", 2, "--deals", 1, *BRISK)
    ani = house.start("Ani", "host", *options, launcher=disk.launcher)
    ben = house.start("Ben", "join", ani.expect("table")["id"]).play_on()
    ani.play_on(before_trick(3)).await_turn()
    disk.fill()
    assert "is full" in failure(ani.play_on())
    assert "is full" in failure(house.start("Ani", "resume", launcher=disk.launcher).play_on())

    disk.free()
    deals = finish(house.start("Ani", "resume", launcher=disk.launcher), ben)
    assert all(kept_its_cards(player, deals) for player in house.programs)
