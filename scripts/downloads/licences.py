"""Gathers the licence of everything that a download bundles, and refuses what has none."""

import re
import shutil
import zipfile
from pathlib import Path, PurePosixPath

from scripts.downloads.targets import ROOT, BuildError

_LICENCE = re.compile(r"licen[sc]e|copying|notice|credits|\bofl\b|lgpl|sbom", re.IGNORECASE)
_PYGAME = Path(__file__).with_name("pygame-licences")
_PYGAME_LIBRARY = re.compile(r"(?:lib)?(.+?)(\.dll|\.dylib|-[0-9a-f]{8}.*\.so.*)")
_WITHOUT_TEXT = {"libsqlite": "SQLite is in the public domain.\n"}


def collect(folder: Path, packages: dict[str, Path], wheels: list[Path]) -> None:
    _copy(ROOT / "LICENSE", folder / "lanhearts/LICENSE")
    for path in (ROOT / "assets").rglob("*"):
        if path.is_file() and _LICENCE.search(path.name):
            _copy(path, folder / "lanhearts" / path.relative_to(ROOT))
    for name, package in packages.items():
        there = folder / package.name.rpartition("-")[0]
        if name in _WITHOUT_TEXT:
            there.mkdir()
            (there / "LICENSE").write_text(_WITHOUT_TEXT[name])
        elif (package / "info/licenses").is_dir():
            shutil.copytree(package / "info/licenses", there, copy_function=shutil.copyfile)
        else:
            raise BuildError(f"{package.name} comes with no licence.")
    for wheel in wheels:
        _from_wheel(wheel, folder / "-".join(wheel.name.split("-")[:2]))


def _from_wheel(wheel: Path, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        names = [PurePosixPath(each.filename) for each in archive.infolist() if not each.is_dir()]
        texts = [n for n in names if _LICENCE.search(str(n)) and n.suffix not in (".py", ".html")]
        if not texts:
            raise BuildError(f"{wheel.name} comes with no licence.")
        for name in texts:
            inside = [
                part for part in name.parts[1:] if part not in ("licenses", "docs", "generated")
            ]
            folder.joinpath(*inside).parent.mkdir(parents=True, exist_ok=True)
            folder.joinpath(*inside).write_bytes(archive.read(str(name)))
    if wheel.name.startswith("pygame_ce"):
        shutil.copytree(_PYGAME, folder, dirs_exist_ok=True)
        known = (*(n for path in _PYGAME.iterdir() for n in path.stem.split("+")), "z.")
        for name in names:
            library = _PYGAME_LIBRARY.fullmatch(name.name.lower())
            if library and not library[1].startswith(known):
                raise BuildError(f"{name.name} has no licence in {_PYGAME}.")


def _copy(path: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, to)
