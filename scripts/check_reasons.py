"""Checks the coach's reasons against whole deals, and counts how often each is given.

python scripts/check_reasons.py --positions 2000
python scripts/check_reasons.py --positions 300 --level expert --show
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from lanhearts import bots, coach
from lanhearts.rules import VARIANTS, Rules
from lanhearts.ui.words.coach import why
from tests.bots.positions import with_house_rules
from tests.coach import truth

NO_CHOICE = ("opens", "only", "only-of-suit", "settled", "equal")


def table(variant: str, seed: int) -> Rules:
    """Every other deal has the plain rules; the rest have any size and house rules."""
    rng = Random(seed)
    if seed % 2:
        return Rules(variant)
    players = 4 if VARIANTS[variant].partners else rng.randint(3, 6)
    return with_house_rules(Rules(variant, players), rng)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=2000, help="with a choice, a variant")
    parser.add_argument("--level", choices=bots.LEVELS, default="normal", help="whose moves")
    parser.add_argument("--think", type=float, default=0.1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print every position and sentence")
    args = parser.parse_args()
    given, forecasts, untrue, facts = Counter[str](), defaultdict(list), 0, Counter[str]()
    for variant in VARIANTS:
        codes, seeds = Counter[str](), count(args.seed)
        while (choices := codes.total() - sum(codes[code] for code in NO_CHOICE)) < args.positions:
            seed = next(seeds)
            for at in truth.played(table(variant, seed), seed, args.level, args.think):
                reason = truth.explain(at)
                codes[reason.code] += 1
                true = truth.holds(at, reason)
                for other, fact in truth.candidates(at):
                    facts[fact.code] += 1
                    if not truth.holds(other, fact):
                        untrue += 1
                        print(f"UNTRUE {variant} {seed} {at.index} {fact}")
                untrue += not true
                if forecast := truth.forecast(at, reason):
                    forecasts[reason.code].append(forecast)
                if not true or (args.show and reason.code not in NO_CHOICE):
                    cards = " | ".join(map(" ".join, (at.hand, at.table, at.move)))
                    mark = "" if true else f"UNTRUE {variant} {seed} {at.index} "
                    print(f"{mark}{cards} | {reason.code}: {why(reason)}")
        general = sum(codes[code] for code in coach.GENERAL)
        print(
            f"{variant}: {codes.total()} positions, {choices} with a choice;"
            f" general reasons in {general / choices:.1%} of those"
        )
        given += codes
    print(", ".join(f"{code} {times}" for code, times in given.most_common()))
    print("never given:", ", ".join(sorted(truth.CHECKS.keys() - given.keys())))
    for code, pairs in sorted(forecasts.items()):
        said, came = map(fmean, zip(*pairs, strict=True))
        print(f"{code}: said {said:.0%}, came true in {came:.0%} of {len(pairs)}")
    print(f"{given.total()} reasons given, and {facts.total()} facts that could have been")
    print(f"{untrue} untrue, in {time.process_time():.0f} s of CPU")
    return untrue > 0


if __name__ == "__main__":
    sys.exit(main())
