"""Lays each download out and packs it. scripts/package.py runs this on the pinned Python."""

import os
import sys
import tempfile
from pathlib import Path

import msgspec

from lanhearts.distribution import archives
from lanhearts.distribution.bundle import MANIFEST, Bundle, Manifest
from scripts.downloads import linux, macos, program, windows
from scripts.downloads.targets import TARGETS, BuildError, Target

LIMITS_MB = {"windows": 45, "linux": 85}


def build(target: Target, out: Path, quick: bool) -> list[Path]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "root")
        inside = root / "Contents/Resources" if target.system == "macos" else root
        program.assemble(target, inside / "program", inside / "licences")
        {"windows": windows, "linux": linux, "macos": macos}[target.system].add_launchers(
            target, root
        )
        bundle = _list_files(target, root, inside / "program/game")
        made = [out / bundle.archive_name]
        with made[0].open("wb") as file:
            file.writelines(archives.pack(made[0].name, bundle.entries(), 1 if quick else 9))
        if target.system == "windows":
            made.append(out / bundle.installer_name)
            windows.make_installer(root, made[-1], quick)
        return made


def _list_files(target: Target, root: Path, game: Path) -> Bundle:
    (game / MANIFEST).touch()
    files = sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
    executables = [name for name in files if os.stat(root / name).st_mode & 0o100]
    depth = len(game.relative_to(root).parts)
    manifest = Manifest(target.system, target.machine, depth, files, executables)
    (game / MANIFEST).write_bytes(msgspec.json.encode(manifest))
    return Bundle(game, manifest)


def main(system: str, out: str, *flags: str) -> None:
    quick = "--quick" in flags
    for target in TARGETS:
        if target.system == system:
            for path in build(target, Path(out), quick):
                size_mb = path.stat().st_size / 1e6
                print(f"{size_mb:5.1f} MB  {path}", flush=True)
                if size_mb > LIMITS_MB.get(system, size_mb) and not quick:
                    raise BuildError(f"{path.name} is over its {LIMITS_MB[system]} MB.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (BuildError, OSError) as error:
        sys.exit(str(error))
