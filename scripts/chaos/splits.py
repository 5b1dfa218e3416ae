"""Splits a match of two or three laptops, with and without phones, and brings it together again.

Run as root from the checkout: python -m scripts.chaos.splits [--laptops 2] [--fate score] ...

Each match has a private LAN of its own. It must end at one table, with identical records, every
deal verified and everyone in their own seat; and a split that nobody scored in must cost no deal.
"""

import argparse
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from scripts.chaos import split_trial
from scripts.chaos.split_trial import FATES, Outcome, Split

CHOICES: dict[str, tuple[object, ...]] = {
    "laptops": (2, 3),
    "phones": ("no", "yes"),
    "phase": ("shuffle", "pass", "play", "reveal", "between"),
    "victim": ("host", "guest"),
    "fault": ("cut", "freeze", "kill"),
    "fate": FATES,
}


def _splits(args: argparse.Namespace) -> Iterator[Split]:
    """Unless all are asked for, phases and victims take turns."""
    wanted = {axis: getattr(args, axis) or choices for axis, choices in CHOICES.items()}
    moments = list(product(wanted["victim"], wanted["phase"]))
    homes = product(*(wanted[axis] for axis in ("laptops", "phones", "fault", "fate")))
    possible = (each for each in homes if each[2] == "cut" or each[3] != "both-score")
    for turn, (laptops, phones, fault, fate) in enumerate(possible, args.shift):
        one = moments[(3 * turn + turn // 10) % len(moments)]
        for victim, phase in moments if args.all else [one]:
            yield Split(laptops, phones == "yes", phase, victim, fault, fate)


def _row(outcome: Outcome) -> str:
    times = outcome.one_table_s, outcome.own_card_s
    cells = "".join(f"{'-':>10}" if time_s is None else f"{time_s:10.2f}" for time_s in times)
    verdict = "FAILED" if outcome.trouble else "ok"
    return f"{outcome.split}{cells}{outcome.branches:10}{outcome.voids:6}  {verdict}"


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.chaos.splits", description=__doc__)
    for axis, choices in CHOICES.items():
        parser.add_argument(f"--{axis}", nargs="+", choices=choices, type=type(choices[0]))
    parser.add_argument("--all", action="store_true", help="every phase and victim in each case")
    parser.add_argument("--shift", type=int, default=0, help="pair the phases with other cases")
    parser.add_argument("--jobs", type=int, default=3, help="matches at a time (default: 3)")
    args = parser.parse_args()
    print(f"{'':56}{'one table':>10}{'own card':>10}{'branches':>10}{'void':>6}")
    outcomes = []
    with ThreadPoolExecutor(max(args.jobs, 1)) as pool:
        for outcome in pool.map(split_trial.run, _splits(args)):
            outcomes.append(outcome)
            print(_row(outcome), flush=True)
            if outcome.trouble:
                print(f"{outcome.split}\n{outcome.trouble}\n", file=sys.stderr, flush=True)
    good = sum(not outcome.trouble for outcome in outcomes)
    print(f"\nended at one table, with identical records  {good} of {len(outcomes)}")
    return good != len(outcomes)


if __name__ == "__main__":
    sys.exit(main())
