"""Plays simulated evenings full of mishaps, and checks every promise in each.

python scripts/simulate.py --seeds 10000 --jobs 2
python scripts/simulate.py --seed 41
"""

import argparse
import logging
import sys
import time
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.sim.evening import simulate


def attempt(seed: int) -> tuple[int, Counter[str], str]:
    try:
        return seed, simulate(seed), ""
    except Exception as error:
        return seed, Counter(), f"{type(error).__name__}: {error}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, help="repeat one evening, with its traceback")
    parser.add_argument("--seeds", type=int, default=1000, help="how many evenings")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    if args.seed is not None:
        print(dict(simulate(args.seed)))
        return 0
    total: Counter[str] = Counter()
    failures, began = 0, time.monotonic()
    with Pool(args.jobs) as pool:
        seeds = range(args.first, args.first + args.seeds)
        for done, (seed, tally, failure) in enumerate(pool.imap(attempt, seeds, 10), 1):
            total.update(tally)
            failures += bool(failure)
            if failure:
                print(f"seed {seed}: {failure}", flush=True)
            if done % 500 == 0:
                print(f"{done} evenings so far", file=sys.stderr, flush=True)
    for what, count in sorted(total.items()):
        print(f"{count:>10}  {what.replace('_', ' ')}")
    print(f"{args.seeds} evenings, {failures} failed, in {time.monotonic() - began:.0f} s")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
