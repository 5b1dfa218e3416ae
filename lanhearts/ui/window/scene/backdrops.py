"""The lit table behind everything: a rough one at once, then a fine one that is kept on disk."""

import os
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from lanhearts import paths
from lanhearts.settings import Settings
from lanhearts.ui import cast
from lanhearts.ui.window.scene.lighting import LitTable
from lanhearts.ui.window.scene.surface_cache import surface_cache

BACKDROP_READY = pygame.event.custom_type()

VERSION = 6
FILES_KEPT = 6
BYTES_KEPT = 64_000_000
_ROUGH_PIXELS = 36_000
_MOST_PIXELS = 6_000_000
_ROWS_AT_ONCE = 32
_SETTLE_S = 0.1  # while a window's edge is dragged, no size lasts this long


class _Request(NamedTuple):
    size: tuple[int, int]
    flat: bool
    whole: bool
    felt: str
    folder: Path
    halved: bool = False

    @property
    def pixels(self) -> tuple[int, int]:
        return self.size[0], -(-self.size[1] // 2) if self.halved else self.size[1]

    @property
    def file(self) -> Path:
        style = "flat" * self.flat + "whole" * self.whole + self.felt + "halved" * self.halved
        return self.folder / f"v{VERSION}-{self.size[0]}x{self.size[1]}{style}.rgb"


class _Backdrop:
    """One surface, refined in place a strip at a time: at 4K each copy of it would be 33 MB."""

    def __init__(self, request: _Request) -> None:
        _backdrop.cache_clear()  # the last one goes before this one takes its room
        self.request = request
        self.surface = pygame.Surface(request.pixels, depth=32)
        self.fine = self._load()
        if not self.fine:
            self._sketch()
        self._rough = self.surface.subsurface(self.surface.get_rect())

    @property
    def best(self) -> pygame.Surface:
        """The same pixels throughout, but another object once they are fine."""
        return self.surface if self.fine else self._rough

    def _sketch(self) -> None:
        width, height = self.request.size
        shrink = max(1.0, (width * height / _ROUGH_PIXELS) ** 0.5)
        small = pygame.Surface((max(1, width // shrink), max(1, height // shrink)), depth=32)
        for _strip in _painted(small, LitTable(*self.request[:4]).rows(small.size)):
            pass
        pygame.transform.smoothscale(small, self.surface.size, self.surface)

    def refine(self, wanted: Callable[[], bool]) -> None:
        """Gives up as soon as the picture is no longer wanted."""
        for _strip in _painted(self.surface, LitTable(*self.request[:4]).rows(self.surface.size)):
            if not wanted():
                return
        self.fine = True

    def _load(self) -> bool:
        width, height = self.surface.size
        with suppress(OSError, ValueError), self.request.file.open("rb") as file:
            strips = (file.read(3 * width * rows) for _top, rows in _bands(height))
            checksum = 0
            for strip in _painted(self.surface, strips):
                checksum = zlib.crc32(strip, checksum)
            with suppress(OSError):
                self.request.file.touch()
            return file.read() == checksum.to_bytes(4)
        return False

    def store(self) -> None:
        """A cache only: a file that is missing or half written is rendered again."""
        request, checksum = self.request, 0
        with suppress(OSError):
            request.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            request.folder.mkdir(exist_ok=True)
            with request.file.open("wb") as file:
                for top, rows in _bands(self.surface.height):
                    band = self.surface.subsurface(0, top, request.size[0], rows)
                    file.write(strip := pygame.image.tobytes(band, "RGB"))
                    checksum = zlib.crc32(strip, checksum)
                file.write(checksum.to_bytes(4))
            _prune(request.folder)


class _Studio:
    """Refines the latest backdrop on a thread, and drops one that has been overtaken."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wanted: _Backdrop | None = None
        self._busy = False

    def order(self, picture: _Backdrop) -> None:
        with self._lock:
            self._wanted = None if picture.fine else picture
            if self._wanted and not self._busy:
                self._busy = True
                threading.Thread(target=self._work, name="backdrop", daemon=True).start()

    def _work(self) -> None:
        while True:
            threading.Event().wait(_SETTLE_S)
            with self._lock:
                if self._wanted is None or self._wanted.fine:
                    self._wanted, self._busy = None, False
                    return
            self._finish()

    def _finish(self) -> None:
        if picture := self._wanted:
            with suppress(pygame.error):  # the window may have closed meanwhile
                picture.refine(lambda: self._wanted is picture)
                if picture.fine:
                    picture.store()
                    pygame.event.post(pygame.Event(BACKDROP_READY))


_studio = _Studio()
_backdrop = lru_cache(maxsize=1)(_Backdrop)


def backdrop(
    size: tuple[int, int],
    settings: Settings,
    *,
    whole: bool = False,
    lean: bool = False,
    wait: bool = False,
) -> pygame.Surface:
    """The best picture so far, shared and cheap to ask for. BACKDROP_READY announces a better one.

    `whole` is the spectators' table. `wait` renders the fine picture now, for a screenshot.
    `lean` allows half the rows in a very large window, which saves 16 MB at 4K: see `lay`.
    """
    size = (max(1, size[0]), max(1, size[1]))
    felt, folder = cast.felt(settings.felt), paths.home() / "backdrops"
    halved = lean and size[0] * size[1] > _MOST_PIXELS
    picture = _backdrop(_Request(size, settings.flat_view, whole, felt, folder, halved))
    if wait and not picture.fine:
        picture.refine(lambda: True)
    _studio.order(picture)
    return picture.best


def lay(surface: pygame.Surface, picture: pygame.Surface, size: tuple[int, int]) -> None:
    """Draw the backdrop of a window of this size, each row twice if it has only half of them."""
    if picture.size == size:
        surface.blit(picture)
        return
    rows = ((picture, (0, top), (0, top // 2, size[0], 1)) for top in range(size[1]))
    surface.blits(rows, doreturn=False)


def part_of(picture: pygame.Surface, size: tuple[int, int], rect: pygame.Rect) -> pygame.Surface:
    """What `lay` draws in one part of the window."""
    part = pygame.Surface(rect.size, depth=32)
    for top in range(rect.height):
        row = (rect.top + top) * picture.height // size[1]
        part.blit(picture, (-rect.left, top), (0, row, size[0], 1))
    return part


@surface_cache.keeps
def felt_image(felt: str, size: tuple[int, int]) -> pygame.Surface:
    """A small picture of the table in one cloth."""
    image = pygame.Surface(size, depth=32)
    seen_in = (size[0] * 660 // size[1], 660)
    for _strip in _painted(image, LitTable(seen_in, False, True, felt).rows(size)):
        pass
    return image


def _bands(height: int) -> Iterator[tuple[int, int]]:
    return ((top, min(_ROWS_AT_ONCE, height - top)) for top in range(0, height, _ROWS_AT_ONCE))


def _painted(surface: pygame.Surface, strips: Iterable[bytes]) -> Iterator[bytes]:
    """Each strip of RGB rows, once it is on the surface beneath the one before."""
    top, width = 0, surface.width
    for strip in strips:
        rows = len(strip) // (3 * width)
        surface.blit(pygame.image.frombuffer(strip, (width, rows), "RGB"), (0, top))
        top += rows
        yield strip


def _prune(folder: Path) -> None:
    total = 0
    newest_first = sorted(folder.glob("*.rgb"), key=os.path.getmtime, reverse=True)
    for rank, path in enumerate(newest_first):
        total += path.stat().st_size
        if rank >= FILES_KEPT or total > BYTES_KEPT:
            path.unlink()
