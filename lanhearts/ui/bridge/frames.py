"""What travels on the two pipes: intents down to the node, views up to the window."""

from collections.abc import Iterator
from typing import IO

from msgspec import Struct, msgpack
from msgspec.structs import replace

from lanhearts.views import AppView, DealResult


class Update(Struct, frozen=True, tag=True):
    """A view without the results sent before, so that a long match costs no more than a short."""

    view: AppView
    kept: int


class Failed(Struct, frozen=True, tag=True):
    sentence: str


def update_between(sent: AppView | None, view: AppView) -> Update:
    known = _results(sent)
    if view.table is None or view.table.results[: len(known)] != known:
        return Update(view, 0)
    table = replace(view.table, results=view.table.results[len(known) :])
    return Update(replace(view, table=table), len(known))


def updated(shown: AppView, update: Update) -> AppView:
    if (table := update.view.table) is None:
        return update.view
    results = _results(shown)[: update.kept] + table.results
    return replace(update.view, table=replace(table, results=results))


def frame(message: object) -> bytes:
    body = msgpack.encode(message)
    return len(body).to_bytes(4) + body


def write_all(pipe: IO[bytes], data: bytes) -> None:
    while data:
        data = data[pipe.write(data) :]


def read_frames(pipe: IO[bytes]) -> Iterator[bytes]:
    """Ends when the pipe closes, even in the middle of a frame."""
    while (header := _exactly(pipe, 4)) and (body := _exactly(pipe, int.from_bytes(header))):
        yield body


def _exactly(pipe: IO[bytes], size: int) -> bytes | None:
    data = b""
    while len(data) < size:
        if not (more := pipe.read(size - len(data))):
            return None
        data += more
    return data


def _results(view: AppView | None) -> tuple[DealResult, ...]:
    return view.table.results if view and view.table else ()
