"""The Linux download's launcher, icon and desktop entry."""

from pathlib import Path

from scripts.downloads import icons
from scripts.downloads.program import write
from scripts.downloads.targets import FILES, Target


def add_launchers(target: Target, root: Path) -> None:
    write(root / "lanhearts", (FILES / "linux.sh").read_bytes(), executable=True)
    write(root / "add-to-menu", (FILES / "add-to-menu.sh").read_bytes(), executable=True)
    write(root / "lanhearts.desktop", (FILES / "lanhearts.desktop").read_bytes(), executable=True)
    write(root / "program/icon.png", icons.png(256))
