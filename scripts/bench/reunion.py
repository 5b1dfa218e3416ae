"""How soon a split table is one again, and how soon the player who returns plays their own card.

Run as root from the checkout: python -m scripts.bench.reunion [--rounds 3] [--outage 12]

Real processes play in a private LAN, and one laptop is lost in mid-trick. The clock starts when
the network is mended, the laptop wakes, or its program is started again. The baseline is the row
where all wait: there only the links have to come back.
"""

import argparse
import random
import statistics
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from scripts.chaos import split_trial
from scripts.chaos.split_trial import Split

ONE_TABLE_S, OWN_CARD_S = 5.0, 3.0
ROWS = {
    "Wi-Fi lost, all wait (baseline)": ("cut", "all-wait"),
    "Wi-Fi lost, the others go on": ("cut", "go-on"),
    "Wi-Fi lost, the others score a deal": ("cut", "score"),
    "Wi-Fi lost, both sides score one": ("cut", "both-score"),
    "lid closed, the others score a deal": ("freeze", "score"),
    "killed, the others score a deal": ("kill", "score"),
}


def _cells(figures: Sequence[float | None]) -> str:
    known = [figure for figure in figures if figure is not None]
    return f"{statistics.median(known):8.2f}{max(known):7.2f}" if known else f"{'-':>8}{'-':>7}"


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.bench.reunion", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="matches for each row (default: 3)")
    parser.add_argument("--outage", type=float, default=12, help="its least seconds (default: 12)")
    parser.add_argument("--jobs", type=int, default=2, help="matches at a time (default: 2)")
    args = parser.parse_args()
    targets = f"one table <{ONE_TABLE_S:g}", f"own card <{OWN_CARD_S:g}", "start-up"
    print(f"{'seconds, median and worst':48}", *(f"{each:>14}" for each in targets))
    failed = False
    with ThreadPoolExecutor(max(args.jobs, 1)) as pool:
        # Redialling has a period, so the outages must not all end at one point of it.
        rows = {
            f"{laptops} laptops: {label}": [
                pool.submit(split_trial.run, Split(laptops, False, "play", victim, *how, outage_s))
                for victim in (("guest", "host") * args.rounds)[: args.rounds]
                for outage_s in [args.outage + random.random()]
            ]
            for laptops in (2, 3)
            for label, how in ROWS.items()
        }
        for label, runs in rows.items():
            outcomes = [run.result() for run in runs]
            fields = "one_table_s", "own_card_s", "start_up_s"
            cells = "".join(_cells([getattr(each, field) for each in outcomes]) for field in fields)
            print(f"{label:48}{cells}", flush=True)
            for outcome in (each for each in outcomes if each.trouble):
                failed = True
                print(f"{outcome.split}\n{outcome.trouble}\n", file=sys.stderr)
    return failed


if __name__ == "__main__":
    sys.exit(main())
