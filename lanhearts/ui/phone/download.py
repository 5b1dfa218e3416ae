"""What "Get the game" offers a guest: this laptop's own download, and the source zip."""

import asyncio
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aiohttp import web

from lanhearts import __version__
from lanhearts.distribution import archives, instructions, source
from lanhearts.distribution.bundle import KEPT_INSTALLER, Bundle
from lanhearts.i18n import N_, _

log = logging.getLogger(__name__)

NAME = f"lanhearts-{__version__}"
SOURCE, OWN = "game.zip", "game"  # their paths on the site

_CHUNK_BYTES = 1 << 16
_MEDIA_TYPES = {".zip": "application/zip", ".gz": "application/gzip"}
_KEEP = N_("If the browser warns about the download, choose Keep.")
_FOR_A_COMPUTER = N_("Open this page on a computer to get the game. A phone needs nothing.")
_TITLES = {
    ("windows", "x64"): N_("For Windows. It needs no internet."),
    ("linux", "x64"): N_("For Linux on Intel or AMD. It needs no internet."),
    ("macos", "arm64"): N_("For a Mac with an Apple chip. It needs no internet."),
    ("macos", "x64"): N_("For a Mac with an Intel chip. It needs no internet."),
}
_SOURCE_TITLE = N_("For any computer. Its first start needs the internet.")


@dataclass(frozen=True)
class Offer:
    path: str
    file_name: str
    title: str
    steps: tuple[str, ...]


def offers(user_agent: str, game: Path = source.PACKAGE.parent) -> list[Offer]:
    """The best first, in the current language. The last is always the source zip."""
    system, bundle = _system_of(user_agent), Bundle.at(game)
    steps = (_KEEP, *instructions.SOURCE[system]) if system else (_FOR_A_COMPUTER,)
    found = [Offer(SOURCE, f"{NAME}.zip", _(_SOURCE_TITLE), tuple(map(_, steps)))]
    if bundle and bundle.manifest.system == system:
        name, title = _own_name(bundle), _TITLES[system, bundle.manifest.machine]
        steps = instructions.INSTALLER if name.endswith(".exe") else instructions.BUNDLE[system]
        found.insert(0, Offer(OWN, name, _(title), tuple(map(_, (_KEEP, *steps)))))
    return found


async def send(
    request: web.Request, path: str, game: Path = source.PACKAGE.parent
) -> web.StreamResponse:
    """Answer with `SOURCE` or `OWN`. It is packed as it goes, so the download starts at once."""
    try:
        name, pieces = await asyncio.to_thread(_open, path, game)
    except OSError as error:
        log.warning("The game could not be packed: %s", error)
        raise web.HTTPInternalServerError(text="This laptop's copy is incomplete.") from error
    response = web.StreamResponse()
    response.content_type = _MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    await response.prepare(request)
    try:
        while (piece := await asyncio.to_thread(next, pieces, None)) is not None:
            for start in range(0, len(piece), _CHUNK_BYTES):
                await response.write(piece[start : start + _CHUNK_BYTES])
    except OSError as error:
        log.info("A download stopped: %s", error)
        if request.transport:  # Without its last chunk, the browser knows that the file is cut.
            request.transport.abort()
    return response


def _system_of(user_agent: str) -> str:
    if re.search("Android|iPhone|iPad|Mobile", user_agent):
        return ""
    marks = {"Windows": "windows", "Macintosh": "macos", "Linux": "linux", "CrOS": "linux"}
    return next((system for mark, system in marks.items() if mark in user_agent), "")


def _own_name(bundle: Bundle) -> str:
    installed = (bundle.game / KEPT_INSTALLER).is_file()
    return bundle.installer_name if installed else bundle.archive_name


def _open(path: str, game: Path) -> tuple[str, Iterator[bytes]]:
    if path == SOURCE:
        entries = source.entries(game / source.PACKAGE.name)
        return _packed(f"{NAME}.zip", (e._replace(name=f"{NAME}/{e.name}") for e in entries))
    if not (bundle := Bundle.at(game)):
        raise web.HTTPNotFound(text="This laptop has no download of its own.")
    if (name := _own_name(bundle)) == bundle.installer_name:
        return name, _read(game / KEPT_INSTALLER)
    return _packed(name, bundle.entries())


def _packed(name: str, entries: Iterable[archives.Entry]) -> tuple[str, Iterator[bytes]]:
    """Raises OSError for a missing file, while there is still time to answer with an error."""
    listed = list(entries)
    for entry in listed:
        if isinstance(entry.content, Path):
            entry.content.stat()
    return name, archives.pack(name, listed)


def _read(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, 16 * _CHUNK_BYTES), b"")
