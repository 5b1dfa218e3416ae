"""The game as a Windows program: the pinned Windows Python and wheels, under Wine 8 or later.

python3 scripts/wine.py set-up
python3 scripts/wine.py test [ARGUMENTS]   pytest; by default, the tests that touch the platform
python3 scripts/wine.py python ARGUMENTS   such as -m lanhearts --version

It runs in a network namespace of its own. Wine uses Linux's sockets and files, so this shows
nothing about Winsock, the firewall, SmartScreen or sleep.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from scripts.downloads import fetch, lock, tools
from scripts.downloads.environment import environment
from scripts.downloads.targets import ROOT, WINDOWS, BuildError

SLICE = (
    "tests/store",
    "tests/test_atomic_file.py",
    "tests/test_eventloop.py",
    "tests/test_settings.py",
    "tests/cli/test_matches.py",
    "tests/cli/test_program.py",
    "tests/live/test_bad_input.py::"  # the one that ends a game by Ctrl-C
    "test_a_damaged_database_is_set_aside_and_its_match_is_still_resumed",
    "tests/net",
    "tests/ui/bridge",
    "tests/ui/test_console.py",
    "tests/ui/phone/test_server.py",
    "tests/ui/phone/test_site.py",
    "tests/ui/window/test_display.py",
    "tests/ui/window/scene/test_emoji.py",
    "tests/ui/window/scene/test_sounds.py",
)
USER = "Անի Հայ"  # so every path has a space, and letters that no Windows code page has
_SETTINGS = {
    "WINEDEBUG": "-all",
    # No offers of .NET or Gecko, menu entries, crash dialogs or sound. Wine's own C runtime lacks
    # functions that numpy calls, so Microsoft's is preferred.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winealsa.drv,winepulse.drv="
    ";ucrtbase=n,b",
    "LC_ALL": "C.UTF-8",
    "USER": USER,
}
# Wine 8 has neither CopyFile2 nor a WMI that Python can ask. Python manages without both.
_SITECUSTOMIZE = "import _winapi, sys\ndel _winapi.CopyFile2\nsys.modules['_wmi'] = None\n"
_NOTHING = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)

Host = Callable[[Sequence[str]], list[str]]  # turns a command into one that runs on some computer


class Windows:
    """One Windows computer. Its sockets are its Wine server's, so it has one network."""

    def __init__(self, prefix: Path, host: Host = list, display: str = "") -> None:
        self.drive, self._host = prefix / "drive_c", host
        self.user = self.drive / "users" / USER
        self.settings = _SETTINGS | {"WINEPREFIX": str(prefix), "DISPLAY": display}

    def command(self, *arguments: str | Path) -> list[str]:
        """Give it pipes: with a file or a closed stream, Python finds no valid handle."""
        return self._on_host("wine", *arguments)

    def start(self) -> None:
        # By themselves, or Wine's services would hold the first program's pipes open.
        subprocess.run(self._on_host("wineserver", "--persistent"), check=True, **_NOTHING)
        subprocess.run(self.command("cmd", "/c", "exit"), check=True, **_NOTHING)

    def stop(self) -> None:
        for option in ("--kill", "--wait"):
            subprocess.run(self._on_host("wineserver", option), **_NOTHING)

    def _on_host(self, *command: str | Path) -> list[str]:
        settings = (f"{name}={value}" for name, value in self.settings.items())
        return self._host(["env", *settings, *map(str, command)])


@contextmanager
def fresh_windows(prefix: Path, host: Host = list, display: str = "") -> Iterator[Windows]:
    """A Windows 10 with nothing installed."""

    def copy(source: str, target: str) -> None:
        try:
            if "/drive_c/windows/" in source:  # most of a gigabyte, which nothing writes to
                return os.link(source, target)
        except OSError:
            pass
        shutil.copy2(source, target)

    shutil.copytree(_template(), prefix, symlinks=True, copy_function=copy)
    windows = Windows(prefix, host, display)
    try:
        windows.start()
        yield windows
    finally:
        windows.stop()
        shutil.rmtree(prefix, ignore_errors=True)


def windows_python() -> Path:
    folder = environment(WINDOWS)
    (folder / "Lib/sitecustomize.py").write_text(_SITECUSTOMIZE)  # so a venv has it too
    return folder / "python.exe"


def _template() -> Path:
    tools.require("wine", tools.GCC)
    prefix = fetch.CACHE / tools.run("wine", "--version").split()[0]
    with fetch.alone("wine"):
        if not (prefix / "ready").exists():
            shutil.rmtree(prefix, ignore_errors=True)
            windows = Windows(prefix, _offline)
            steps = "wineboot --init && wine winecfg -v win10 && wineserver --wait"
            subprocess.run(windows._on_host("sh", "-c", steps), check=True, **_NOTHING)
            _fill_gaps(windows.drive / "windows/system32")
            for link in windows.user.iterdir():
                if link.is_symlink():  # into the real home folder
                    link.unlink()
                    link.mkdir()
            (prefix / "wineserver").unlink(missing_ok=True)  # Debian's note of a folder in /tmp
            (prefix / "ready").touch()
    return prefix


def _fill_gaps(system: Path) -> None:
    """Two parts of Windows 10 that Wine 8 lacks. No download carries them."""
    runtime = fetch.conda_packages(WINDOWS, lock.pins(WINDOWS, "conda"))["ucrt"]
    shutil.copyfile(runtime / "ucrtbase.dll", system / "ucrtbase.dll")
    # cryptography's random numbers come from ProcessPrng; RtlGenRandom has the same signature.
    with tempfile.TemporaryDirectory() as folder:
        exports = Path(folder, "exports.def")
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        library = system / "bcryptprimitives.dll"
        tools.run(tools.GCC, "-shared", "-nostdlib", "-Wl,--entry=0", "-o", library, exports)


def _offline(command: Sequence[str]) -> list[str]:
    """In namespaces of its own: it has only loopback, and leaves no process behind."""
    as_root = ["--map-root-user"] if os.geteuid() else []
    apart = ["unshare", "--net", "--pid", "--mount-proc", "--kill-child", *as_root]
    return [*apart, "sh", "-c", 'ip link set lo up; "$@"; exit', "sh", *command]


def _run_python(arguments: list[str]) -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        fresh_windows(Path(folder, "wine"), display=os.environ.get("DISPLAY", "")) as windows,
    ):
        windows.settings["PYTHONPATH"] = f"Z:{ROOT}"
        # Compiling in every process would take most of the time. Tests that need Linux skip.
        windows.settings |= {"PYTHONDONTWRITEBYTECODE": "", "LANHEARTS_NO_SKIPS": ""}
        command = windows.command(windows_python(), *arguments)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=ROOT, **pipes) as python:
            python.stdin.close()
            while said := python.stdout.read1():
                sys.stdout.buffer.write(said)
                sys.stdout.flush()
        return python.returncode


def main(arguments: list[str]) -> int:
    match arguments:
        case ["set-up"]:
            _template()
            windows_python()
            return 0
        case ["test", *rest]:
            chosen = [] if any(word.startswith("tests") for word in rest) else ["-n2", *SLICE]
            return main(["python", "-m", "pytest", "-pno:cacheprovider", *chosen, *rest])
        case ["python", *rest]:
            main(["set-up"])
            return subprocess.call(_offline([sys.executable, __file__, "inside", *rest]))
        case ["inside", *rest]:
            return _run_python(rest)
    sys.exit(__doc__)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BuildError as error:
        sys.exit(str(error))
