"""The open pages: letting each in, hearing its intents, and sending it the newest view."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from lanhearts.i18n import LANGUAGES, speaking
from lanhearts.rate_limit import Bucket
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.ui.cast import PORTRAITS
from lanhearts.ui.phone import limits, wire
from lanhearts.ui.phone.auth import Auth
from lanhearts.ui.phone.channel import Channel, spend
from lanhearts.ui.phone.guest import Guest
from lanhearts.ui.phone.page import Page
from lanhearts.ui.phone.wire import Goodbye, HangUp
from lanhearts.views.ports import GuestHost

log = logging.getLogger(__name__)


class Guests:
    def __init__(self, host: GuestHost, auth: Auth, counted: Callable[[], None]) -> None:
        self._host, self._auth, self._counted = host, auth, counted
        self._pages: dict[str, list[Page]] = {}
        self._guests: dict[str, Guest] = {}  # also those just gone: a lesson outlasts a reload
        self._serving: set[asyncio.Future[None]] = set()
        # Few threads, so the table's bots keep their share; two, so no lesson waits for a review.
        self._workers = (
            ThreadPoolExecutor(1, "phone-lessons"),
            ThreadPoolExecutor(1, "phone-reviews"),
        )

    def __len__(self) -> int:
        return len(self._pages)

    def refresh(self) -> None:
        for guest in self._guests.values():
            guest.changed()

    async def let_endings_arrive(self) -> None:
        """A busy phone, or one on poor Wi-Fi, may be seconds behind the table."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.ENDING_S):
                for page in [page for pages in self._pages.values() for page in pages]:
                    await page.may_close.wait()

    async def close(self) -> None:
        """Say goodbye properly: cutting the connection could lose the last update."""
        for pages in self._pages.values():
            for page in pages:
                page.dismiss(Goodbye.STOPPING, "this laptop stopped serving phones")
        if self._serving:
            await asyncio.wait(self._serving, timeout=limits.CLOSING_S)
        for guest in self._guests.values():
            guest.close()
        for worker in self._workers:
            worker.shutdown(wait=False, cancel_futures=True)

    async def attend(self, channel: Channel) -> None:
        """Serve one page until either side ends it."""
        served = asyncio.get_running_loop().create_future()
        self._serving.add(served)
        try:
            await self._converse(channel)
        except HangUp as hang_up:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(limits.CLOSING_S):
                    await channel.close(hang_up)
        except ConnectionError:
            pass
        except Exception:
            log.exception("A phone's page was dropped")
        finally:
            self._serving.remove(served)
            served.set_result(None)

    async def _converse(self, channel: Channel) -> None:
        allowance = Bucket(limits.MESSAGES)
        hello = self._admit(await _receive(channel, allowance, limits.HELLO_S))
        page = Page(channel, self._guest(hello.token), self._auth.key)
        tasks: list[asyncio.Task[None]] = []
        try:
            self._arrive(page, hello)
            jobs = (self._listen(page, allowance), page.push(), page.until_dismissed())
            tasks = [asyncio.create_task(job) for job in jobs]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._depart(page)
            for task in tasks:
                task.cancel()
            outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        raise next(outcome for outcome in outcomes if isinstance(outcome, Exception))

    def _admit(self, hello: wire.Message) -> wire.Hello:
        if not isinstance(hello, wire.Hello):
            raise HangUp(Goodbye.MALFORMED, "the first message must be Hello")
        if hello.version != wire.VERSION:
            raise HangUp(Goodbye.OTHER_VERSION, f"this laptop speaks version {wire.VERSION}")
        seated = self._host.guest_seated(hello.token)
        if not (seated or self._auth.opens_to(hello.key)):
            raise HangUp(Goodbye.NO_KEY, "wrong key")
        # Spectators must never crowd a player out of their seat.
        if not seated and hello.token not in self._pages and len(self) >= limits.GUESTS:
            raise HangUp(Goodbye.CROWDED, "too many guests")
        return hello

    def _guest(self, token: str) -> Guest:
        guest = self._guests.pop(token, None) or Guest(token, self._host, *self._workers)
        gone = [each for each in self._guests if each not in self._pages]
        for forgotten in gone[: -limits.GUESTS]:
            self._guests.pop(forgotten).close()
        self._guests[token] = guest
        return guest

    def _arrive(self, page: Page, hello: wire.Hello) -> None:
        pages = self._pages.setdefault(hello.token, [])
        pages.append(page)
        page.guest.watchers.add(page.stale)
        for oldest in pages[: -limits.PAGES_PER_GUEST]:
            oldest.dismiss(Goodbye.REPLACED, "this guest has too many pages open")
        self._introduce(page, hello)
        self._counted()

    def _introduce(self, page: Page, profile: wire.Hello | wire.Profile) -> None:
        name = plain(profile.name, NAME_LIMIT)
        if not name:
            raise HangUp(Goodbye.MALFORMED, "a guest needs a name")
        page.language = profile.language if profile.language in LANGUAGES else "en"
        portrait = profile.portrait if profile.portrait in PORTRAITS else ""
        if page.guest.profile != (name, portrait) or isinstance(profile, wire.Profile):
            page.guest.profile = name, portrait
            self._host.guest_present(page.guest.token, name, True, portrait)

    def _depart(self, page: Page) -> None:
        guest = page.guest
        guest.watchers.discard(page.stale)
        page.may_close.set()
        self._pages[guest.token].remove(page)
        if not self._pages[guest.token]:
            del self._pages[guest.token]
            if guest.profile:
                self._host.guest_present(guest.token, guest.profile[0], False)
            guest.profile = None
            self._counted()

    async def _listen(self, page: Page, allowance: Bucket) -> None:
        while True:
            message = await _receive(page.channel, allowance, limits.SILENCE_S)
            if isinstance(message, wire.Seen):
                if not page.seen():
                    spend(allowance)
                continue
            spend(allowance)
            if isinstance(message, wire.Hello | wire.Profile):
                self._introduce(page, message)
            else:
                with speaking(page.language):
                    if refusal := page.guest.hear(message):
                        page.refused.append((message, refusal))
            page.guest.changed()


async def _receive(channel: Channel, allowance: Bucket, patience_s: float) -> wire.Message:
    try:
        async with asyncio.timeout(patience_s):
            return wire.read(await channel.receive(allowance))
    except TimeoutError:
        raise HangUp(Goodbye.SILENT, "the page fell silent") from None
