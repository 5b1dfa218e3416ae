"""Adds the shared libraries that the bundled binaries load, and refuses one that is nowhere.

Running a download would not show a missing library: Wine and a developer's Linux have many that a
family's laptop lacks.
"""

import re
import shutil
from pathlib import Path

import lief

from scripts.downloads.targets import GLIBC, MACOS, BuildError, Target

BINARY = re.compile(r"\.(dll|pyd|dylib|so(\.\d+)*)$|^python$", re.IGNORECASE)
_ON_EVERY = {
    "windows": r"(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|crypt32|gdi32|imm32|iphlpapi"
    r"|kernel32|mf|mfplat|mfreadwrite|msvcrt|ntdll|ole32|oleaut32|rpcrt4|setupapi|shell32|user32"
    r"|userenv|usp10|version|winmm|ws2_32)\.dll",
    # The manylinux standard's list, as far as it is needed.
    "linux": r"(ld-linux-x86-64|lib(c|dl|gcc_s|m|pthread|rt|stdc\+\+|util))\.so\.\d",
    "macos": r"/(usr/lib|System/Library)/.*",
}


def complete(target: Target, program: Path, packages: dict[str, Path]) -> list[str]:
    """Returns the names of the packages that gave a library."""
    windows = target.system == "windows"
    fold = str.lower if windows else str
    available = {
        fold(path.name): (package, path)
        for package, folder in packages.items()
        for path in folder.glob("Library/bin/*" if windows else "lib/*")
    }
    waiting = [path for path in program.rglob("*") if path.is_file() and BINARY.search(path.name)]
    present, used = {fold(path.name) for path in waiting}, set()
    for binary in waiting:
        for needed in map(fold, _needs(binary)):
            name = needed.rpartition("/")[2]
            if name in present or re.fullmatch(_ON_EVERY[target.system], needed):
                continue
            if name not in available:
                raise BuildError(f"{binary.name} needs {needed}, which nothing provides.")
            package, path = available[name]
            # Windows looks beside the launcher's Python; the others follow the binaries' run path.
            waiting.append(Path(shutil.copyfile(path, program / ("" if windows else "lib") / name)))
            present.add(name)
            used.add(package)
    return sorted(used)


def _needs(path: Path) -> list[str]:
    """Also refuses a binary that wants a newer system than the download promises."""
    binary = lief.parse(path)
    if isinstance(binary, lief.PE.Binary):
        return [str(name) for name in binary.libraries]
    if isinstance(binary, lief.ELF.Binary):
        wanted = [
            tuple(map(int, version.name.removeprefix("GLIBC_").split(".")))
            for library in binary.symbols_version_requirement
            for version in library.get_auxiliary_symbols()
            if version.name.startswith("GLIBC_2")
        ]
        _check_system(path, max(wanted, default=GLIBC)[:2], GLIBC)
        return [str(name) for name in binary.libraries]
    if isinstance(binary, lief.MachO.Binary):
        if binary.has_build_version:
            promised = tuple(map(int, MACOS.split(".")))
            _check_system(path, tuple(binary.build_version.minos[:2]), promised)
        own_name = lief.MachO.LoadCommand.TYPE.ID_DYLIB
        return [each.name for each in binary.libraries if each.command != own_name]
    raise BuildError(f"{path.name} cannot be read as a binary.")


def _check_system(path: Path, wanted: tuple[int, ...], promised: tuple[int, ...]) -> None:
    if wanted > promised:
        raise BuildError(f"{path.name} needs version {wanted} of the system, not {promised}.")
