"""This very version of the game, laid out like a checkout."""

from collections.abc import Iterator
from pathlib import Path

from lanhearts.distribution import instructions
from lanhearts.distribution.archives import Entry

PACKAGE = Path(__file__).resolve().parent.parent
LAUNCHERS = ("scripts/play.bat", "scripts/play.command", "scripts/play.sh")


def entries(package: Path = PACKAGE) -> Iterator[Entry]:
    installed = (package / "kit").is_dir()
    top = package / "kit" if installed else package.parent
    assets = (package if installed else package.parent) / "assets"
    # The project's own README leads to a manual and tests that do not travel.
    yield Entry("README.md", instructions.readme(instructions.SOURCE, instructions.SYSTEM_NAMES))
    for name in ("pyproject.toml", "LICENSE", *LAUNCHERS):
        yield Entry(name, top / name, name in LAUNCHERS)
    for name, path in _files(package):
        if not name.startswith(("kit/", "assets/")):
            yield Entry(f"lanhearts/{name}", path)
    for name, path in _files(assets):
        yield Entry(f"assets/{name}", path)


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        litter = any(part == "__pycache__" or part.startswith(".") for part in inside.parts)
        if path.is_file() and not litter:
            yield inside.as_posix(), path
