"""The Linux download's time from start to first frame, beside this checkout's; and every size.

python scripts/bench/download.py DIR       where scripts/package.py has left the downloads

Both are started as a player would, and timed until the middle of an Xvfb screen is no longer black.
"""

import argparse
import mmap
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1400, 900
MIDDLE_ROW = slice(-4 * WIDTH * (HEIGHT // 2 + 1), -4 * WIDTH * (HEIGHT // 2))


def first_frame(command: list[str], env: dict[str, str], screen: mmap.mmap) -> tuple[float, float]:
    """Seconds on the clock, and of the window process's CPU."""

    def wait_until(lit: bool) -> None:
        deadline = time.monotonic() + 60
        while (len(set(screen[MIDDLE_ROW])) > 8) != lit:
            if time.monotonic() > deadline:
                sys.exit("the window did not open or close")
            time.sleep(0.004)

    wait_until(False)
    with tempfile.TemporaryDirectory() as home:
        began, env = time.perf_counter(), env | {"LANHEARTS_HOME": home}
        with subprocess.Popen([*command, "--name", "Ani"], env=env, cwd=ROOT) as game:
            try:
                wait_until(True)
                cpu_ns = int(Path(f"/proc/{game.pid}/schedstat").read_text().split()[0])
                return time.perf_counter() - began, cpu_ns / 1e9
            finally:
                game.terminate()


def compare(archive: Path, work: Path, runs: int) -> None:
    shutil.unpack_archive(archive, work)
    commands = {
        "checkout": [sys.executable, "-m", "lanhearts"],
        "download": [str(next(work.glob("*/lanhearts")))],
    }
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", str(work)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*xvfb, "-nolisten", "tcp", "-noreset", "-nocursor"], **pipes) as server:
        try:
            env = os.environ | {
                "DISPLAY": f":{server.stdout.readline().strip()}",
                "PYTHONDONTWRITEBYTECODE": "",
                "PYTHONPYCACHEPREFIX": str(work / "bytecode"),
                "SDL_AUDIODRIVER": "dummy",
                "LANHEARTS_INTERFACE": "127.0.0.1",
            }
            with (work / "Xvfb_screen0").open("rb") as file:
                screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
            # The first two rounds compile the checkout's modules, and are not counted.
            rounds = [
                [first_frame(command, env, screen) for command in commands.values()]
                for _ in range(runs + 2)
            ][2:]
        finally:
            server.terminate()
    medians = [
        [statistics.median(figures) for figures in zip(*each, strict=True)]
        for each in zip(*rounds, strict=True)
    ]
    for name, (wall_s, cpu_s) in zip(commands, medians, strict=True):
        print(f"first frame, {name}: {wall_s:.2f} s, {cpu_s:.2f} s of CPU (medians of {runs})")
    wall, cpu = (ours / theirs for theirs, ours in zip(*medians, strict=True))
    print(f"download / checkout: {wall:.2f}, by CPU {cpu:.2f}; target: 1.2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--runs", type=int, default=9)
    args = parser.parse_args()
    for path in sorted(args.folder.glob("lanhearts-*")):
        print(f"{path.stat().st_size / 1e6:5.1f} MB  {path.name}")
    if not (archive := next(args.folder.glob("*-linux-*.tar.gz"), None)):
        sys.exit(f"There is no Linux download in {args.folder}.")
    print(f"load average at the start: {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as work:
        compare(archive, Path(work), args.runs)


if __name__ == "__main__":
    main()
