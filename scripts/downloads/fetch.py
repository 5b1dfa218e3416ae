"""Gets pinned packages into a cache through their registries' clients, and checks their hashes."""

import fcntl
import hashlib
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.downloads import tools
from scripts.downloads.targets import PYTHON, BuildError, Target

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lanhearts-build"


def conda_packages(target: Target, pins: dict[str, str]) -> dict[str, Path]:
    """Each package's files by its name. Installing them would rewrite paths inside binaries."""

    def cached() -> dict[str, Path]:
        packages = {}
        for folder, inner, files in os.walk(CACHE / "conda/pkgs"):
            inner[:] = [name for name in inner if not Path(folder, name, "info").is_dir()]
            for name in pins.keys() & files:
                unpacked = Path(folder, _stem(name))
                if unpacked.is_dir() and sha256(Path(folder, name)) == pins[name]:
                    packages[name] = unpacked
        return packages

    with alone("conda"):
        if missing := pins.keys() - (found := cached()).keys():
            tools.require("micromamba")
            exact = ("=".join(_stem(name).rsplit("-", 2)) for name in missing)
            micromamba(target, "--download-only", "--no-deps", *exact)
            found = cached()
    _check_all_came(pins, found)
    return {name.rsplit("-", 2)[0]: found[name] for name in pins}


def wheels(target: Target, pins: dict[str, str]) -> list[Path]:
    folder = CACHE / "wheels"

    def cached() -> dict[str, Path]:
        paths = (folder / name for name in pins)
        return {p.name: p for p in paths if p.exists() and sha256(p) == pins[p.name]}

    with alone("wheels"):
        if missing := pins.keys() - (found := cached()).keys():
            lines = ("{}=={} --hash=sha256:{}".format(*n.split("-")[:2], pins[n]) for n in missing)
            pip_download(target, "\n".join(lines), folder)
            found = cached()
    _check_all_came(pins, found)
    return list(found.values())


def micromamba(target: Target, *arguments: str) -> str:
    with tempfile.TemporaryDirectory() as unused:
        command = ["micromamba", "create", "--yes", "--quiet", f"--root-prefix={CACHE / 'conda'}"]
        command += [f"--prefix={unused}/prefix", f"--platform={target.conda_platform}"]
        command += ["--override-channels", "--channel=conda-forge", *arguments]
        return tools.run("env", f"CONDA_PKGS_DIRS={CACHE / 'conda/pkgs'}", *command)


def pip_download(target: Target, requirements: str, folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--dest={folder}"]
    command += ["--only-binary=:all:", f"--python-version={PYTHON}", "--requirement=/dev/stdin"]
    tools.run(
        *command, *(f"--platform={tag}" for tag in target.wheel_platforms), stdin=requirements
    )


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def alone(part: str) -> Iterator[None]:
    """Keeps other builds out of one part of the cache."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{part}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _stem(name: str) -> str:
    return name.removesuffix(".conda").removesuffix(".tar.bz2")


def _check_all_came(pins: dict[str, str], found: dict[str, Path]) -> None:
    if wrong := ", ".join(sorted(pins.keys() - found.keys())):
        raise BuildError(f"The lock file's hash does not match {wrong}. The cache is {CACHE}.")
