"""Everything that the page loads, read and compressed once."""

import gzip
import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple, get_args

from lanhearts.i18n import LANGUAGES, speaking
from lanhearts.paths import ASSETS
from lanhearts.ui import cast
from lanhearts.ui.phone.feed import encode
from lanhearts.ui.phone.labels import labels

# Not `mimetypes`: on Windows it reads the registry, where .js is often plain text.
_KINDS = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".mp4": "video/mp4",
}
# On a phone the index is all that shows of most cards in a hand.
_LARGE_INDEX = (
    (b'class="index" transform="scale(1)"', b'class="index" transform="scale(1.25)"'),
    (b'class="picture" transform="scale(.86)"', b'class="picture" transform="scale(.72)"'),
)
_FOUR_COLOURS = {"C": (b"#15151a", b"#0a6b2d"), "D": (b"#c0111f", b"#1450c8")}


class File(NamedTuple):
    body: bytes
    gzipped: bytes
    kind: str
    tag: str


@cache
def load_files() -> Mapping[str, File]:
    """By their path in the URL. A request never touches the disk, so no path can lead astray."""
    return {
        name: File(
            body,
            gzip.compress(body, 6),
            _KINDS[PurePosixPath(name).suffix],
            f'W/"{hashlib.sha256(body).hexdigest()[:16]}"',
        )
        for name, body in _bodies()
    }


def _bodies() -> Iterator[tuple[str, bytes]]:
    for path in (ASSETS / "phone").iterdir():
        if path.suffix in _KINDS:
            yield path.name, path.read_bytes()
    for path in (ASSETS / "emotes").glob("*.svg"):
        yield f"emotes/{path.name}", path.read_bytes()
    for picture in (*cast.PORTRAITS, *cast.CHARACTERS):
        for mood in get_args(cast.Mood):
            yield f"portraits/{picture}/{mood}.svg", cast.drawing(picture, mood).encode()
    for back in cast.BACKS:
        yield f"backs/{back}.svg", (ASSETS / "cards" / f"{cast.back(back)}.svg").read_bytes()
    for path in (ASSETS / "cards").glob("*.svg"):
        face = path.read_bytes()
        for usual, large in _LARGE_INDEX:
            face = face.replace(usual, large)
        yield f"cards/{path.name}", face
        if inks := _FOUR_COLOURS.get(path.stem[-1]):
            yield f"cards/four-colour/{path.name}", face.replace(*inks)
    yield "labels.json", encode({language: _labels_in(language) for language in LANGUAGES})


def _labels_in(language: str) -> dict[str, str]:
    with speaking(language):
        return labels() | {"languageName": LANGUAGES[language]}
