"""Whole matches on networks that get in the way."""

import sys
from itertools import combinations

from tests.live.household import BRISK, finish, kept_its_cards
from tests.live.program import before_trick, running

TWO = ("--wait-for", 2, "--deals", 1, *BRISK)

JUNK = """
import contextlib, random, socket, ssl, sys
host, port = sys.argv[1].split(":")
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
noise = random.Random(0).randbytes
junk = [noise(3000), b"\\xff" * 64, b"\\x91" * 20_000, b"GET / HTTP/1.1\\r\\n\\r\\n", bytes(9)]
udp = socket.socket(type=socket.SOCK_DGRAM)
silent = [socket.create_connection((host, port)) for _ in range(40)]
for data in junk * 4:
    for wrap in (tls.wrap_socket, lambda plain: plain):
        with contextlib.suppress(OSError), wrap(socket.create_connection((host, port), 5)) as link:
            link.sendall(data)
    for udp_port in (int(port), 5353):
        udp.sendto(data[:1200], (host, udp_port))
print("sent", flush=True)
sys.stdin.read()
"""


def test_without_multicast_quick_match_works_through_a_firewall_on_one_side(street):
    street.lan.no_multicast()
    street.lan.firewall(street.host_of("Ani"))
    finish(*(street.start(name, "play", *TWO) for name in ("Ani", "Ben")))


def test_a_host_behind_a_firewall_is_joined_although_it_cannot_be_dialled(street):
    street.lan.firewall(street.host_of("Ani"))
    finish(*street.seat(["Ani", "Ben"]))


def test_with_no_discovery_the_address_shown_is_the_lans_though_a_vpn_comes_first(street):
    street.lan.no_multicast()
    street.lan.no_broadcast()
    for name in ("Ani", "Ben"):
        street.lan.vpn(street.host_of(name), takes="default")
    ani = street.start("Ani", "host", *TWO)
    address = ani.expect("table")["address"]
    assert address.startswith(f"{street.lan.address(street.host_of('Ani'))}:")
    finish(ani, street.start("Ben", "join", address))


def test_two_who_reach_only_the_host_play_a_verified_deal(street):
    street.lan.cut_between(street.host_of("Ben"), street.host_of("Chen"))
    (deal,) = finish(*street.seat(["Ani", "Ben", "Chen"]))
    assert deal["verified"]


def test_where_guests_reach_only_the_host_a_bot_still_stands_in(street):
    guests = ("Ben", "Chen", "Dev")
    for pair in combinations(map(street.host_of, guests), 2):
        street.lan.cut_between(*pair)
    *others, dev = street.seat(["Ani", *guests], "--grace", 5)
    for player in others:
        player.play_on()
    dev.play_on(before_trick(5)).await_turn()
    dev.kill()
    assert kept_its_cards(dev, finish(*others))


def test_a_match_goes_on_while_junk_arrives_at_the_hosts_ports(street):
    ani, ben = street.seat(["Ani", "Ben"])
    ben.play_on()
    ani.play_on(before_trick(4)).await_turn()
    argv = street.command("Mal", [sys.executable, "-c", JUNK, ani.table["address"]])
    with running(argv):
        eve = street.start("Eve", "watch")
        eve.expect("table")
        (deal,) = finish(ani, ben, eve)
    assert deal["verified"]
