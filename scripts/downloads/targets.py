"""The computers that downloads are built for."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FILES = Path(__file__).resolve().parent / "files"
PYTHON = "3.13"
GLIBC = (2, 28)
MACOS = "12.0"


class BuildError(Exception):
    """The message is a sentence for whoever runs the build."""


@dataclass(frozen=True)
class Target:
    system: str
    machine: str
    conda_platform: str
    uv_platform: str
    wheel_platforms: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.system}-{self.machine}"

    @property
    def library(self) -> str:
        """The standard library's place in a Python."""
        return "Lib" if self.system == "windows" else f"lib/python{PYTHON}"


def _mac(machine: str, conda: str, uv: str, wheel: str) -> Target:
    tag = f"macosx_{MACOS.replace('.', '_')}_{wheel}"
    return Target("macos", machine, conda, f"{uv}-apple-darwin", (tag,))


_MANYLINUX = (*(f"_2_{minor}" for minor in range(GLIBC[1], 16, -1)), "2014")

WINDOWS = Target("windows", "x64", "win-64", "x86_64-pc-windows-msvc", ("win_amd64",))
LINUX = Target(
    "linux",
    "x64",
    "linux-64",
    f"x86_64-manylinux_2_{GLIBC[1]}",
    tuple(f"manylinux{version}_x86_64" for version in _MANYLINUX),
)
TARGETS = (
    WINDOWS,
    LINUX,
    _mac("arm64", "osx-arm64", "aarch64", "arm64"),
    _mac("x64", "osx-64", "x86_64", "x86_64"),
)
