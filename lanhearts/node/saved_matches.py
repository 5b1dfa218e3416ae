"""Keeps the disk's account of this machine's matches: which can be resumed, which are over."""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from lanhearts.node import bookmark
from lanhearts.node.bookmark import Bookmark
from lanhearts.node.ports import World
from lanhearts.node.session.session import TableSession
from lanhearts.store import StoreError
from lanhearts.table.errors import Refused, Stale
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.views import Notice, Resumable


class SavedMatch(NamedTuple):
    table_id: bytes
    mark: Bookmark
    view: Resumable


class SavedMatches:
    def __init__(self, world: World) -> None:
        self._world, self._disk, self._me = world, world.disk, world.signer.key
        self.unfinished: list[SavedMatch] = []  # the latest first
        self._read()
        marked = {saved.table_id for saved in self.unfinished}
        self._unmarked = [table for table in self._disk.table_ids() if table not in marked]
        self._summary: object = None
        self._visited: set[bytes] = set()  # the tables of the present match

    def _read(self) -> None:
        rows = [(table, bookmark.read(data), at) for table, data, at in self._disk.bookmarks()]
        self.unfinished = [SavedMatch(id, mark, mark.resumable(id, at)) for id, mark, at in rows]

    def find(self, wanted: str) -> SavedMatch | Notice:
        if not self.unfinished:
            return Notice("nothing-to-resume")
        if not wanted.strip():
            return self.unfinished[0]
        found = [each for each in self.unfinished if each.mark.answers_to(wanted, each.table_id)]
        if len(found) > 1:
            names = ", ".join(f"{each.mark.name} ({each.view.id[:8]})" for each in found)
            return Notice("several-matches", wanted, names)
        return found[0] if found else Notice("no-such-match", wanted)

    def mark_of(self, match: bytes) -> Bookmark | None:
        return next((saved.mark for saved in self.unfinished if saved.mark.match == match), None)

    def keep(self, session: TableSession, state: State, *, last: bool = False) -> None:
        """A waiting room is not a saved match. A match has one bookmark, at its latest table."""
        summary = session, state.seats, state.attempt, state.members, len(session.replica.peers)
        if state.closed or not (state.started and state.involves(self._me)):
            return
        if summary == self._summary and not last:
            return
        password, network = session.join_info.password, self._world.network
        before = self.mark_of(state.match)
        mark = bookmark.bookmark(session.replica.log, state, password, self._me, network, before)
        self._disk.set_bookmark(state.id, msgspec.msgpack.encode(mark), self._world.calendar())
        for other in self._of_match(state):
            moved_on = other.table_id in self._visited or other.mark.deals <= len(state.results)
            if other.table_id != state.id and moved_on:
                self._disk.clear_bookmark(other.table_id)
        self._summary = summary
        self._visited.add(state.id)
        self._read()

    def _of_match(self, state: State) -> list[SavedMatch]:
        return [saved for saved in self.unfinished if saved.mark.match == state.match]

    def finish(self, state: State) -> None:
        """Its record has been filed, so no table of this match is needed any more."""
        tables = {
            *self._visited,
            *(a.id for a in state.ancestors),
            *(s.table_id for s in self._of_match(state)),
        }
        for table in sorted(tables - {state.id}):
            self._disk.drop_table(table)
        self._disk.clear_bookmark(state.id)
        self._visited.clear()
        self._read()

    def release(self, session: TableSession) -> None:
        """We will not come back to this table. A voter's log stays for as long as it might vote."""
        raft, state, table = session.replica.raft, session.state, session.replica.table_id
        others_count_on_us = {self._me} < raft.voters | raft.committed_voters
        if others_count_on_us and not (state and state.closed):
            self._disk.clear_bookmark(table)
        else:
            self._disk.drop_table(table)
        self._read()

    def close(self, session: TableSession, resumable: bool) -> None:
        """We are leaving for the lobby."""
        state = session.state
        with suppress(StoreError):  # tidying up can wait; whatever failed has been said
            marked = any(saved.table_id == session.replica.table_id for saved in self.unfinished)
            if not (resumable and marked):
                self.release(session)
            elif state and session.arrived and not session.failure:
                self.keep(session, state, last=True)
        self._summary = None
        self._visited.clear()

    def forget(self, wanted: str) -> Notice | None:
        saved = self.find(wanted)
        if isinstance(saved, Notice):
            return saved
        stored = self._disk.load(saved.table_id)
        if stored and {self._me} < stored.voters:
            self._disk.clear_bookmark(saved.table_id)
        else:
            self._disk.drop_table(saved.table_id)
        self._read()
        return None

    def sweep(self) -> None:
        """Look at one log without a bookmark: delete it if it is of no use, or offer it again."""
        if not self._unmarked:
            return
        table = self._unmarked.pop()
        stored = self._disk.load(table)
        marked = any(saved.table_id == table for saved in self.unfinished)
        if marked or (stored and {self._me} < stored.voters):
            return
        log = Log(table)
        for entry in stored.entries if stored and self._me in stored.voters else ():
            try:
                if entry.kind == "data":
                    log.append(log.read(entry.data))
            except Stale:
                continue
            except Refused:
                return
        state = log.state
        ours = state and any(person.machine == self._me for person in state.people)
        if state and ours and state.started and not (state.closed or self.mark_of(state.match)):
            mark = bookmark.bookmark(log, state, "", self._me, self._world.network, None)
            mark = msgspec.structs.replace(mark, seen=None)
            self._disk.set_bookmark(table, msgspec.msgpack.encode(mark), self._world.calendar())
            self._read()
        else:
            self._disk.drop_table(table)
