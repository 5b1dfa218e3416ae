"""How soon two machines in different rooms hear each other again after an outage.

Run as root from the checkout: python scripts/bench/mending.py [--against CHECKOUT] [SECONDS ...]

Each case has a private LAN of its own. When the fault is mended both machines change their adverts,
and the clock stops when each has the other's. `--against` runs another checkout beside this one.
"""

import argparse
import asyncio
import os
import random
import signal
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lanhearts.net import Lan

ROOT = Path(__file__).parents[2]
CASES = ("cut", "cut, multicast only", "cut, one firewall", "new address", "lid closed")


class Watcher:
    """Prints the time whenever the neighbour shows a new advert."""

    def __init__(self) -> None:
        self.lan: Lan | None = None
        self.seen: set[bytes] = set()

    def neighbours_changed(self) -> None:
        for neighbour in self.lan.neighbours.values() if self.lan else ():
            # Version 0.1 calls it a card.
            advert = getattr(neighbour, "card", b"") or getattr(neighbour, "advert", b"")
            if advert not in self.seen:
                self.seen.add(advert)
                print(time.monotonic(), flush=True)

    def __getattr__(self, event: str) -> object:
        return lambda *_: None


async def machine() -> None:
    watcher = Watcher()
    watcher.lan = await Lan.start(os.urandom(32), None, watcher)  # type: ignore[arg-type]
    watcher.lan.enter(os.urandom(8), "")
    while await asyncio.to_thread(sys.stdin.readline):
        watcher.lan.publish(os.urandom(8))


def exchange_s(pair: list["subprocess.Popen[str]"]) -> float:
    began = time.monotonic()
    for each in pair:
        print(file=each.stdin, flush=True)
    return max(float(each.stdout.readline()) for each in pair if each.stdout) - began


def measure(checkout: Path, case: str, outages_s: list[float]) -> list[float]:
    from tests.lan import PrivateLan

    def lay_out() -> None:
        lan.mend()
        if "multicast" in case:
            lan.no_broadcast()
        if "firewall" in case:
            lan.firewall(1)

    with PrivateLan(2) as lan:
        lay_out()
        command = ["env", f"PYTHONPATH={checkout}", sys.executable, __file__, "--machine"]
        pair = [
            subprocess.Popen(
                lan.command(host, command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
            for host in lan.hosts
        ]
        try:
            exchange_s(pair)
            times = []
            for turn, outage_s in enumerate(outages_s):
                time.sleep(random.uniform(3, 5))
                lan.cut(1)
                if case == "lid closed":
                    pair[1].send_signal(signal.SIGSTOP)
                if case == "new address":
                    lan.unplug(1)
                time.sleep(outage_s)
                if case == "new address":
                    lan.readdress(1, f"192.168.77.{100 + turn}")
                lay_out()
                pair[1].send_signal(signal.SIGCONT)
                times.append(exchange_s(pair))
            return times
        finally:
            for each in pair:
                each.kill()
                each.communicate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outages_s", nargs="*", type=float, default=[3, 6, 12, 45, 180])
    parser.add_argument("--against", type=Path)
    args = parser.parse_args()
    sys.path.append(str(ROOT))
    runs = [(checkout, case) for checkout in filter(None, (ROOT, args.against)) for case in CASES]
    with ThreadPoolExecutor(len(runs)) as pool:
        results = pool.map(lambda run: measure(*run, args.outages_s), runs)
        print(f"{'outage in seconds':36}", *(f"{s:5.0f}" for s in args.outages_s), "median")
        for (checkout, case), times in zip(runs, results, strict=True):
            figures = (f"{s:5.1f}" for s in (*times, statistics.median(times)))
            print(f"{checkout.name[:14]:15}{case:21}", *figures)


if __name__ == "__main__":
    if sys.argv[1:] == ["--machine"]:
        asyncio.run(machine())
    else:
        main()
