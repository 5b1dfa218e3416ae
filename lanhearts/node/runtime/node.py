"""A running node: the machine, given a real clock, network, disk and bots."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import SystemRandom

from msgspec.structs import replace

from lanhearts import archive, journal, paths
from lanhearts.atomic_file import write_whole
from lanhearts.background import in_background
from lanhearts.fair import Signer
from lanhearts.net import Lan, LanError, Reason
from lanhearts.node import bookmark
from lanhearts.node.config import Config
from lanhearts.node.machine import Machine
from lanhearts.node.ports import World
from lanhearts.node.runtime.bot_worker import BotWorker
from lanhearts.node.runtime.phone_gateway import PhoneFactory, PhoneGateway
from lanhearts.node.states import SettingOut
from lanhearts.store import Store, StoreError
from lanhearts.views import AppView, Notice, TableView, TallyRow, intents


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
        self._machine = Machine(self._world(), time.monotonic())
        self._set_out: SettingOut | None = None  # the last way to a table that was asked for
        self._renewal: asyncio.Task[None] | None = None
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
        wires.network_changed = self._network_changed
        self._report_problems()
        self._step()
        if store.folder:
            in_background(partial(self._rebuild_history, store.folder))

    @classmethod
    async def start(cls, config: Config, phones: PhoneFactory | None = None) -> "Node":
        try:
            if config.visitor:
                store = Store.in_memory()
            else:
                wanted = partial(bookmark.answers_to, config.resumes) if config.resumes else None
                store = Store.open(paths.home(), resuming=config.resuming, wanted=wanted)
        except StoreError as error:
            raise NodeError(str(error)) from None
        journal.start(store.folder)
        wires = _Wires()
        try:
            lan = await Lan.start(store.secret_key, config.interface, wires)
            return cls(config, store, lan, wires, phones)
        except (LanError, StoreError) as error:
            store.close()
            raise NodeError(str(error)) from None

    def _world(self) -> World:
        store, worker = self._store, self._bot_worker
        return World(
            config=self._config,
            signer=Signer(store.secret_key),
            network=self._lan,
            disk=store,
            rng=SystemRandom(),
            think=worker.think,
            advise=worker.advise,
            file_match=self._file,
            calendar=time.time,
            tonight=self._tonight,
        )

    @property
    def view(self) -> AppView:
        return self._view

    def subscribe(self, changed: Callable[[], None]) -> None:
        self._subscribers.append(changed)

    def send(self, intent: intents.Intent) -> None:
        if self._closed:
            return
        if isinstance(intent, SettingOut | intents.Leave):
            self._set_out = intent if isinstance(intent, SettingOut) else None
        if self._renewal:
            return
        if isinstance(intent, intents.ServePhones):
            self._phone_gateway.serve(intent)
        elif isinstance(intent, intents.Resume):
            saved = self._machine.lifecycle.saved_matches.find(intent.match)
            if not isinstance(saved, Notice) and saved.mark.phones:
                self._phone_gateway.serve(intents.ServePhones())
        self._machine.act(time.monotonic(), intent)
        self._wake()

    async def close(self) -> None:
        """Keep the seat, stay a moment if the others need us, and stop."""
        if self._closed:
            return
        self._subscribers.clear()
        if self._renewal:
            await self._renewal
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
        journal.start(None)

    def _wake(self) -> None:
        """All that happens in one turn of the loop shares one step, and so one write to disk."""
        if not self._woken:
            self._woken = True
            self._loop.call_soon(self._step)

    def _step(self) -> None:
        self._woken = False
        if self._closed or self._renewal:
            return
        machine = self._machine
        try:
            machine.step(time.monotonic())
        finally:
            self._set_timer()
        if machine.idle:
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

    def _rebuild_history(self, folder: Path) -> None:
        """On a thread of its own. The loop may have closed by the time that it is done."""
        with suppress(StoreError, RuntimeError):
            for notice in archive.rebuild(folder):
                self._loop.call_soon_threadsafe(self._machine.notify, notice)

    def _network_changed(self) -> None:
        self._report_problems()
        if self._lan.twin == "yield" and not self._renewal:
            if self._machine.idle:
                self._set_out = None
            self._renewal = self._loop.create_task(self._renew_identity())

    async def _renew_identity(self) -> None:
        """Another computer runs a copy of our home folder. Two with one key can never meet."""
        self._wires.machine = None
        await self._lan.close()
        try:
            self._store.renew_identity()
        except StoreError as error:
            self._machine.notify(Notice("disk-trouble", detail=str(error)))
        self._lan = await Lan.start(self._store.secret_key, self._config.interface, self._wires)
        self._machine.renew(self._world(), time.monotonic())
        self._wires.machine, self._renewal = self._machine, None
        if self._set_out:
            self.send(self._set_out)
        self._wake()

    def _report_problems(self) -> None:
        for code, detail in self._lan.problems:
            if code not in self._problems:
                self._machine.notify(Notice(code, detail=detail))
        self._problems = {code for code, _ in self._lan.problems}

    def _tonight(self) -> Sequence[TallyRow]:
        if self._store.folder and self._config.matches is None:  # a script counts its own matches
            with suppress(StoreError):
                return archive.Archive(self._store.folder).tonight(time.time())
        return ()

    def _file(self, view: TableView, record: bytes, people: Sequence[tuple[str, str]]) -> None:
        if self._config.record:
            try:
                write_whole(Path(self._config.record), record)
            except OSError as error:
                why = error.strerror or str(error)
                self._machine.notify(Notice("record-not-written", self._config.record, why))
        archive.file_match(self._store, view, record, people, time.time())
