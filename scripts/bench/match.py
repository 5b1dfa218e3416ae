"""How fast a match is among real processes, each figure beside its baseline and target.

Run as root from the checkout, on a quiet machine: python scripts/bench/match.py [ROW ...]

Every process has a network namespace of its own, but all share this machine's cores and disk.
Times are medians, taken when a process's `--ui json` line arrives here.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[2]))
from scripts.bench import bare
from scripts.bench.timed_table import NAMES, TimedTable
from tests.lan import PrivateLan
from tests.live.household import BRISK, Household, finish
from tests.live.program import running

SPECTATORS = 20
WAITING_S = 12
SHORT_DEALS = 10


class Row(NamedTuple):
    what: str
    measured: str
    baseline: str
    target: str
    met: bool

    def __str__(self) -> str:
        return "{:52}{:19}{:50}{:10}".format(*self)


@contextmanager
def household(hosts: int = 4) -> Iterator[Household]:
    with (
        TemporaryDirectory() as folder,
        PrivateLan(hosts) as lan,
        Household(folder, lan, patience_s=900) as house,
    ):
        yield house


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def ratio(what: str, took_s: float, baseline_s: float, baseline: str, most: float) -> Row:
    times = took_s / baseline_s
    measured = f"{ms(took_s)} = {times:.2f}x"
    return Row(what, measured, f"{ms(baseline_s)}: {baseline}", f"{most:g}x", times <= most)


def start() -> Iterator[Row]:
    ours, libraries = [], []
    for _ in range(3):
        with household() as house:
            began = time.monotonic()
            with running(*(house.command(name, bare.LIBRARIES) for name in NAMES)):
                libraries.append(time.monotonic() - began)
            players = [house.start(name, "play", "--wait-for", 4) for name in NAMES]
            ours.append(max(p.await_turn()["at"] for p in players) - players[0].started_at)
    took_s, baseline = median(ours), f"{median(libraries):.2f} s: four load the libraries"
    yield Row("four start together, to their hands", f"{took_s:.2f} s", baseline, "3 s", took_s < 3)


def card() -> Iterator[Row]:
    with household() as house:
        table = TimedTable(house)
        deals = [table.time_a_deal() for _ in range(7)]
        role, there = (sys.executable, "-m", bare.__name__), house.lan.address(0)
        with running(house.lan.command(0, [*role, "echo", there])):
            trip_s = float(subprocess.check_output(house.lan.command(1, [*role, "call", there])))
        commit_s = bare.durable_commit_s(house.folder)
    card_s = median(took_s for cards_s, _ in deals for took_s in cards_s)
    parts = f"TLS {ms(trip_s)} + commit {ms(commit_s)}"
    yield ratio("a card, until all four show it", card_s, trip_s + commit_s, parts, 10)
    deal_s = median(took_s for _, took_s in deals)
    baseline = f"{ms(median(bare.masking_s(4) for _ in range(7)))}: the masks alone, one process"
    yield Row("a fair deal, commit to hands", ms(deal_s), baseline, "150 ms", deal_s < 0.15)


def whole() -> Iterator[Row]:
    def match(names: tuple[str, ...]) -> tuple[float, int]:
        options = ("--auto", "--bots", "normal", "--wait-for", len(names), *BRISK)
        with household() as house:
            players = [house.start(name, "play", *options) for name in names]
            deals = finish(*players)
        return max(p.expect("over")["at"] for p in players) - players[0].started_at, len(deals)

    took_s, deals = sorted(match(NAMES) for _ in range(3))[1]
    alone_s, deals_alone = match(NAMES[:1])
    what = "a bot match to 100 among four, start-up included"
    measured = f"{took_s:.1f} s, {deals} deals"
    baseline = f"{alone_s:.1f} s, {deals_alone} deals: one process"
    yield Row(what, measured, baseline, "10 s", took_s < 10)


def peak_mb(pid: int) -> float:
    (kib,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kib) * 1024 / 1e6


def cpu_s(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def rest() -> Iterator[Row]:
    with household(5) as house, running(house.command("Bare", bare.LIBRARIES)) as (idler,):
        # The fifth seat is a bot's, so that one of the four has the bots in memory.
        table = TimedTable(house, "--bots", "normal", "--players", 5)
        table.skip_to(SHORT_DEALS + 1)
        time.sleep(1)
        pids = [idler.pid, *(player.process.pid for player in table.players)]
        before = [*map(cpu_s, pids)]
        time.sleep(WAITING_S)
        shares = [(cpu_s(pid) - s) / WAITING_S for pid, s in zip(pids, before, strict=True)]
        sizes = [*map(peak_mb, pids)]
    size, share = max(sizes[1:]), max(shares[1:])
    what = "peak memory in ten deals, the largest of four"
    yield Row(what, f"{size:.0f} MB", f"{sizes[0]:.0f} MB: the libraries", "80 MB", size < 80)
    what, baseline = "CPU while waiting for a move, the busiest of four", "an idle zeroconf"
    yield Row(what, f"{share:.2%}", f"{shares[0]:.2%}: {baseline}", "1%", share < 0.01)


def length() -> Iterator[Row]:
    def joining_s(table: TimedTable, attempt: int) -> float:
        spectator, took_s = table.watcher(f"Eve {table.deal} {attempt}")
        spectator.quit()
        return took_s

    with household(10) as one, household(7) as other:
        short, long = TimedTable(one), TimedTable(other)
        empty_s = median(joining_s(short, n) for n in range(3))
        short.skip_to(SHORT_DEALS + 1)
        long.skip_to(10 * SHORT_DEALS + 1)
        joins = [[joining_s(table, n) - empty_s for n in range(3)] for table in (short, long)]
        # The two tables take turns, so that whatever else the machine does falls on both.
        turns = [[table.time_a_deal()[0] for table in (short, long)] for _ in range(4)]
    early_s, late_s = (median(s for turn in turns for s in turn[n]) for n in (0, 1))
    yield ratio("a card after 100 deals", late_s, early_s, "after 10 deals", 1.2)
    what = f"joining after 100 deals, less {empty_s:.1f} s after none"
    yield ratio(what, median(joins[1]), 10 * median(joins[0]), "ten times that after 10", 1.2)


def crowd() -> Iterator[Row]:
    def card_s() -> float:
        return median(s for _ in range(2) for s in table.time_a_deal()[0])

    with household(len(NAMES) + SPECTATORS) as house:
        table = TimedTable(house)
        alone_s = card_s()
        table.spectators = [table.watcher(f"Eve {n}")[0] for n in range(SPECTATORS)]
        shared_s = card_s()
    yield ratio(f"a card with {SPECTATORS} spectators", shared_s, alone_s, "with none", 2)


ROWS = {row.__name__: row for row in (start, card, whole, rest, length, crowd)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    chosen = parser.parse_args().rows or list(ROWS)
    if not set(chosen) <= set(ROWS):
        parser.error(f"the rows are {', '.join(ROWS)}")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start")
    print(f"{Row('what', 'measured', 'baseline', 'target', True)}verdict")
    all_met = True
    for name in chosen:
        for row in ROWS[name]():
            print(f"{row}{'met' if row.met else 'MISSED'}", flush=True)
            all_met &= row.met
    return not all_met


if __name__ == "__main__":
    sys.exit(main())
