"""Gathers the evidence for `doctor`: who is heard, who can be dialled, and who dials us."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from lanhearts.net import limits, versions
from lanhearts.net.adapters import Adapter, Adapters, all_adapters, source_for
from lanhearts.net.address import Address
from lanhearts.net.discovery.announcement import Announcement
from lanhearts.net.discovery.discovery import Discovery, Way, is_switched_off
from lanhearts.net.framing import unpack
from lanhearts.net.identity import Identity
from lanhearts.net.links import handshake
from lanhearts.net.links.acceptor import Acceptor, listen_on
from lanhearts.net.links.channel import Channel
from lanhearts.net.messages import Run
from lanhearts.net.pacing import Tasks, patience

LISTEN_S = 3.0
_CONNECT_S = 2.5  # Windows takes two seconds to report a refusal.
_MACHINES = 24
_RESERVED_RUN = 4

Reply = Literal["answers", "other-version", "other-program", "closed", "silent", "unknown-name"]


@dataclass
class Seen:
    """One other running lanhearts."""

    ways: set[Way] = field(default_factory=set)
    hosts: list[str] = field(default_factory=list)
    replies: dict[Address, Reply] = field(default_factory=dict)
    compatible: bool = True
    runs: dict[bytes, str] = field(default_factory=dict)  # each that proved the key, and its host


@dataclass
class Survey:
    adapters: Adapters
    own_hosts: set[str] = field(default_factory=set)
    port: int = 0  # where we could listen
    port_reserved: bool = False
    discovery_off: bool = False
    mdns_failed: bool = False
    cannot_send: bool = False  # no broadcast could leave the likeliest adapter
    denied: bool = False  # by macOS
    own_key: bytes | None = None  # that of this computer's game
    vpn: Adapter | None = None  # a VPN that has the default route, or the home subnet's
    vpn_takes_lan: bool = False
    public_profile: bool = False
    seen: dict[bytes, Seen] = field(default_factory=dict)
    callers: set[str] = field(default_factory=set)
    asked: tuple[Address, Reply] | None = None


async def take_survey(
    interface: str | None, address: Address | None, own_key: bytes | None
) -> Survey:
    survey = Survey(Adapters.require(interface), discovery_off=is_switched_off(), own_key=own_key)
    survey.own_hosts = {*survey.adapters.hosts, *(adapter.host for adapter in all_adapters())}
    survey.port_reserved = _is_port_reserved(interface)
    _trace_routes(survey)
    survey.public_profile, _ = await asyncio.gather(
        asyncio.to_thread(_has_public_profile), _Visitor(survey).visit(address)
    )
    return survey


class _Visitor:
    """Announces a throwaway identity and stops every handshake short, so nobody lists it."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._identity = Identity(os.urandom(32))
        self._acceptor = Acceptor(self._identity, self._answer, lambda host: False)
        self._probes = Tasks()

    async def visit(self, address: Address | None) -> None:
        survey = self._survey
        with suppress(OSError):
            self._acceptor.open(survey.adapters.chosen)
        survey.port = self._acceptor.port
        discovery = Discovery(
            self._identity.key, survey.port, survey.adapters, self._heard, lambda: None
        )
        try:
            if address:
                self._probes.start(self._ask(address))
            await asyncio.sleep(LISTEN_S)
            await discovery.close()
            await self._probes.finish()
        finally:
            await asyncio.gather(discovery.close(), self._probes.stop(), self._acceptor.close())
        survey.mdns_failed = discovery.mdns_error is not None
        survey.cannot_send = survey.adapters.in_use[0] in discovery.beacon.send_errors
        survey.denied = discovery.beacon.denied

    async def _answer(self, channel: Channel) -> bool:
        if len(self._survey.callers) < limits.REMEMBERED:
            self._survey.callers.add(channel.host)
        await handshake.greet(channel, self._acceptor.port)
        channel.say(Run(bytes(16), 0))  # another doctor waits for it
        return False

    def _heard(self, way: Way, announcement: Announcement) -> bool:
        machines = self._survey.seen
        if announcement.key == self._identity.key:
            return False
        if not announcement.hosts or (
            announcement.key not in machines and len(machines) >= _MACHINES
        ):
            return False
        compatible = versions.SPOKEN.shared_with(announcement.versions) is not None
        seen = machines.setdefault(announcement.key, Seen(compatible=compatible))
        seen.ways.add(way)
        for address in announcement.addresses:
            if address.host not in seen.hosts and len(seen.hosts) < limits.ADDRESSES:
                seen.hosts.append(address.host)
                if self._survey.adapters.may_dial(address):
                    self._probes.start(self._check(seen, address))
        return True

    async def _check(self, seen: Seen, address: Address) -> None:
        seen.replies[address] = await self._probe(address)

    async def _ask(self, address: Address) -> None:
        self._survey.asked = address, await self._probe(address)

    async def _probe(self, address: Address) -> Reply:
        channel = Channel(self._identity.dialling, dialled=True)
        try:
            async with patience(limits.HANDSHAKE_S):
                chosen = self._survey.adapters.chosen
                key = await handshake.connect(channel, address, chosen, _CONNECT_S)
                await handshake.greet(channel, self._acceptor.port)
                if seen := self._survey.seen.get(key):
                    seen.runs.setdefault(unpack(await channel.receive(), Run).id, channel.host)
        except handshake.OtherVersion:
            return "other-version"
        except handshake.UnknownName:
            return "unknown-name"
        except ConnectionRefusedError:
            return "closed"
        except handshake.FAILURES:
            return "other-program" if channel.host else "silent"
        finally:
            channel.abort()
        return "answers"


def _is_port_reserved(interface: str | None) -> bool:
    """Windows forbids a port that a running game holds too, but Hyper-V takes them by hundreds."""
    forbidden = 0
    for port in range(limits.PORT, limits.PORT + _RESERVED_RUN):
        try:
            listen_on(interface or "0.0.0.0", port).close()
        except OSError as error:
            forbidden += isinstance(error, PermissionError)
    return forbidden == _RESERVED_RUN


def _trace_routes(survey: Survey) -> None:
    home = survey.adapters.in_use[0]
    if home.ip.is_loopback:
        return
    vpns = {adapter.host: adapter for adapter in all_adapters() if adapter.is_vpn}
    neighbour = next((str(ip) for ip in home.ip.network.hosts() if ip != home.ip.ip), home.host)
    if not home.is_vpn and (vpn := vpns.get(source_for(neighbour) or "")):
        survey.vpn, survey.vpn_takes_lan = vpn, True
    else:
        survey.vpn = vpns.get(source_for() or "")


def _has_public_profile() -> bool:
    if sys.platform != "win32":
        return False
    question = "(Get-NetConnectionProfile).NetworkCategory"
    try:
        answer = subprocess.run(
            ["powershell", "-NoProfile", "-NonInteractive", "-Command", question],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=8,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return b"Public" in answer.stdout
