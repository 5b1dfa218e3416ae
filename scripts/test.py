"""Sets up .venv if need be, then runs the tests. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "made-from"
WORKERS = "4"  # most of the slow tests wait on real timers, so this suits two cores too


def set_up() -> None:
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_bytes() == wanted:
        return
    print("Setting up .venv. This needs the internet, this time only.", flush=True)
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    if uv := shutil.which("uv"):
        install = [uv, "pip", "install", "--python", str(PYTHON)]
    else:
        subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
        install = [str(PYTHON), "-m", "pip", "install", "--prefer-binary", "--no-compile"]
    subprocess.run([*install, "--quiet", "--editable", ".[test,lint]"], cwd=ROOT, check=True)
    # Python 3.11 on Windows misreads a .pth file whose path is not ASCII.
    for link in VENV.glob("Lib/site-packages/*lanhearts*.pth"):
        link.write_bytes(b"../../..\n")
    STAMP.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python is there
        sys.exit("lanhearts needs Python 3.11 or later.")
    try:
        set_up()
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed, as shown above.")
    if arguments == ["--set-up-only"]:
        return 0
    # The tests start the game hundreds of times, and compiling it takes longer than starting it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.call([PYTHON, "-m", "pytest", "-n", WORKERS, *arguments], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
