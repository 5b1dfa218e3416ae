"""The part that every download has: Python, the wheels and the game, with their bytecode."""

import hashlib
import py_compile
import re
import shutil
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import cache_from_source
from pathlib import Path

from lanhearts.distribution import source
from scripts.downloads import fetch, libraries, licences, lock
from scripts.downloads.targets import PYTHON, BuildError, Target

_UNUSED_IN_PYTHON = re.compile(
    r"(^|/)(test|idlelib|tkinter|turtle|ensurepip|venv|pydoc_data|_pyrepl|curses|site-packages"
    r"|unittest|doctest|pdb|pydoc|xmlrpc|wsgiref|imaplib|mailbox|poplib|smtplib|dbm"
    r"|config-3|__pycache__|_test|_ctypes_test|_xxtest|xx|_tkinter|_curses|readline)"
    # Python does without _wmi, and asking WMI can stall for seconds.
    r"|_wmi|\.(ico|orig)$"
)
_UNUSED_IN_WHEELS = re.compile(
    r"/tests/|^pygame/(docs|examples|__\w+/|freesans)|^numpy/(f2py|testing|_pyinstaller|_core/include)/"
    r"|^[^/]+\.(data|dist-info/licenses)/|\.(pyi|pyx|pxd|pxi|c|h|lib|a)$"
)


def assemble(target: Target, program: Path, licence_folder: Path) -> None:
    packages = fetch.conda_packages(target, lock.pins(target, "conda"))
    wheels = fetch.wheels(target, lock.pins(target, "wheels"))
    _copy_python(target, packages["python"], program)
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            kept = [name for name in archive.namelist() if not _UNUSED_IN_WHEELS.search(name)]
            archive.extractall(program / "packages", kept)
    for entry in source.entries():
        write(program / "game" / entry.name, entry.read())
    used = libraries.complete(target, program, packages)
    licences.collect(licence_folder, {name: packages[name] for name in ["python", *used]}, wheels)
    # The standard library goes without its source, as in python.org's embeddable Python.
    _compile(program / target.library, legacy=True, optimize=2)
    for path in (program / target.library).rglob("*.py"):
        path.unlink()
    _compile(program / "packages")
    _compile(program / "game")


def write(path: Path, content: bytes, executable: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    path.chmod(0o755 if executable else 0o644)


def _copy_python(target: Target, python: Path, program: Path) -> None:
    """The ._pth file fixes Python's path, and shuts out PYTHONPATH and the user's own packages."""
    if target.system == "windows":
        core = f"python{PYTHON.replace('.', '')}"
        _copy(python, program, [target.library, "DLLs"])
        for name in (f"{core}.dll", "python3.dll"):
            shutil.copyfile(python / name, program / name)
        write(program / f"{core}._pth", b"game\nLib\nDLLs\npackages\n")
    else:
        _copy(python, program, [target.library])
        write(program / "bin/python", (python / f"bin/python{PYTHON}").read_bytes(), True)
        path = ("game", target.library, f"{target.library}/lib-dynload", "packages")
        write(program / "bin/python._pth", "".join(f"../{each}\n" for each in path).encode())


def _copy(python: Path, program: Path, folders: Iterable[str]) -> None:
    for folder in folders:
        for path in (python / folder).rglob("*"):
            name = path.relative_to(python).as_posix()
            if path.is_file() and not _UNUSED_IN_PYTHON.search(name):
                write(program / name, path.read_bytes())


def _compile(folder: Path, legacy: bool = False, optimize: int = 0) -> None:
    """The systems share most modules, so each one's bytecode is kept in the cache."""
    # An archive does not keep the dates by which Python would otherwise judge the bytecode.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for path in list(folder.rglob("*.py")):
        name = path.relative_to(folder).as_posix()
        made_from = repr((sys.version, optimize, name, fetch.sha256(path)))
        kept = fetch.CACHE / "bytecode" / hashlib.sha256(made_from.encode()).hexdigest()
        if not kept.exists():
            try:
                py_compile.compile(path, kept, name, True, optimize, unchecked)
            except py_compile.PyCompileError as error:
                raise BuildError(f"A module does not compile:\n{error}") from None
        compiled = path.with_suffix(".pyc") if legacy else Path(cache_from_source(path))
        write(compiled, kept.read_bytes())
