"""What is noted on disk about an unfinished match, to offer it and to get back to it."""

from typing import Any

import msgspec

from lanhearts.net import Address
from lanhearts.node.ports import Disk, Network
from lanhearts.rules import Rules
from lanhearts.table.state import State, person_id
from lanhearts.views import Resumable


class Bookmark(msgspec.Struct, frozen=True, kw_only=True):
    version: int = 1
    match: bytes = b""
    deals: int = 0  # scored so far
    name: str
    rules: dict[str, Any]
    players: tuple[str, ...]
    scores: tuple[int, ...]
    password: str
    seated: bool
    phones: bool
    peers: dict[bytes, tuple[str, ...]]  # where they last were, in case discovery is blocked

    def resumable(self, saved_at: float) -> Resumable:
        return Resumable(
            name=self.name,
            rules=Rules.from_dict(self.rules),
            players=self.players,
            scores=self.scores,
            saved_at=saved_at,
        )

    def seek_peers(self, network: Network) -> None:
        for key, written in self.peers.items():
            network.seek([address for text in written if (address := Address.parse(text))], key)


_ILLEGIBLE = Bookmark(
    name="?", rules={}, players=(), scores=(), password="", seated=False, phones=False, peers={}
)


def bookmark(
    state: State, password: str, me: bytes, network: Network, before: Bookmark | None
) -> Bookmark:
    peers = dict(before.peers) if before else {}
    for machine in state.members:
        if neighbour := network.neighbours.get(machine):
            peers[machine] = tuple(map(str, neighbour.addresses))
    return Bookmark(
        match=state.match,
        deals=len(state.results),
        name=state.opened.name,
        rules=dict(state.opened.rules),
        players=tuple(state.player(seat).name for seat in range(len(state.seats))),
        scores=state.scores,
        password=password,
        seated=state.has_place(person_id(me)),
        phones=any(person.guest and person.machine == me for person in state.people),
        peers=peers,
    )


def latest(disk: Disk) -> tuple[bytes, Bookmark, float] | None:
    if (row := disk.latest_bookmark()) is None:
        return None
    table_id, data, saved_at = row
    try:
        mark = msgspec.msgpack.decode(data, type=Bookmark)
        Rules.from_dict(mark.rules)
    except ValueError:  # the log is what counts; this only describes it
        mark = _ILLEGIBLE
    return table_id, mark, saved_at
