"""A running node: the machine, given a real clock, network, disk and bots."""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

from msgspec.structs import replace

from lanhearts import archive, paths
from lanhearts.atomic_file import put_in_place
from lanhearts.fair import Signer
from lanhearts.net import Lan, LanError, Reason
from lanhearts.node.config import Config
from lanhearts.node.machine import Machine
from lanhearts.node.ports import World
from lanhearts.node.runtime.bot_worker import BotWorker
from lanhearts.node.runtime.phone_gateway import PhoneFactory, PhoneGateway
from lanhearts.store import Store, StoreError
from lanhearts.views import AppView, Notice, TableView, intents


class NodeError(Exception):
    """The node could not start. The message is one sentence for the player."""


class _Wires:
    """Passes on what the network reports. It exists before the machine, which needs the network."""

    def __init__(self) -> None:
        self.machine: Machine | None = None
        self.wake: Callable[[], None] = lambda: None
        self.network_changed: Callable[[], None] = lambda: None

    def _tell(self, news: Callable[[Machine, float], None]) -> None:
        if self.machine:
            self.wake()
            news(self.machine, time.monotonic())

    def neighbours_changed(self) -> None:
        self._tell(lambda machine, now: machine.neighbours_changed())
        self.network_changed()

    def note(self, peer: bytes, data: bytes) -> None:
        self._tell(lambda machine, now: machine.note(peer, data))

    def peer_joined(self, peer: bytes) -> None:
        self._tell(lambda machine, now: machine.peer_joined(now, peer))

    def peer_left(self, peer: bytes) -> None:
        self._tell(lambda machine, now: machine.peer_left(now, peer))

    def frame(self, peer: bytes, data: bytes) -> None:
        if self.machine and self.machine.frame(time.monotonic(), peer, data):
            self.wake()

    def refused(self, where: str, reason: Reason, peer: bytes | None) -> None:
        self._tell(lambda machine, now: machine.refused(now, where, reason, peer))


class Node:
    """Implements `views.ports.Client` on the running event loop."""

    def __init__(
        self, config: Config, store: Store, lan: Lan, wires: _Wires, phones: PhoneFactory | None
    ) -> None:
        self._config, self._store, self._lan, self._wires = config, store, lan, wires
        self._loop = asyncio.get_running_loop()
        self._bot_worker = BotWorker(config.think_s, self._wake)
        signer, rng = Signer(store.secret_key), SystemRandom()
        world = World(config, signer, lan, store, rng, self._bot_worker, self._file, time.time)
        self._machine = Machine(world, time.monotonic())
        self._phone_gateway = PhoneGateway(self._machine, phones, self._wake)
        self._subscribers: list[Callable[[], None]] = []
        self._problems: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._woken = self._closed = False
        self._idle = asyncio.Event()
        for code, place in store.notices:
            self._machine.notify(Notice(code, place))
        self._view = self._machine.view()
        wires.machine, wires.wake = self._machine, self._wake
        wires.network_changed = self._report_problems
        self._report_problems()
        self._step()

    @classmethod
    async def start(cls, config: Config, phones: PhoneFactory | None = None) -> "Node":
        try:
            if config.visitor:
                store = Store.in_memory()
            else:
                store = Store.open(paths.home(), resuming=config.resuming)
        except StoreError as error:
            raise NodeError(str(error)) from None
        wires = _Wires()
        try:
            lan = await Lan.start(store.secret_key, config.interface, wires)
            return cls(config, store, lan, wires, phones)
        except (LanError, StoreError) as error:
            store.close()
            raise NodeError(str(error)) from None

    @property
    def view(self) -> AppView:
        return self._view

    def subscribe(self, changed: Callable[[], None]) -> None:
        self._subscribers.append(changed)

    def send(self, intent: intents.Intent) -> None:
        if self._closed:
            return
        unfinished = self._machine.lifecycle.saved_matches.unfinished
        if isinstance(intent, intents.ServePhones):
            self._phone_gateway.serve(intent)
        elif isinstance(intent, intents.Resume) and unfinished and unfinished[1].phones:
            self._phone_gateway.serve(intents.ServePhones())
        self._machine.act(time.monotonic(), intent)
        self._wake()

    async def close(self) -> None:
        """Keep the seat, stay a moment if the others need us, and stop."""
        if self._closed:
            return
        self._subscribers.clear()
        self.send(intents.Leave(keep_seat=True))
        self._idle.clear()
        await self._idle.wait()
        self._closed, self._wires.machine = True, None
        if self._timer:
            self._timer.cancel()
        self._bot_worker.close()
        await self._phone_gateway.close()
        await self._lan.close()
        with suppress(StoreError):
            self._store.close()

    def _wake(self) -> None:
        """All that happens in one turn of the loop shares one step, and so one write to disk."""
        if not self._woken:
            self._woken = True
            self._loop.call_soon(self._step)

    def _step(self) -> None:
        self._woken = False
        if self._closed:
            return
        machine = self._machine
        try:
            machine.step(time.monotonic())
        finally:
            self._set_timer()
        if machine.lifecycle.idle:
            self._idle.set()
        self._phone_gateway.after_step(self._lan.addresses)
        view = replace(machine.view(), phones=self._phone_gateway.phones)
        if view != self._view:
            self._view = view
            for changed in list(self._subscribers):
                changed()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        wait_s = self._machine.deadline - time.monotonic()
        self._timer = self._loop.call_later(max(wait_s, 0.0), self._wake)

    def _report_problems(self) -> None:
        for code, detail in self._lan.problems:
            if code not in self._problems:
                self._machine.notify(Notice(code, detail=detail))
        self._problems = {code for code, _ in self._lan.problems}

    def _file(self, view: TableView, record: bytes, people: Sequence[tuple[str, str]]) -> None:
        if self._config.record:
            try:
                _write_whole(Path(self._config.record), record)
            except OSError as error:
                why = error.strerror or str(error)
                self._machine.notify(Notice("record-not-written", self._config.record, why))
        archive.file_match(self._store, view, record, people, time.time())


def _write_whole(path: Path, data: bytes) -> None:
    """A full disk must not leave half a record where a whole one was."""
    if path.exists() and not path.is_file():  # a pipe or a device
        path.write_bytes(data)
        return
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
