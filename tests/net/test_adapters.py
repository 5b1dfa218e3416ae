from ipaddress import IPv4Interface

import pytest

from lanhearts.net import Address
from lanhearts.net.adapters import LOOPBACK, Adapter, Adapters, ranked


def adapter(name, ip):
    return Adapter(name, IPv4Interface(ip))


HOME = Adapters((adapter("wlan0", "192.168.1.5/24"),), None)


def test_the_home_network_ranks_above_containers_and_a_vpn_with_the_default_route():
    listed = [
        adapter("WireGuard Tunnel", "10.8.0.2/24"),
        adapter("Hyper-V Virtual Ethernet Adapter", "192.168.56.1/24"),
        adapter("Realtek Ethernet", "169.254.3.4/16"),
        adapter("Intel Wi-Fi 6", "10.0.0.7/24"),
    ]
    order = ranked(listed, routed="10.8.0.2")
    assert (order[0], order[-1]) == (listed[3], listed[0])


@pytest.mark.parametrize("host", ["192.168.1.9", "192.168.2.9", "10.1.2.3", "100.64.0.1"])
def test_hearsay_may_name_a_private_address(host):
    assert HOME.may_dial(Address(host, 24747))


@pytest.mark.parametrize(
    "host",
    [
        "203.0.113.5",
        "169.254.1.1",
        "127.0.0.1",
        "0.0.0.0",
        "224.0.0.251",
        "192.168.1.255",
        "a.test",
    ],
)
def test_hearsay_may_name_nothing_else(host):
    assert not HOME.may_dial(Address(host, 24747))


def test_hearsay_may_not_name_a_system_port():
    assert not HOME.may_dial(Address("192.168.1.1", 443))


def test_a_machine_confined_to_loopback_stays_there():
    confined = Adapters((LOOPBACK,), "127.0.0.1")
    assert confined.may_dial(Address("127.0.0.1", 24747))
    assert not confined.may_dial(Address("192.168.1.9", 24747))


def test_a_lan_with_public_addresses_counts_as_local_and_no_further():
    campus = Adapters((adapter("eth0", "198.51.100.7/24"),), None)
    assert campus.may_dial(Address("198.51.100.8", 24747))
    assert not campus.may_dial(Address("203.0.113.5", 24747))
