"""Works out why machines cannot see or reach each other. It never scans the network."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lanhearts.net.address import Address, ipv4
from lanhearts.net.doctor.survey import Reply, Seen, Survey, take_survey

Code = Literal[
    "no-network",
    "no-lease",
    "loopback-only",
    "vpn-takes-lan",
    "local-network-denied",
    "sending-blocked",
    "cannot-listen",
    "port-reserved",
    "mdns-failed",
    "discovery-off",
    "twin",
    "other-version",
    "other-subnet",
    "client-isolation",
    "firewall-here",
    "firewall-there",
    "public-profile",
    "vpn-active",
    "no-multicast",
    "not-running",
    "other-program",
    "unknown-name",
    "no-answer",
    "not-announced",
    "nobody-heard",
    "reachable",
    "this-machine",
]

# Good news, and faults that the game works around by itself.
_HARMLESS: set[Code] = {"this-machine", "reachable", "no-multicast", "vpn-active", "port-reserved"}


@dataclass(frozen=True)
class Finding:
    code: Code
    where: str = ""  # the address or adapter that it is about

    @property
    def is_fault(self) -> bool:
        return self.code not in _HARMLESS


async def examine(
    interface: str | None, address: Address | None = None, own_key: bytes | None = None
) -> list[Finding]:
    """Listen for a few seconds, and try `address` too. Raises `LanError` for a wrong interface."""
    return conclude(await take_survey(interface or None, address, own_key))


def conclude(survey: Survey) -> list[Finding]:
    """What the evidence shows, faults first."""
    found = [*_about_this_machine(survey)]
    if not survey.adapters.offline:
        found += _about_the_others(survey)
        found.append(Finding("this-machine", survey.adapters.hosts[0]))
    return sorted(dict.fromkeys(found), key=lambda finding: not finding.is_fault)


def _about_this_machine(survey: Survey) -> Iterator[Finding]:
    adapters = survey.adapters
    if adapters.offline:
        yield Finding("no-network")
        return
    if adapters.in_use[0].ip.is_loopback:
        yield Finding("loopback-only", adapters.hosts[0])
    if adapters.unleased and not survey.seen:
        yield Finding("no-lease", adapters.hosts[0])
    if survey.vpn:
        yield Finding("vpn-takes-lan" if survey.vpn_takes_lan else "vpn-active", survey.vpn.name)
    if survey.cannot_send and not adapters.in_use[0].ip.is_loopback:
        yield Finding("local-network-denied" if survey.denied else "sending-blocked")
    if not survey.port:
        yield Finding("cannot-listen")
    elif survey.port_reserved:
        yield Finding("port-reserved", f"{adapters.hosts[0]}:{survey.port}")
    if survey.public_profile and not survey.callers - survey.own_hosts:
        yield Finding("public-profile")
    if survey.discovery_off:
        yield Finding("discovery-off")
    if survey.mdns_failed:
        yield Finding("mdns-failed")


def _about_the_others(survey: Survey) -> Iterator[Finding]:
    # A game on this same machine proves nothing about the network. Containers and VPNs give many
    # machines one address, so it takes all of its addresses to tell.
    on_loopback = survey.adapters.in_use[0].ip.is_loopback
    others = [s for s in survey.seen.values() if on_loopback or set(s.hosts) - survey.own_hosts]
    for key, seen in survey.seen.items():
        elsewhere = [host for host in seen.runs.values() if host not in survey.own_hosts]
        if len(seen.runs) > 1 or (key == survey.own_key and elsewhere):
            yield Finding("twin", (elsewhere or [*seen.runs.values()])[0])
    for seen in others:
        yield _about_one(survey, seen)
    if others and not survey.mdns_failed and not any("mdns" in seen.ways for seen in others):
        yield Finding("no-multicast")
    if survey.asked and not any(survey.asked[0] in seen.replies for seen in others):
        yield _about_the_asked(survey, *survey.asked)
    elif not others and not survey.discovery_off:
        yield Finding("nobody-heard", survey.adapters.hosts[0])


def _about_one(survey: Survey, seen: Seen) -> Finding:
    hosts = [host for host in seen.hosts if host not in survey.own_hosts] or seen.hosts
    near = [host for host in hosts if _is_near(survey, host)]
    answering = [a for a, reply in seen.replies.items() if reply == "answers" and a.host in hosts]
    dialled_us = bool(survey.callers.intersection(hosts))
    where = (near or hosts)[0]
    if not seen.compatible:
        return Finding("other-version", where)
    if answering:
        code: Code = "reachable" if dialled_us or not survey.port else "firewall-here"
        return Finding(code, str(answering[0]))
    if dialled_us:
        return Finding("firewall-there", where)
    if not near:
        return Finding("other-subnet", where)
    # Only the machine itself can refuse a connection, so the network does carry packets to it.
    refuses = any(reply == "closed" and a.host in near for a, reply in seen.replies.items())
    return Finding("firewall-there" if refuses else "client-isolation", where)


def _about_the_asked(survey: Survey, address: Address, reply: Reply) -> Finding:
    is_far = ipv4(address.host) is not None and not _is_near(survey, address.host)
    codes: dict[Reply, Code] = {
        "answers": "not-announced",
        "other-version": "other-version",
        "other-program": "other-program",
        "closed": "not-running",
        "unknown-name": "unknown-name",
        "silent": "other-subnet" if is_far else "no-answer",
    }
    if reply == "answers" and any(seen.replies for seen in survey.seen.values()):
        heard = any(address in seen.replies for seen in survey.seen.values())
        if heard or ipv4(address.host) is None:
            return Finding("reachable", str(address))
    return Finding(codes[reply], str(address))


def _is_near(survey: Survey, host: str) -> bool:
    return any(adapter.shares_subnet_with(host) for adapter in survey.adapters.in_use)
