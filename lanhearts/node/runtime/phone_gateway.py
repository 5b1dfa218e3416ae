"""Joins the phone server to the machine: the node as `views.ports.GuestHost`."""

import asyncio
import time
from collections.abc import Callable, Sequence

from lanhearts.net import Address
from lanhearts.node.machine import Machine
from lanhearts.node.people import OWN, guest_id
from lanhearts.views import Notice, Phones, TableView, intents
from lanhearts.views.ports import GuestHost, PhoneService

PhoneFactory = Callable[[GuestHost], PhoneService]


class PhoneGateway:
    def __init__(
        self, machine: Machine, factory: PhoneFactory | None, wake: Callable[[], None]
    ) -> None:
        self._machine, self._factory, self._wake = machine, factory, wake
        self.phones: Phones | None = None
        self._service: PhoneService | None = None
        self._wanted, self._preferred = False, ""
        self._asked = False  # whether to serve, or not to
        self._hosts: tuple[str, ...] = ()
        self._switching: asyncio.Task[None] | None = None
        self._subscribers: list[Callable[[], None]] = []
        self._views: list[TableView | None] = []

    def serve(self, request: intents.ServePhones) -> None:
        self._asked = True
        self._wanted, self._preferred = request.on, request.address or self._preferred
        if self._switching is None or self._switching.done():
            self._switching = asyncio.get_running_loop().create_task(self._switch())

    async def close(self) -> None:
        self.serve(intents.ServePhones(on=False))
        if self._switching:
            await self._switching

    async def _switch(self) -> None:
        while self._factory and self._wanted != (self._service is not None):
            if service := self._service:
                self._service = None
                await service.stop()
                self._forget()
                continue
            try:
                service = self._factory(self)
                await service.start(self._hosts)
                self._service = service
            except OSError as error:
                self._wanted = False
                self._forget()
                self._machine.notify(Notice("phones-failed", detail=error.strerror or str(error)))
        self._wake()

    def _forget(self) -> None:
        self.phones, self._machine.people.phone_page = None, ""
        self._subscribers.clear()

    def _expects_guests(self) -> bool:
        """Some of ours have seats here, or have played tonight."""
        machine, state = self._machine, self._machine.lifecycle.state
        if state is None:
            return False
        tallied = {row.person for row in state.opened.tally}
        played = any(guest.hex() in tallied for guest in machine.guests.guests)
        return played or bool(machine.people.placed(state).keys() - {OWN})

    def after_step(self, addresses: Sequence[Address]) -> None:
        if not self._asked and self._expects_guests():  # from before a restart
            self.serve(intents.ServePhones())
        hosts = tuple(sorted((a.host for a in addresses), key=lambda h: h != self._preferred))
        if hosts != self._hosts:
            self._hosts = hosts
            if self._service:
                self._service.show(hosts)
        if self._subscribers:
            machine = self._machine
            views = [machine.table_view(guest) for guest in machine.guests.online]
            if views != self._views:
                self._views = views
                for changed in self._subscribers:
                    changed()

    @property
    def person(self) -> str:
        return self._machine.people.id(OWN)

    def subscribe(self, changed: Callable[[], None]) -> None:
        self._subscribers.append(changed)

    def guest_present(self, token: str, name: str, present: bool, portrait: str = "") -> None:
        self._machine.guest_present(guest_id(token), name, present, portrait)
        self._wake()

    def guest_seated(self, token: str) -> bool:
        return self._machine.guest_seated(guest_id(token))

    def guest_view(self, token: str) -> TableView | None:
        return self._machine.table_view(guest_id(token))

    def guest_send(self, token: str, intent: intents.GuestIntent) -> Notice | None:
        self._wake()
        return self._machine.guest_act(time.monotonic(), guest_id(token), intent)

    def other_phone_pages(self) -> tuple[str, ...]:
        return self._machine.phone_pages()

    def phones_changed(self, phones: Phones) -> None:
        self.phones, self._machine.people.phone_page = phones, phones.short_url
        self._wake()
