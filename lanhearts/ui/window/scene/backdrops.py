"""The lit table behind everything: a rough one at once, then a fine one that is kept on disk."""

import os
import threading
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from lanhearts import paths
from lanhearts.settings import Settings
from lanhearts.ui.window.scene.lighting import LitTable

BACKDROP_READY = pygame.event.custom_type()

VERSION = 4
FILES_KEPT = 6
BYTES_KEPT = 64_000_000
_ROUGH_PIXELS = 36_000
_SETTLE_S = 0.1  # while a window's edge is dragged, no size lasts this long


class _Request(NamedTuple):
    size: tuple[int, int]
    flat: bool
    whole: bool
    folder: Path

    @property
    def file(self) -> Path:
        style = "flat" * self.flat + "whole" * self.whole
        return self.folder / f"v{VERSION}-{self.size[0]}x{self.size[1]}{style}.rgb"


class _Studio:
    """Renders the latest request on a thread, and drops one that has been overtaken."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wanted: _Request | None = None
        self._busy = False
        self._done: tuple[_Request, bytearray] | None = None

    def collect(self, request: _Request) -> bytearray | None:
        """The finished pixels, once; until then, asking is ordering."""
        with self._lock:
            if self._done and self._done[0] == request:
                pixels, self._done = self._done[1], None
                return pixels
            self._wanted = request
            if not self._busy:
                self._busy = True
                threading.Thread(target=self._work, name="backdrop", daemon=True).start()
        return None

    def _work(self) -> None:
        while True:
            threading.Event().wait(_SETTLE_S)
            with self._lock:
                request = self._wanted
                if request is None:
                    self._busy = False
                    return
            pixels = bytearray()
            for strip in LitTable(*request[:3]).rows(request.size):
                if self._wanted != request:
                    break
                pixels += strip
            else:
                _store(request, pixels)
                with self._lock:
                    self._done = (request, pixels)
                    if self._wanted == request:
                        self._wanted = None
                with suppress(pygame.error):  # the window may have closed meanwhile
                    pygame.event.post(pygame.Event(BACKDROP_READY))


class _Backdrop:
    def __init__(self, request: _Request) -> None:
        self._request = request
        stored = _load(request)
        self._fine = stored is not None
        self._surface = _surface(stored, request.size) if stored else self._rough()

    def _rough(self) -> pygame.Surface:
        width, height = size = self._request.size
        shrink = max(1.0, (width * height / _ROUGH_PIXELS) ** 0.5)
        small = (max(1, round(width / shrink)), max(1, round(height / shrink)))
        pixels = bytearray().join(LitTable(*self._request[:3]).rows(small))
        return pygame.transform.smoothscale(_surface(pixels, small), size)

    def best(self, wait: bool) -> pygame.Surface:
        request = self._request
        if not self._fine:
            if wait:
                pixels: bytearray | None = bytearray().join(
                    LitTable(*request[:3]).rows(request.size)
                )
            else:
                pixels = _studio.collect(request)
            if pixels:
                self._surface, self._fine = _surface(pixels, request.size), True
        return self._surface


_studio = _Studio()
_backdrop = lru_cache(maxsize=1)(_Backdrop)


def backdrop(
    size: tuple[int, int], settings: Settings, *, whole: bool = False, wait: bool = False
) -> pygame.Surface:
    """The best picture so far, shared and cheap to ask for. BACKDROP_READY announces a better one.

    `whole` is the spectators' table. `wait` renders the fine picture now, for a screenshot.
    """
    size = (max(1, size[0]), max(1, size[1]))
    return _backdrop(_Request(size, settings.flat_view, whole, paths.home() / "backdrops")).best(
        wait
    )


def _surface(pixels: bytearray, size: tuple[int, int]) -> pygame.Surface:
    surface = pygame.Surface(size, depth=32)
    surface.blit(pygame.image.frombuffer(pixels, size, "RGB"))
    return surface


def _checksum(pixels: bytearray) -> bytes:
    return zlib.crc32(pixels).to_bytes(4)


def _load(request: _Request) -> bytearray | None:
    try:
        with request.file.open("rb") as file:
            checksum, pixels = file.read(4), bytearray(request.size[0] * request.size[1] * 3)
            file.readinto(pixels)
    except OSError:
        return None
    with suppress(OSError):
        request.file.touch()
    return pixels if checksum == _checksum(pixels) else None


def _store(request: _Request, pixels: bytearray) -> None:
    """A cache only: a file that is missing or half written is rendered again."""
    with suppress(OSError):
        request.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        request.folder.mkdir(exist_ok=True)
        with request.file.open("wb") as file:
            file.write(_checksum(pixels))
            file.write(pixels)
        total = 0
        newest_first = sorted(request.folder.glob("*.rgb"), key=os.path.getmtime, reverse=True)
        for rank, path in enumerate(newest_first):
            total += path.stat().st_size
            if rank >= FILES_KEPT or total > BYTES_KEPT:
                path.unlink()
