"""Cuts off, freezes or kills one of four real processes in each phase, and times the recovery.

Run as root from the checkout: python -m scripts.chaos [--phase pass play] [--fault kill] ...

Each match has a private LAN of its own. The exit status is 1 if one did not finish with the same
cards and identical records; what its machines last said is then printed.
"""

import argparse
import statistics
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from scripts.chaos import trial
from scripts.chaos.cases import CHOICES, Case, cases
from scripts.chaos.trial import Outcome

NEW_HOST_TARGET_S = 3.0


def _row(outcome: Outcome) -> str:
    times = outcome.new_host_s, outcome.rejoin_s, outcome.stand_in_s
    remarks = ["FAILED" if outcome.trouble else "ok"]
    if outcome.start_up_s:
        remarks.append(f"{outcome.start_up_s:.2f} s to start again")
    if outcome.continued:
        remarks.append("no majority: continued with bots")
    if outcome.card_s:
        remarks.append(f"{outcome.card_s * 1000:.0f} ms a card, {outcome.hosts} host(s)")
    cells = "".join(f"{'-':>9}" if time_s is None else f"{time_s:9.2f}" for time_s in times)
    return f"{outcome.case}{cells}  {', '.join(remarks)}"


def _summarise(outcomes: Sequence[Outcome]) -> None:
    total = len(outcomes)
    print(f"\nfinished with identical records  {sum(o.finished for o in outcomes)} of {total}")
    print(f"same cards                       {sum(o.same_cards for o in outcomes)} of {total}")
    hosts = [o for o in outcomes if o.case.victim == "host" and o.case.fault != "none"]
    in_time = sum(o.new_host_s is not None and o.new_host_s <= NEW_HOST_TARGET_S for o in hosts)
    print(f"a new host within {NEW_HOST_TARGET_S:g} s            {in_time} of {len(hosts)}")
    print(f"\n{'seconds':44}{'median':>7}{'worst':>7}")
    for label, field in (
        ("to a new host", "new_host_s"),
        ("to rejoin", "rejoin_s"),
        ("past the grace time to a bot", "stand_in_s"),
    ):
        for fault in CHOICES["fault"]:
            times = [getattr(o, field) for o in outcomes if o.case.fault == fault]
            if times := [time_s for time_s in times if time_s is not None]:
                what = f"{label}, after a {fault}"
                print(f"{what:44}{statistics.median(times):7.2f}{max(times):7.2f}")


def _chosen() -> tuple[list[Case], int]:
    parser = argparse.ArgumentParser("python -m scripts.chaos", description=__doc__)
    for axis, choices in CHOICES.items():
        parser.add_argument(f"--{axis}", nargs="+", choices=choices)
    parser.add_argument("--every-fate", action="store_true", help="three times as many matches")
    parser.add_argument("--jobs", type=int, default=3, help="matches at a time (default: 3)")
    args = parser.parse_args()
    wanted = [getattr(args, axis) or choices for axis, choices in CHOICES.items()]
    chosen = [
        case
        for case in cases(every_fate=args.every_fate or bool(args.fate))
        if all(value in values for value, values in zip(case, wanted, strict=True))
    ]
    if not chosen:
        parser.error("no case has all of these; bad networks are tried in the play phase")
    return chosen, max(args.jobs, 1)


def main() -> int:
    chosen, jobs = _chosen()
    print(f"{Case(*CHOICES)}{'new host':>9}{'rejoin':>9}{'stand-in':>9}")
    outcomes = []
    with ThreadPoolExecutor(jobs) as pool:
        for outcome in pool.map(trial.run, chosen):
            outcomes.append(outcome)
            print(_row(outcome), flush=True)
            if outcome.trouble:
                print(f"{outcome.case}\n{outcome.trouble}\n", file=sys.stderr, flush=True)
    _summarise(outcomes)
    return any(outcome.trouble for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
