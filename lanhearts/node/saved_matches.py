"""Keeps the disk's account of this machine's matches: which can be resumed, which are over."""

from contextlib import suppress

import msgspec

from lanhearts.node import bookmark
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.session.session import TableSession
from lanhearts.store import StoreError
from lanhearts.table.record import write_record
from lanhearts.table.state import State


class SavedMatches:
    def __init__(self, world: World, people: People) -> None:
        self._world, self._people = world, people
        self.unfinished = bookmark.latest(world.disk)
        self.mark: bookmark.Bookmark | None = None  # the last one written
        self._summary: object = None
        self._filed: bytes | None = None

    def keep(self, session: TableSession, state: State) -> None:
        disk, me = self._world.disk, self._people.machine
        if state.closed:
            if self._filed != state.id:
                self._file(session, state)
            return
        summary = (
            session,
            state.seats,
            state.scores,
            state.seatless_host,
            len(session.replica.peers),
        )
        if summary == self._summary or not state.involves(me):
            return
        mark = bookmark.bookmark(
            state, session.join_info.password, me, self._world.network, self.mark
        )
        disk.set_bookmark(state.id, msgspec.msgpack.encode(mark), self._world.calendar())
        self._summary, self.mark = summary, mark
        self._supersede(state)

    def _file(self, session: TableSession, state: State) -> None:
        people = self._people
        here = [(p.id, p.name) for p in state.people if p.machine == people.machine and p.guest]
        record = write_record(session.replica.log)
        own = people.id(OWN), people.names[OWN]
        self._world.file_match(session.view(state, OWN), record, [own, *here])
        self._filed = state.id
        self._world.disk.clear_bookmark(state.id)

    def _supersede(self, state: State) -> None:
        """We came to this table by its name, and it carries on the match that we had marked."""
        if self.unfinished:
            table_id, mark, _ = self.unfinished
            if table_id != state.id and mark.match == state.match and mark.deals <= state.inherited:
                self._world.disk.clear_bookmark(table_id)
                self.unfinished = None

    def close(self, state: State | None, resumable: bool) -> None:
        """We are leaving for the lobby. A voter's log is kept for as long as it might vote."""
        disk = self._world.disk
        self._summary = self.mark = None
        with suppress(StoreError):  # tidying up can wait; whatever failed has been said
            if state and (self._filed == state.id or self._people.machine not in state.names):
                disk.drop_table(state.id)
            elif state and not resumable:
                disk.clear_bookmark(state.id)
            self.unfinished = bookmark.latest(disk)
        self._filed = None
