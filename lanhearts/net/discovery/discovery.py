"""Announces this machine and hears the others, by beacon and by mDNS at once."""

import asyncio
import importlib
import logging
import os
from collections.abc import Callable
from functools import partial
from typing import Literal

from lanhearts.net import limits, versions
from lanhearts.net.adapters import Adapters
from lanhearts.net.discovery.announcement import Announcement, current_realm
from lanhearts.net.discovery.beacon import Beacon
from lanhearts.net.pacing import Tasks

log = logging.getLogger(__name__)

Way = Literal["beacon", "mdns"]


def is_switched_off() -> bool:
    return os.environ.get("LANHEARTS_DISCOVERY", "").strip().lower() == "off"


class Discovery:
    """Serves one set of adapters; when they change, start another.

    `heard` returns whether the machine is new to us. `changed` is called when an error
    comes or goes.
    """

    def __init__(
        self,
        key: bytes,
        port: int,
        adapters: Adapters,
        heard: Callable[[Way, Announcement], bool],
        changed: Callable[[], None],
    ) -> None:
        self.mdns_error: OSError | None = None
        self._us = Announcement(versions.SPOKEN, current_realm(), key, port, tuple(adapters.hosts))
        self._heard = heard
        self._changed = changed
        self._tasks = Tasks()
        self.beacon = Beacon(self._us, adapters, partial(self._hear, "beacon"), changed)
        if adapters.in_use and not is_switched_off():
            self.beacon.start()
            self._tasks.start(self._keep_mdns_running())

    async def close(self) -> None:
        await asyncio.gather(self.beacon.close(), self._tasks.stop())

    def _hear(self, way: Way, announcement: Announcement) -> bool:
        us = self._us
        is_echo = announcement.key == us.key and {*announcement.addresses} <= {*us.addresses}
        return announcement.realm == us.realm and not is_echo and self._heard(way, announcement)

    async def _keep_mdns_running(self) -> None:
        # The import takes longer than the beacon needs to link everyone, so it must not block.
        mdns = await asyncio.to_thread(importlib.import_module, "lanhearts.net.discovery.mdns")
        while True:
            try:
                await mdns.serve(self._us, partial(self._hear, "mdns"), partial(self._note, None))
            except (OSError, RuntimeError) as error:
                self._note(error if isinstance(error, OSError) else OSError(str(error)))
            await asyncio.sleep(limits.MDNS_REST_S)

    def _note(self, error: OSError | None) -> None:
        differs = (error is None) != (self.mdns_error is None)
        self.mdns_error = error
        if differs:
            log.info("mDNS: %s", error or "running")
            self._changed()
