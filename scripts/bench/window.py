"""The window's first frame beside a bare pygame window's, its CPU at rest, and its memory.

Linux only: it starts an Xvfb of its own and reads /proc. The node stays on loopback.
"""

import argparse
import ctypes
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

BARE = """
import time, pygame
pygame.display.init()
window = pygame.Window("bare", (1280, 720))
window.get_surface().fill("darkgreen")
window.flip()
print("frame", flush=True)
while all(event.type != pygame.QUIT for event in pygame.event.get()):
    time.sleep(1 / 60)
"""
GAME = """
import sys
from lanhearts.cli import main
from lanhearts.ui import window

run = window.run

def announcing(*arguments, **options):
    from lanhearts.ui.window.loop import Loop
    frame = Loop._frame

    def first_frame(loop):
        frame(loop)
        print("frame", flush=True)
        Loop._frame = frame

    Loop._frame = first_frame
    return run(*arguments, **options)

window.run = announcing
sys.exit(main())
"""
SETTLE_S = 30  # the cards are dealt, and 20 s after the last sound the audio device is let go
LOBBY = ("--name", "Ani")
TABLE = ("host", "--name", "Ani", "--wait-for", "1")


@contextmanager
def private_screen() -> Iterator[dict[str, str]]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "3840x2240x24", "-nolisten", "tcp"]
    with (
        subprocess.Popen(
            [*command, "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server,
        tempfile.TemporaryDirectory() as bytecode,
    ):
        assert server.stdout
        try:
            yield os.environ | {
                "DISPLAY": f":{server.stdout.readline().strip()}",
                "PYTHONDONTWRITEBYTECODE": "",
                "PYTHONPYCACHEPREFIX": bytecode,
                "SDL_VIDEODRIVER": "x11",
                "SDL_AUDIODRIVER": "dummy",
                "SDL_FRAMEBUFFER_ACCELERATION": "0",
                "PYGAME_HIDE_SUPPORT_PROMPT": "1",
                "LANHEARTS_INTERFACE": "127.0.0.1",
            }
        finally:
            server.terminate()


@contextmanager
def running(
    screen: dict[str, str], code: str, *arguments: str, size: str = "1280x720"
) -> Iterator[tuple[int, float]]:
    """A program in an empty home: its process id, and the seconds until its first frame."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text(f"window_size = [{size.replace('x', ', ')}]")
        command, began = [sys.executable, "-c", code, *arguments], time.perf_counter()
        environment = screen | {"LANHEARTS_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            try:
                if not (process.stdout and process.stdout.readline()):
                    sys.exit("the window did not open")
                yield process.pid, time.perf_counter() - began
            finally:
                process.terminate()


def family(pid: int) -> list[int]:
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [pid, *map(int, children)]


def cpu_s(pid: int) -> float:
    """By the process's own clock: the ticks in /proc are too coarse for a program at rest."""
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def peak_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def first_frames(screen: dict[str, str], runs: int) -> None:
    programs = {
        "bare pygame": (BARE,),
        "first screen": (GAME, *LOBBY),
        "first screen, Armenian": (GAME, *LOBBY, "--lang", "hy"),
    }
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in programs}
    for _run in range(runs):
        for name, program in programs.items():
            with running(screen, *program) as (pid, seconds):
                times[name].append((seconds, cpu_s(pid)))
    medians = {
        name: [*map(statistics.median, zip(*each, strict=True))] for name, each in times.items()
    }
    for name, (wall_s, used_s) in medians.items():
        print(f"first frame, {name}: {wall_s:.2f} s, {used_s:.2f} s of CPU (medians of {runs})")
    print(f"  target: {1.5 * medians['bare pygame'][0] + 0.5:.2f} s")


def at_rest(screen: dict[str, str], seconds: float) -> None:
    programs = {
        "bare pygame at 60 Hz": (BARE,),
        "first screen": (GAME, *LOBBY),
        "table, waiting for the pass": (GAME, *TABLE),
    }
    for name, program in programs.items():
        with running(screen, *program) as (pid, _seconds):
            time.sleep(1 if program == (BARE,) else SETTLE_S)
            before = {each: cpu_s(each) for each in family(pid)}
            time.sleep(seconds)
            shares = [(cpu_s(each) - was) / seconds for each, was in before.items()]
            parts = " + ".join(f"{share:.2%}" for share in shares)
            print(f"CPU at rest (window + node + sound), {name}: {parts} = {sum(shares):.2%}")
    print("  target: no more than the bare loop")


def memory(screen: dict[str, str], seconds: float, size: str) -> None:
    """The peaks of all the processes, summed, though they share their libraries."""
    match = (*TABLE, "--auto", "--pace", "0.3", "--deals", "2")
    with running(screen, GAME, *match, size=size) as (pid, _seconds):
        peak_of: dict[int, float] = {}
        with suppress(OSError, IndexError):  # the game has ended by itself
            for _second in range(round(seconds)):
                time.sleep(1)
                peak_of |= {each: peak_mb(each) for each in family(pid)}
        peaks = list(peak_of.values())
    with running(screen, BARE.replace("1280, 720", size.replace("x", ", "))) as (pid, _seconds):
        print(f"peak memory of a bare pygame window at {size}: {peak_mb(pid):.0f} MB")
    parts = " + ".join(f"{peak:.0f}" for peak in peaks)
    print(f"peak memory (window + node + sound), a match at {size}: {parts} = {sum(peaks):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--only", choices=("start", "rest", "memory"))
    parser.add_argument("--size", action="append", metavar="WxH", help="for the memory")
    args = parser.parse_args()
    print(f"load average at the start: {os.getloadavg()[0]:.1f}")
    with private_screen() as screen:
        with running(screen, GAME, *TABLE, "--lang", "hy"):
            time.sleep(5)  # Python compiles every module once, as it does for any installed game
        if args.only in (None, "start"):
            first_frames(screen, args.runs)
        if args.only in (None, "rest"):
            at_rest(screen, args.seconds)
        if args.only in (None, "memory"):
            for size in args.size or ("1280x720", "1920x1080", "3840x2160"):
                memory(screen, 6 * args.seconds, size)
            print("  target: under 250 MB")


if __name__ == "__main__":
    main()
