"""The zip behind "Get the game": this very version, laid out like a checkout."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

import lanhearts

NAME = f"lanhearts-{lanhearts.__version__}"
LAUNCHERS = ("scripts/play.bat", "scripts/play.command", "scripts/play.sh")
TOP_FILES = ("pyproject.toml", "README.md", "LICENSE", *LAUNCHERS)

_PACKAGE = Path(lanhearts.__file__).resolve().parent
_UNIX = 3


def build_download(package: Path = _PACKAGE) -> bytes:
    """Raises OSError if this installation lacks one of the files."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in _contents(package):
            entry = zipfile.ZipInfo(f"{NAME}/{name}")
            # Unzippers heed the mode only from Unix, and a wheel or Windows may have lost it.
            entry.create_system = _UNIX
            entry.external_attr = (0o100755 if name in LAUNCHERS else 0o100644) << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _contents(package: Path) -> Iterator[tuple[str, Path]]:
    installed = (package / "kit").is_dir()
    top = package / "kit" if installed else package.parent
    assets = (package if installed else package.parent) / "assets"
    for name in TOP_FILES:
        yield name, top / name
    for name, path in _files(package):
        if not name.startswith(("kit/", "assets/")):
            yield f"lanhearts/{name}", path
    for name, path in _files(assets):
        yield f"assets/{name}", path


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        litter = any(part == "__pycache__" or part.startswith(".") for part in inside.parts)
        if path.is_file() and not litter:
            yield inside.as_posix(), path
