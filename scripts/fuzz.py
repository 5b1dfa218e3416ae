"""Fuzzes every parser that other people's bytes reach, with atheris (the `fuzz` extra).

From the checkout: python scripts/fuzz.py [TARGET ...] [--seconds S]
To repeat a finding: python scripts/fuzz.py TARGET --replay FILE

The corpus and the findings are kept in build/fuzz, so a later run goes on where this one stopped.
"""

import argparse
import hashlib
import io
import re
import shutil
import subprocess
import sys
from contextlib import redirect_stderr
from pathlib import Path
from random import Random

import atheris

CHECKOUT = Path(__file__).parents[1]
sys.path.insert(0, str(CHECKOUT))
# atheris names every module that it instruments.
with redirect_stderr(io.StringIO()), atheris.instrument_imports(include=["lanhearts"]):
    from tests.fuzz.mutation import mutated
    from tests.fuzz.targets import TARGETS

LONGEST_BYTES = 65_536


def fuzz_here(name: str, folder: Path, seconds: int) -> None:
    """Never returns: libFuzzer ends the process."""
    samples, corpus = list(TARGETS[name].samples()), folder / name
    if not TARGETS[name].keeps_corpus:
        shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir(exist_ok=True)
    for sample in samples:
        (corpus / hashlib.sha1(sample).hexdigest()).write_bytes(sample)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        rng = Random(seed)
        if rng.random() < 0.2:
            return bytes(atheris.Mutate(data, most))
        if rng.random() < 0.3:  # libFuzzer forgets a sample that covers nothing of its own
            data = rng.choice(samples)
        return bytes(mutated(data, rng, rng.choice(samples))[:most])

    flags = {
        "max_total_time": seconds,
        "max_len": LONGEST_BYTES,
        "mutate_depth": 2,  # after more changes than that, little is left that a parser accepts
        "timeout": 20,
        "rss_limit_mb": 1024,
        "artifact_prefix": f"{folder / name}-",
        "print_final_stats": 1,
    }
    argv = [sys.argv[0], str(corpus), *(f"-{flag}={value}" for flag, value in flags.items())]
    atheris.Setup(argv, TARGETS[name].check, custom_mutator=mutate)
    atheris.Fuzz()


def fuzz(name: str, folder: Path, seconds: int) -> bool:
    log = folder / f"{name}.log"
    argv = [sys.executable, __file__, name, "--here", f"--seconds={seconds}", f"--folder={folder}"]
    with log.open("wb") as output:
        status = subprocess.run(argv, stdout=output, stderr=output).returncode
    said = log.read_text(errors="replace")
    inputs, edges, finding = (
        (re.findall(pattern, said) or ["?"])[-1]
        for pattern in (r"executed_units: (\d+)", r"cov: (\d+)", r"unit written to (.+)")
    )
    verdict = f"FOUND {finding} (exit status {status}); see {log}" if status else "nothing found"
    print(f"{name:8}{inputs:>10} inputs{edges:>7} edges  {verdict}", flush=True)
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=60, help="for each target (default: 60)")
    parser.add_argument("--folder", type=Path, default=CHECKOUT / "build" / "fuzz")
    parser.add_argument("--replay", type=Path, metavar="FILE")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    names = args.targets or list(TARGETS)
    if not set(names) <= set(TARGETS):
        parser.error(f"the targets are {', '.join(TARGETS)}")
    if args.replay:
        for name in names:
            TARGETS[name].check(args.replay.read_bytes())
        return 0
    args.folder.mkdir(parents=True, exist_ok=True)
    if args.here:
        fuzz_here(names[0], args.folder, args.seconds)
    failed = [name for name in names if not fuzz(name, args.folder, args.seconds)]
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
