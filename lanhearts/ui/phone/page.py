"""One open page, and the pace at which it is sent updates."""

import asyncio
from collections import deque

from lanhearts.i18n import speaking
from lanhearts.ui.phone import limits
from lanhearts.ui.phone.channel import Channel
from lanhearts.ui.phone.feed import Feed, Refused
from lanhearts.ui.phone.guest import Guest
from lanhearts.ui.phone.wire import Goodbye, HangUp

# A page cannot see WebSocket pings, so it tells a dead link by the lack of updates.
BEAT_S = 3.0


class Page:
    """Nothing is queued: a page that is behind gets the view as it is once it catches up."""

    def __init__(self, channel: Channel, guest: Guest, key: str) -> None:
        self.channel, self.guest = channel, guest
        self.language = "en"
        self.refused: deque[Refused] = deque(maxlen=limits.UNREAD_REFUSALS)
        self.stale = asyncio.Event()
        self.may_close = asyncio.Event()  # clear while the end of a match is on its way
        self.may_close.set()
        self._feed = Feed(key)
        self._unread = 0
        self._ended = ""  # the table whose end this page was told of
        self._unread_to_end = 0
        self._dismissal: asyncio.Queue[HangUp] = asyncio.Queue()

    def seen(self) -> bool:
        """Count an update as read. False if there was none to read."""
        if not self._unread:
            return False
        if self._unread >= limits.UNREAD_UPDATES:
            self.stale.set()
        self._unread -= 1
        self._unread_to_end -= 1
        if self._unread_to_end == 0:
            self.may_close.set()
        return True

    async def push(self) -> None:
        clock = asyncio.get_running_loop().time
        beat_at = clock()
        while True:
            self.stale.clear()
            beat = clock() >= beat_at
            update = self._update(beat)
            if update or beat:
                beat_at = clock() + BEAT_S
            if update:
                self._unread += 1
                await self.channel.send(update)
            try:
                async with asyncio.timeout_at(beat_at):
                    await self.stale.wait()
            except TimeoutError:
                beat_at = clock()

    def _update(self, beat: bool) -> bytes:
        with speaking(self.language):
            view, beside = self.guest.shown()
        # The end of a match cannot wait: the laptop may be gone a moment later.
        if view and view.phase == "over" and view.id != self._ended:
            self._ended, self._unread_to_end = view.id, self._unread + 1
            self.may_close.clear()
        elif self._unread >= limits.UNREAD_UPDATES:
            return b""
        update = self._feed.update(view, self.language, beside, self.refused)
        self.refused.clear()
        return update or (b"{}" if beat else b"")

    def dismiss(self, goodbye: Goodbye, reason: str) -> None:
        self._dismissal.put_nowait(HangUp(goodbye, reason))

    async def until_dismissed(self) -> None:
        raise await self._dismissal.get()
