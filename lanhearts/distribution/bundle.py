"""A download that holds its own Python. Its manifest lets it be packed again where it runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from lanhearts import __version__
from lanhearts.distribution import instructions
from lanhearts.distribution.archives import Entry
from lanhearts.distribution.source import PACKAGE

MANIFEST = "bundle.json"
KEPT_INSTALLER = "installer.bin"  # Windows' installer leaves a copy of itself beside the manifest


class Manifest(msgspec.Struct, frozen=True):
    system: str
    machine: str
    depth: int  # how many folders above the manifest's own the bundle starts
    # Listed, so that nothing which a person has put in the folder is handed to a guest.
    files: list[str]
    executables: list[str]


@dataclass(frozen=True)
class Bundle:
    game: Path  # holds the package and the manifest
    manifest: Manifest

    @classmethod
    def at(cls, game: Path = PACKAGE.parent) -> "Bundle | None":
        """None for a checkout, or a copy that pip installed."""
        try:
            return cls(game, msgspec.json.decode((game / MANIFEST).read_bytes(), type=Manifest))
        except (OSError, msgspec.DecodeError):
            return None

    @property
    def name(self) -> str:
        return f"lanhearts-{__version__}-{self.manifest.system}-{self.manifest.machine}"

    @property
    def archive_name(self) -> str:
        return self.name + (".tar.gz" if self.manifest.system == "linux" else ".zip")

    @property
    def installer_name(self) -> str:
        return f"{self.name}-setup.exe"

    def entries(self) -> Iterator[Entry]:
        """The archive's contents: one folder."""
        system, root = self.manifest.system, self.game.parents[self.manifest.depth - 1]
        yield Entry(f"{self.name}/README.txt", instructions.readme(instructions.BUNDLE, [system]))
        folder = f"{self.name}/Hearts.app" if system == "macos" else self.name
        for name in self.manifest.files:
            yield Entry(f"{folder}/{name}", root / name, name in self.manifest.executables)
