"""A table's log: the events that were accepted, chained by hashes, and the state they fold to."""

import hashlib
from dataclasses import replace

from lanhearts.fair import Signer
from lanhearts.table import events as ev
from lanhearts.table import fold
from lanhearts.table.dealing import Signed
from lanhearts.table.envelope import Body, Envelope, unwrap, wrap
from lanhearts.table.errors import Forked, Refused, Stale, require
from lanhearts.table.state import State


class Log:
    """`goal` is the table that this log leads to: once there, nothing may continue it."""

    def __init__(self, goal: bytes | None = None) -> None:
        self.goal = goal
        self.events: list[bytes] = []
        self.hashes = [bytes(32)]  # of the first n events
        self.state: State | None = None
        self._objections: dict[tuple[bytes, ev.Event], str | None] = {}

    def __len__(self) -> int:
        return len(self.events)

    def copy(self) -> "Log":
        twin = Log(self.goal)
        twin.events, twin.hashes, twin.state = [*self.events], [*self.hashes], self.state
        return twin

    def has_seen(self, length: int, head: bytes) -> bool:
        return length <= len(self) and self.hashes[length] == head

    def counter(self, author: bytes) -> int:
        return self.state.counters.get(author, 0) if self.state else 0

    def sign(self, signer: Signer, event: ev.Event, counter: int = 0) -> Envelope:
        """`counter` is the last one used, if that is ahead of the log."""
        counter = max(counter, self.counter(signer.key)) + 1
        return wrap(signer, self._table_id, Body(counter, len(self), self.hashes[-1], event))

    def read(self, data: bytes) -> Envelope:
        return unwrap(self._table_id, data)

    def append(self, envelope: Envelope) -> State:
        """Raises `Refused`, and then changes nothing."""
        self.state = self.after(envelope)
        self._objections = {}
        self.events.append(envelope.data)
        self.hashes.append(hashlib.sha256(self.hashes[-1] + envelope.data).digest())
        return self.state

    def after(self, envelope: Envelope) -> State:
        """The state if this event came next. Raises `Refused`."""
        author, body, state = envelope.author, envelope.body, self.state
        if not self.has_seen(body.seen, body.seen_hash):
            raise Forked("was signed on another history")
        require(body.counter > self.counter(author), "replays an earlier event")
        event = body.event
        if isinstance(event, ev.Close | ev.Continue):
            require(body.seen == len(self), "does not cover the whole log")
        if state is None:
            if not isinstance(event, ev.Open):
                raise Stale("comes before the table was opened")
            state = fold.opening(envelope.table_id, author, event)
        elif isinstance(event, ev.Continue) and state.id != self.goal:
            state = fold.continuing(state, envelope.table_id, author)
        else:
            state = fold.apply(state, Signed(len(self), author), event)
        return replace(state, counters={**state.counters, author: body.counter})

    def objection(self, author: bytes, event: ev.Event) -> str | None:
        """Why this event, not yet signed, would be refused now."""
        if (author, event) not in self._objections:
            try:
                self.preview(author, event)
                self._objections[author, event] = None
            except Refused as error:
                self._objections[author, event] = str(error)
        return self._objections[author, event]

    def preview(self, author: bytes, event: ev.Event) -> State | None:
        """The state if this event, not yet signed, came next. Raises `Refused`."""
        return self.state and fold.apply(self.state, Signed(len(self), author), event)

    @property
    def _table_id(self) -> bytes:
        return self.state.id if self.state else b""
