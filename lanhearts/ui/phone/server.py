"""The phone service's life: start, tell the node where it can be reached, stop."""

import asyncio
import logging
import threading

from aiohttp import web

from lanhearts import paths
from lanhearts.ui.phone import limits
from lanhearts.ui.phone.auth import Auth
from lanhearts.ui.phone.awake import stay_awake
from lanhearts.ui.phone.files import load_files
from lanhearts.ui.phone.guests import Guests
from lanhearts.ui.phone.keyring import Keyring
from lanhearts.ui.phone.listener import HttpListener
from lanhearts.ui.phone.site import Site
from lanhearts.views import Phones
from lanhearts.views.ports import GuestHost

NOBODY_CAME_S = 20.0
EVERY_INTERFACE = "0.0.0.0"

# aiohttp logs a traceback for every malformed request, which anyone on the Wi-Fi could send.
_http_log = logging.getLogger(f"{__name__}.http")
_http_log.setLevel(logging.CRITICAL)


class PhoneServer:
    """A `PhoneService` on the running event loop. With `interface`, it binds to that alone."""

    def __init__(self, host: GuestHost, interface: str | None) -> None:
        self._host, self._interface = host, interface
        self._addresses: tuple[str, ...] = ()
        self._service: _Service | None = None
        self._switching = asyncio.Lock()
        host.subscribe(self._changed)

    async def start(self, addresses: tuple[str, ...]) -> None:
        self._addresses = addresses
        async with self._switching:
            if self._service is None:
                service = _Service(self._host, self._interface)
                try:
                    await service.open()
                except BaseException:
                    await service.close()
                    raise
                self._service = service
            self._service.show(self._addresses)

    def show(self, addresses: tuple[str, ...]) -> None:
        self._addresses = addresses
        if self._service:
            self._service.show(addresses)

    async def stop(self) -> None:
        async with self._switching:
            service, self._service = self._service, None
            if service:
                await service.close()

    def _changed(self) -> None:
        if self._service:
            self._service.guests.refresh()


class _Service:
    """Everything that lives from one start to the next stop."""

    def __init__(self, host: GuestHost, interface: str | None) -> None:
        self._host, self._interface = host, interface
        self._keyring = Keyring(paths.home() / "phones")
        self._auth = Auth(self._keyring.keys)
        self.guests = Guests(host, self._auth, self._report)
        self._addresses: tuple[str, ...] = ()
        self._reported: Phones | None = None
        self._visited = self._overdue = False
        self._closed = threading.Event()
        self._runner: web.AppRunner | None = None
        self._listener: HttpListener | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def open(self) -> None:
        site = Site(await asyncio.to_thread(load_files), self._auth, self.guests, self._visit)
        self._runner = web.AppRunner(
            site.application(),
            access_log=None,
            logger=_http_log,
            shutdown_timeout=1.0,
            keepalive_timeout=limits.SILENCE_S,
            auto_decompress=False,
        )
        await self._runner.setup()
        assert self._runner.server
        self._listener = HttpListener(self._runner.server)
        bound = self._interface or EVERY_INTERFACE
        port = await self._listener.listen(bound, self._keyring.keys.port)
        await asyncio.to_thread(self._keyring.remember, port)
        self._timer = asyncio.get_running_loop().call_later(NOBODY_CAME_S, self._time_is_up)
        # No phone can reach loopback, so there is nobody to stay awake for.
        if not bound.startswith("127."):
            stay_awake(until=self._closed)

    async def close(self) -> None:
        self._closed.set()
        if self._timer:
            self._timer.cancel()
        if self._listener:
            await self.guests.let_endings_arrive()  # A page that polls may need a new connection.
            self._listener.stop_accepting()
            await self.guests.close()
            self._listener.drop_all()
        if self._runner:
            await self._runner.cleanup()
        self._keyring.release()

    def show(self, addresses: tuple[str, ...]) -> None:
        self._addresses = (self._interface,) if self._interface else addresses or ("127.0.0.1",)
        self._report()

    def _visit(self) -> None:
        self._visited = True
        self._report()

    def _time_is_up(self) -> None:
        self._overdue = True
        self._report()

    def _report(self) -> None:
        if self._closed.is_set() or not self._addresses:
            return
        keys = self._keyring.keys
        short_url = f"http://{self._addresses[0]}:{keys.port}"
        phones = Phones(
            url=f"{short_url}/?k={keys.key}",
            short_url=short_url,
            code=keys.code,
            addresses=self._addresses,
            guests=len(self.guests),
            nobody_came=self._overdue and not self._visited,
        )
        if phones != self._reported:
            self._reported = phones
            self._host.phones_changed(phones)
