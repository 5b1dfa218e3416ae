"""Measures the bots' play: `python -m scripts.bench.strength --help`, from the checkout.

No clock is read, so a seed gives the same figures on a busy machine as on a quiet one.
"""

import argparse
import os

import lanhearts.bots  # noqa: F401  It limits numpy's threads, so it comes first.
from scripts.bench.strength import fairness, hunt, queens, release

MEASURES = {"fairness": fairness, "queens": queens, "release": release, "hunt": hunt}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench.strength", description=__doc__)
    commands = parser.add_subparsers(dest="measure", required=True)
    for name, module in MEASURES.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.add_argument("--seed", type=int, default=2027)
        module.add_arguments(command)
    args = parser.parse_args()
    MEASURES[args.measure].run(args)
    print(f"{sum(os.times()[:4]):.0f} s of CPU")


if __name__ == "__main__":
    main()
