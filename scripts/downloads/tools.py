"""Runs the programs that a build needs, and names the ones that are missing."""

import os
import shutil
import subprocess
from pathlib import Path

from scripts.downloads.targets import GLIBC, MACOS, BuildError

GCC, WINDRES = "x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-windres"
_SOURCES = {
    "micromamba": "see https://mamba.readthedocs.io",
    "uv": "pip install uv",
    "makensis": "apt-get install nsis",
    GCC: "apt-get install gcc-mingw-w64-x86-64-win32",
    WINDRES: "apt-get install binutils-mingw-w64-x86-64",
    "wine": "apt-get install wine wine64",
}
_SETTINGS = {
    "CONDA_OVERRIDE_GLIBC": "{}.{}".format(*GLIBC),
    "CONDA_OVERRIDE_OSX": MACOS,
    "MACOSX_DEPLOYMENT_TARGET": MACOS,
    "LC_ALL": "C.UTF-8",
}


def require(*programs: str) -> None:
    if missing := [f"{name} ({_SOURCES[name]})" for name in programs if not shutil.which(name)]:
        raise BuildError(f"This needs {', '.join(missing)}.")


def run(*command: str | Path, stdin: str = "", cwd: Path | None = None) -> str:
    done = subprocess.run(
        command,
        input=stdin,
        cwd=cwd,
        env=os.environ | _SETTINGS,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-3000:]
        raise BuildError(f"{' '.join(map(str, command[:4]))} failed:\n{said}")
    return done.stdout
