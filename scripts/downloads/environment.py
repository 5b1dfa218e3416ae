"""A whole pinned Python with the game's dependencies, for building and testing with."""

import hashlib
import shutil
import zipfile
from pathlib import Path

from scripts.downloads import fetch, lock
from scripts.downloads.targets import Target


def environment(target: Target) -> Path:
    conda, wheels = lock.pins(target, "conda"), lock.pins(target, "wheels")
    wheels |= lock.pins(target, "tools")
    digest = hashlib.sha256(repr((conda, wheels)).encode()).hexdigest()
    folder = fetch.CACHE / f"{target.name}-{digest[:12]}"
    with fetch.alone(target.name):
        if not folder.exists():
            unfinished = folder.with_suffix(".part")
            shutil.rmtree(unfinished, ignore_errors=True)
            litter = shutil.ignore_patterns("info", "include", "*.pdb", "*.a", "libpython*")
            for package in fetch.conda_packages(target, conda).values():
                shutil.copytree(package, unfinished, True, litter, dirs_exist_ok=True)
            for wheel in fetch.wheels(target, wheels):
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(unfinished / target.library / "site-packages")
            unfinished.rename(folder)
    return folder
