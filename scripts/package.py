"""Builds one system's downloads, on Linux. docs/internals/releasing.md describes them."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=("windows", "linux", "macos"))
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--quick", action="store_true", help="compress less, for testing")
    args = parser.parse_args()
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("Every system's downloads are built on x86-64 Linux; WSL will do.")

    from scripts.downloads import fetch, lock, tools
    from scripts.downloads.environment import environment
    from scripts.downloads.targets import LINUX, ROOT, TARGETS, BuildError

    try:
        if args.system == "windows":
            tools.require("makensis", tools.GCC, tools.WINDRES)
        args.out.mkdir(parents=True, exist_ok=True)
        for target in TARGETS:
            if target.system == args.system:
                fetch.conda_packages(target, lock.pins(target, "conda"))
                fetch.wheels(target, lock.pins(target, "wheels"))
        python = environment(LINUX) / "bin/python3"
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    # The rest runs on the pinned Python, whose bytecode is what every download needs.
    rest = [args.system, os.path.abspath(args.out), *["--quick"] * args.quick]
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    return subprocess.call([python, "-Es", "-m", "scripts.downloads.build", *rest], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
