"""What is noted on disk about an unfinished match, to offer it and to get back to it."""

from typing import Any

import msgspec

from lanhearts.net import Address
from lanhearts.node.ports import Network
from lanhearts.rules import Malformed, Rules
from lanhearts.table.log import Log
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
    people: tuple[bool, ...] = ()
    seen: tuple[int, bytes] | None = None  # the log must still fold to this length and hash

    def answers_to(self, wanted: str, table_id: bytes) -> bool:
        """Its name, or at least six characters of an id."""
        key, ids = wanted.strip().casefold(), (table_id.hex(), self.match.hex())
        by_id = len(key) >= 6 and any(id.startswith(key) for id in ids)
        return by_id or self.name.casefold() == key

    def resumable(self, table_id: bytes, saved_at: float) -> Resumable:
        try:
            rules = Rules.from_dict(self.rules)
        except Malformed:  # the log is what counts; this only describes it
            rules = Rules()
        return Resumable(
            id=table_id.hex(),
            name=self.name,
            rules=rules,
            players=self.players,
            people=self.people or tuple(not name.startswith("Bot ") for name in self.players),
            scores=self.scores,
            phones=self.phones,
            saved_at=saved_at,
        )

    def seek_peers(self, network: Network) -> None:
        for key, written in self.peers.items():
            network.seek([address for text in written if (address := Address.parse(text))], key)


_ILLEGIBLE = Bookmark(
    name="?", rules={}, players=(), scores=(), password="", seated=False, phones=False, peers={}
)


def bookmark(
    log: Log, state: State, password: str, me: bytes, network: Network, before: Bookmark | None
) -> Bookmark:
    peers = {machine: () for machine in state.members if machine != me} | (
        before.peers if before else {}
    )
    for machine in state.members:
        if neighbour := network.neighbours.get(machine):
            peers[machine] = tuple(map(str, neighbour.addresses))
    placed = (seat.person or seat.claim for seat in state.seats)
    return Bookmark(
        match=state.match,
        deals=len(state.results),
        name=state.opened.name,
        rules=state.rules.to_dict(),
        players=tuple(state.player(seat).name for seat in range(len(state.seats))),
        people=tuple(seat.person is not None for seat in state.seats),
        scores=state.scores,
        password=password,
        seated=state.has_place(person_id(me)),
        phones=any(person and person.guest and person.machine == me for person in placed),
        peers=peers,
        seen=(len(log), log.hashes[-1]),
    )


def read(data: bytes) -> Bookmark:
    try:
        return msgspec.msgpack.decode(data, type=Bookmark)
    except ValueError:
        return _ILLEGIBLE


def answers_to(wanted: str, table_id: bytes, data: bytes) -> bool:
    return read(data).answers_to(wanted, table_id)
