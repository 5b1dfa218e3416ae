"""Checks that every dependency has a wheel for each system and Python that we support. Needs uv."""

import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


def problem(platform: str, python: str) -> str:
    """What stops the game and its tests from installing without a compiler; empty if nothing."""
    command = ["uv", "pip", "compile", str(PYPROJECT), "--extra=test", "--only-binary=:all:"]
    target = [f"--python-platform={platform}", f"--python-version={python}"]
    done = subprocess.run(
        [*command, *target, "--quiet"],
        capture_output=True,
        text=True,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"},
    )
    return (done.stderr.strip() or "uv failed") if done.returncode else ""


def main() -> int:
    if not shutil.which("uv"):
        print("This check needs uv on the PATH: pip install uv", file=sys.stderr)
        return 2
    failures = 0
    for platform, python in itertools.product(PLATFORMS, PYTHONS):
        trouble = problem(platform, python)
        print(f"{platform:24} {python}  {trouble or 'ok'}", flush=True)
        failures += bool(trouble)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
