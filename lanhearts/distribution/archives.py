"""Packs files into a zip or a tar.gz piece by piece, so that neither is ever held whole."""

import gzip
import io
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_UNIX = 3
_MODIFIED = 1_700_000_000  # one date for all, so that the same files give the same archive


class Entry(NamedTuple):
    name: str
    content: Path | bytes
    executable: bool = False

    def read(self) -> bytes:
        return self.content if isinstance(self.content, bytes) else self.content.read_bytes()

    @property
    def mode(self) -> int:
        return 0o755 if self.executable else 0o644


def pack(file_name: str, entries: Iterable[Entry], level: int = 6) -> Iterator[bytes]:
    """The archive that `file_name` calls for, one piece for each file."""
    sink = _Sink()
    write = _write_zip if file_name.endswith(".zip") else _write_tar
    for _ in write(sink, entries, level):
        yield sink.take()
    yield sink.take()


def _write_zip(sink: "_Sink", entries: Iterable[Entry], level: int) -> Iterator[None]:
    with zipfile.ZipFile(sink, "w") as archive:
        for entry in entries:
            header = zipfile.ZipInfo(entry.name)
            # Unzippers heed the mode only from Unix, and a wheel or Windows may have lost it.
            header.create_system = _UNIX
            header.external_attr = (0o100000 | entry.mode) << 16
            archive.writestr(header, entry.read(), zipfile.ZIP_DEFLATED, level)
            yield


def _write_tar(sink: "_Sink", entries: Iterable[Entry], level: int) -> Iterator[None]:
    with (
        gzip.GzipFile("", "wb", level, sink, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as archive,
    ):
        for entry in entries:
            data, header = entry.read(), tarfile.TarInfo(entry.name)
            header.size, header.mode, header.mtime = len(data), entry.mode, _MODIFIED
            archive.addfile(header, io.BytesIO(data))
            yield


class _Sink(io.BytesIO):
    """A file whose start can be taken away. It seeks only within what is left."""

    _taken = 0

    def take(self) -> bytes:
        data = self.getvalue()
        self._taken += len(data)
        self.truncate(super().seek(0))
        return data

    def tell(self) -> int:
        return self._taken + super().tell()

    def seek(self, position: int, whence: int = io.SEEK_SET) -> int:
        return self._taken + super().seek(position - self._taken * (whence == io.SEEK_SET), whence)
