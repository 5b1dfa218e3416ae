"""This machine's IPv4 addresses, and which other addresses count as being on its LAN."""

import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Interface, IPv4Network

import ifaddr

from lanhearts.i18n import _
from lanhearts.net import limits
from lanhearts.net.address import Address, ipv4
from lanhearts.net.contract import LanError
from lanhearts.net.interfaces import Traits, traits_of
from lanhearts.text import plain

_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|ham|cscotun|gpd)|vpn|wireguard|wintun|tailscale|zerotier"
    r"|nordlynx|mullvad|proton|hamachi|anyconnect|pangp|fortinet|cloudflare",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lx[cd]|cni|podman|bridge\d|awdl|llw)"
    r"|hyper-v|virtualbox|vmware|wi-fi direct|bluetooth",
    re.IGNORECASE,
)
_SHARED = IPv4Network("100.64.0.0/10")  # carriers and mesh VPNs
_PRIVATE = (*map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")), _SHARED)
_FAR_AWAY = "192.0.2.1"  # reserved for documentation, so only a default route leads there


@dataclass(frozen=True)
class Adapter:
    name: str
    ip: IPv4Interface
    traits: Traits = Traits()  # noqa: RUF009

    @property
    def host(self) -> str:
        return str(self.ip.ip)

    @property
    def is_vpn(self) -> bool:
        is_named_so = bool(_VPN.search(self.name))
        return self.traits.tunnel or is_named_so or self.ip.network.prefixlen == 32

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))

    def leads_out(self, routed: str | None) -> bool:
        """`routed` is the address that the default route uses, which may be a VPN's."""
        return self.traits.gateway or self.host == routed

    def shares_subnet_with(self, host: str) -> bool:
        ip = ipv4(host)
        return ip is not None and ip in self.ip.network


LOOPBACK = Adapter("loopback", IPv4Interface("127.0.0.1/8"))


def source_for(host: str = _FAR_AWAY) -> str | None:
    """Which of our addresses the system would use to reach a host. Sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((host, limits.PORT))
            return str(probe.getsockname()[0])
    except OSError:
        return None


def all_adapters() -> list[Adapter]:
    try:
        found = list(ifaddr.get_adapters())
    except (OSError, UnicodeError):
        return []
    traits = traits_of({adapter.index or 0: adapter.name for adapter in found})
    return [
        Adapter(
            plain(adapter.nice_name, 64),
            IPv4Interface(f"{ip.ip}/{ip.network_prefix}"),
            traits[adapter.index or 0],
        )
        for adapter in found
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.ip != "0.0.0.0" and 0 <= ip.network_prefix <= 32
    ]


def ranked(adapters: Iterable[Adapter], routed: str | None) -> list[Adapter]:
    """The likeliest home network first. `routed` is the address with the default route."""

    def doubts(adapter: Adapter) -> tuple[bool, ...]:
        ip = adapter.ip.ip
        return (
            adapter.is_vpn or ip in _SHARED,
            adapter.traits.down,
            adapter.is_virtual and not adapter.leads_out(routed),
            ip.is_link_local,
            not adapter.leads_out(routed),
            adapter.host != routed,
            ip not in _PRIVATE[0],
        )

    return sorted(adapters, key=doubts)


@dataclass(frozen=True)
class Adapters:
    """The adapters in use at one moment: loopback alone if there is no other."""

    in_use: tuple[Adapter, ...]
    chosen: str | None  # the one address that we were told to use
    routed: str | None = None  # the address with the default route

    @classmethod
    def read(cls, chosen: str | None) -> "Adapters":
        if chosen is not None:
            if LOOPBACK.shares_subnet_with(chosen):
                return cls((Adapter(LOOPBACK.name, IPv4Interface(f"{chosen}/8")),), chosen)
            return cls(tuple(a for a in all_adapters() if a.host == chosen)[:1], chosen)
        real = [adapter for adapter in all_adapters() if not adapter.ip.is_loopback]
        routed = source_for()
        return cls(tuple(ranked(real, routed)[: limits.ADDRESSES]) or (LOOPBACK,), None, routed)

    @classmethod
    def require(cls, chosen: str | None) -> "Adapters":
        adapters = cls.read(chosen)
        if not adapters.in_use:
            message = _(
                "{interface} is not an address of this computer: give --interface one of"
                " {addresses}, or leave it out."
            )
            hosts = ", ".join(adapter.host for adapter in all_adapters()) or LOOPBACK.host
            raise LanError(message.format(interface=plain(chosen or "", 64), addresses=hosts))
        return adapters

    @cached_property
    def hosts(self) -> list[str]:
        return [adapter.host for adapter in self.in_use]

    @property
    def offline(self) -> bool:
        is_down = all(adapter.traits.down for adapter in self.in_use)
        return is_down or (self.chosen is None and self.in_use == (LOOPBACK,))

    @property
    def unleased(self) -> bool:
        """Whether we have only self-made addresses: a bare cable, or Windows with no network."""
        return bool(self.in_use) and all(adapter.ip.is_link_local for adapter in self.in_use)

    @cached_property
    def doubtful(self) -> bool:
        """Whether nothing here looks like a home network."""
        return self.unleased or (self.chosen is None and not any(map(self._is_home, self.in_use)))

    def _is_home(self, adapter: Adapter) -> bool:
        is_inner = adapter.is_virtual and not adapter.leads_out(self.routed)
        return not (is_inner or adapter.is_vpn or adapter.traits.down or adapter.ip.is_link_local)

    def may_dial(self, address: Address) -> bool:
        """Whether an address that another machine named is a local one."""
        ip = ipv4(address.host)
        if ip is None or not limits.LOWEST_PORT <= address.port <= 65535:
            return False
        for adapter in self.in_use:
            subnet = adapter.ip.network
            # A campus may number its LAN with public addresses, but no LAN is wider than a /16.
            if ip in subnet and (subnet.prefixlen >= 16 or ip.is_loopback):
                edges = (subnet.network_address, subnet.broadcast_address)
                return subnet.prefixlen > 30 or ip not in edges
        beyond_loopback = any(not adapter.ip.is_loopback for adapter in self.in_use)
        return beyond_loopback and any(ip in private for private in _PRIVATE)
