"""The Windows download's two programs, and its installer."""

import shutil
import tempfile
from pathlib import Path

from lanhearts import __version__
from lanhearts.distribution.bundle import KEPT_INSTALLER
from scripts.downloads import icons, tools
from scripts.downloads.program import write
from scripts.downloads.targets import FILES, PYTHON, Target

# No C runtime is linked, so the launcher brings no licence or library of its own.
_FLAGS = ("-Os", "-s", "-Wall", "-Werror", "-nostdlib", "-ffreestanding", "-e", "start")
_LINKING = ("-Wl,--no-insert-timestamp,--stack,4000000", "-lkernel32", "-lshell32", "-luser32")


def add_launchers(target: Target, root: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write(work / "icon.ico", icons.ico())
        for name in ("launcher.c", "launcher.rc", "launcher.manifest"):
            shutil.copy(FILES / name, work)
        versions = (
            f'#define VERSION "{__version__}"\n#define NUMBERS {__version__.replace(".", ",")},0\n'
        )
        python = f'#define PYTHON_DLL L"python{PYTHON.replace(".", "")}.dll"\n'
        write(work / "versions.h", (versions + python).encode())
        tools.run(tools.WINDRES, "launcher.rc", "resources.o", cwd=work)
        for name, *kind in (("Hearts.exe", "-mwindows", "-DWINDOWED"), ("lanhearts.exe",)):
            inputs = ("launcher.c", "resources.o", *_LINKING)
            tools.run(tools.GCC, *_FLAGS, *kind, "-o", root / name, *inputs, cwd=work)


def make_installer(root: Path, installer: Path, quick: bool) -> None:
    write(root.parent / "icon.ico", icons.ico())
    write(root.parent / "side.bmp", icons.installer_side())
    write(root / "licences/nsis/LICENSE", (FILES / "nsis-licence.txt").read_bytes())
    values = {
        "VERSION": __version__,
        "ROOT": root,
        "ART": root.parent,
        "OUT": installer,
        "KEPT_INSTALLER": KEPT_INSTALLER,
        "COMPRESSOR": "zlib" if quick else "/SOLID lzma",
    }
    defined = (f"-D{name}={value}" for name, value in values.items())
    tools.run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, FILES / "installer.nsi")
