"""Discovery by mDNS. The only module that imports zeroconf."""

import asyncio
import logging
import os
import random
from collections.abc import Callable

import zeroconf
from zeroconf import DNSOutgoing, DNSQuestion, DNSText  # type: ignore[attr-defined]
from zeroconf.asyncio import AsyncZeroconf

from lanhearts.net import limits
from lanhearts.net.discovery.announcement import Announcement, read_txt
from lanhearts.net.pacing import Tasks

SERVICE = "_lanhearts._tcp.local."
_TTL_S = 120
_QUERY, _PTR, _IN = 0, 12, 1

# It logs other people's bad packets, and the failures that we report in our own words.
logging.getLogger("zeroconf").setLevel(logging.CRITICAL)


class _Ear(zeroconf.RecordUpdateListener):
    """Unlike a browser, hears repeated announcements too, and never asks about a false record."""

    def __init__(self, heard: Callable[[Announcement], object]) -> None:
        super().__init__()
        self.new_records = 0
        self.flooded = asyncio.Event()
        self._heard = heard

    def async_update_records(
        self, zc: zeroconf.Zeroconf, now: float, records: list[zeroconf.RecordUpdate]
    ) -> None:
        for update in records:
            record = update.new
            self.new_records += update.old is None
            if not (isinstance(record, DNSText) and record.key.endswith(SERVICE)):
                continue
            if not record.is_expired(now) and (announcement := read_txt(record.text)):
                self._heard(announcement)
        if self.new_records > limits.MDNS_RECORDS:
            self.flooded.set()


async def serve(
    us: Announcement, heard: Callable[[Announcement], object], started: Callable[[], None]
) -> None:
    """Announce and listen until cancelled, or until the cache is too full. May raise OSError."""
    name = os.urandom(8).hex()
    info = zeroconf.ServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port=us.port,
        properties=us.txt(),
        server=f"lanhearts-{name}.local.",
        parsed_addresses=list(us.hosts),
        host_ttl=_TTL_S,
        other_ttl=_TTL_S,
    )
    responder = AsyncZeroconf(interfaces=list(us.hosts), ip_version=zeroconf.IPVersion.V4Only)
    core, ear, talk = responder.zeroconf, _Ear(heard), Tasks()
    try:
        core.async_add_listener(ear, None)
        # A random name needs no probing, which would take over a second.
        await _register(responder, info)
        started()
        talk.start(_announce(core, info))
        talk.start(_ask(core))
        await ear.flooded.wait()
    except zeroconf.Error as error:
        raise OSError(repr(error)) from error
    finally:
        await talk.stop()
        # One goodbye, where zeroconf's own three would hold up the exit.
        if goodbye := core.generate_unregister_all_services():
            core.async_send(goodbye)
        await responder.async_close()


async def _register(responder: AsyncZeroconf, info: zeroconf.ServiceInfo) -> None:
    announcing = await responder.async_register_service(info, cooperating_responders=True)
    # Left running, its repeats could follow our goodbye.
    asyncio.ensure_future(announcing).cancel()


async def _announce(core: zeroconf.Zeroconf, info: zeroconf.ServiceInfo) -> None:
    for gap_s in (0, *limits.MDNS_ANNOUNCEMENT_GAPS_S):
        await asyncio.sleep(gap_s)
        core.async_send(core.generate_service_broadcast(info, None))


async def _ask(core: zeroconf.Zeroconf) -> None:
    await asyncio.sleep(random.uniform(0.02, 0.12))  # so that machines do not ask in step
    gap_s, longest_s = limits.MDNS_QUESTION_GAPS_S
    while True:
        core.async_send(_question(core))
        await asyncio.sleep(gap_s)
        gap_s = min(2 * gap_s, longest_s)


def _question(core: zeroconf.Zeroconf) -> DNSOutgoing:
    """Asks for multicast answers: a unicast one would reach only one instance on this machine."""
    question, now = DNSOutgoing(_QUERY), zeroconf.current_time_millis()
    question.add_question(DNSQuestion(SERVICE, _PTR, _IN))
    # RFC 6762, 7.1: those whom we have heard lately need not answer.
    for known in core.cache.get_all_by_details(SERVICE, _PTR, _IN)[: limits.LINKS]:
        if not known.is_stale(now):
            question.add_answer_at_time(known, now)
    return question
