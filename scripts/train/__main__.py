"""Trains the bots' two networks from nothing: `python -m scripts.train`, from the checkout."""

import argparse
import os
import sys
from pathlib import Path

# glibc would hand every large array back to the system, and fetching it again is slow.
FAST_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": "4000000000"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.train", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="a folder; the shipped one is assets/bots")
    add("--seed", type=int, default=0)
    add("--policy-rounds", type=int, default=420, help="0 keeps the policy that is in the folder")
    add("--belief-rounds", type=int, default=40)
    add("--checkpoint", type=Path, help="a file that lets the policy's training stop and go on")
    args = parser.parse_args()
    if sys.platform == "linux" and not FAST_MEMORY.keys() <= os.environ.keys():
        os.execve(sys.executable, sys.orig_argv, FAST_MEMORY | dict(os.environ))
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

    from lanhearts.bots.policy import load
    from scripts.train import belief, policy

    args.out.mkdir(parents=True, exist_ok=True)
    if args.policy_rounds:
        policy.train(args.seed, args.policy_rounds, args.out / "policy.npz", args.checkpoint)
    if args.belief_rounds:
        weights = load(args.out / "policy.npz")
        belief.train(args.seed, args.belief_rounds, weights, args.out / "belief.npz")


if __name__ == "__main__":
    main()
