"""The seams between a node and its UIs."""

from collections.abc import Callable
from typing import Protocol

from lanhearts.views.intents import GuestIntent, Intent
from lanhearts.views.lobby import AppView, Phones
from lanhearts.views.notices import Notice
from lanhearts.views.table import TableView


class Client(Protocol):
    """A node, as its player's UI sees it. Views may skip steps when events come in a burst."""

    @property
    def view(self) -> AppView: ...

    def send(self, intent: Intent) -> None:
        """Never blocks. A refusal comes back in `AppView.notices`."""

    def subscribe(self, changed: Callable[[], None]) -> None:
        """`changed` is called after each new view; for the window, from another thread."""


class GuestHost(Protocol):
    """A node, as the phone server sees it. A guest is known by a secret token."""

    @property
    def person(self) -> str:
        """The laptop's own player, whose profile keeps the history."""

    def subscribe(self, changed: Callable[[], None]) -> None: ...

    def guest_present(self, token: str, name: str, present: bool, portrait: str = "") -> None:
        """A guest's first socket opened, or its last one closed. It watches until it sits.

        Call it again when the name or the portrait changes.
        """

    def guest_seated(self, token: str) -> bool:
        """Whether the table's log knows this token, whichever laptop the guest first used."""

    def guest_view(self, token: str) -> TableView | None:
        """None while this machine is at no table."""

    def guest_send(self, token: str, intent: GuestIntent) -> Notice | None:
        """Act for this guest's seat alone. Returns the refusal, if any."""

    def other_phone_pages(self) -> tuple[str, ...]:
        """The short URLs of the other laptops at this table that serve phones."""

    def phones_changed(self, phones: Phones) -> None: ...


class PhoneService(Protocol):
    """The phone server, as its node sees it."""

    async def start(self, addresses: tuple[str, ...]) -> None:
        """Serve, and report through `phones_changed`. Raises OSError if it cannot."""

    def show(self, addresses: tuple[str, ...]) -> None:
        """This laptop's addresses changed, or their order: the first goes into the URLs."""

    async def stop(self) -> None: ...
