import asyncio
import errno
import os
import time
from unittest.mock import Mock

import pytest

from lanhearts.net import Address, LanError, limits
from lanhearts.net.discovery import beacon, mdns
from lanhearts.net.links import acceptor, handshake
from lanhearts.net.links.channel import Channel
from tests.net.machines import (
    PATIENCE_S,
    by_broadcast,
    on_a_loop,
    passes,
    seated_pair,
    start,
    until,
)


def all_linked(machines):
    return all(len(machine.lan.neighbours) == len(machines) - 1 for machine in machines)


def link_of(machine, peer):
    return machine.lan._links.live[peer.key]


@pytest.mark.parametrize("way", [pytest.param("beacon", marks=by_broadcast), "mdns"])
@on_a_loop
async def test_four_machines_find_each_other_by_either_way_alone(way, discovery, monkeypatch):
    if way == "beacon":
        monkeypatch.setattr(mdns, "serve", lambda *_: asyncio.Event().wait())
    else:
        monkeypatch.setattr(beacon.Beacon, "start", lambda _: None)
    machines = [await start(advert=bytes([n])) for n in range(4)]
    await until(lambda: all_linked(machines))
    assert {n.advert for n in machines[0].lan.neighbours.values()} == {b"\1", b"\2", b"\3"}


@on_a_loop
async def test_discovery_ignores_another_realm(discovery, monkeypatch):
    stranger = await start()
    monkeypatch.setenv("LANHEARTS_REALM", os.urandom(8).hex())
    pair = [await start(), await start()]
    await until(lambda: all_linked(pair))
    assert not stranger.lan.neighbours


@by_broadcast
@on_a_loop
async def test_a_taken_mdns_port_is_a_problem_and_the_beacon_still_works(discovery, monkeypatch):
    def taken(**_):
        raise OSError("address in use")

    monkeypatch.setattr(mdns, "AsyncZeroconf", taken)
    pair = [await start(), await start()]
    await until(lambda: all_linked(pair) and pair[0].lan.problems)
    assert [code for code, _ in pair[0].lan.problems] == ["no-discovery"]


@on_a_loop
async def test_a_mac_that_denies_the_local_network_says_so_until_it_allows_it(
    discovery, monkeypatch
):
    sendto = Mock(side_effect=OSError(errno.EHOSTUNREACH, "No route to host"))
    monkeypatch.setattr(beacon, "sys", Mock(platform="darwin"))
    monkeypatch.setattr(beacon, "_bound", lambda *_: Mock(sendto=sendto))
    monkeypatch.setattr(beacon.Beacon, "_listen", lambda *_: asyncio.Event().wait())
    monkeypatch.setattr(mdns, "serve", lambda *_: asyncio.Event().wait())
    mac = await start()
    await until(lambda: mac.events)
    assert "Local Network" in dict(mac.lan.problems)["cannot-listen"]
    sendto.side_effect = None
    await until(lambda: len(mac.events) == 2)
    assert mac.lan.problems == []


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@on_a_loop
async def test_a_typed_address_leads_to_a_neighbour(host):
    one, other = await start(), await start()
    typed = Address(host, other.address.port)
    one.lan.seek([typed])
    await until(lambda: one.lan.at(typed) and other.lan.neighbours)
    assert one.lan.at(typed) == other.key
    assert other.lan.neighbours[one.key].addresses == (one.address,)


@on_a_loop
async def test_a_pinned_address_is_not_linked_to_someone_else():
    one, other = await start(), await start()
    one.lan.seek([other.address], key=bytes(32))
    await until(lambda: any(pace.failures for pace in one.lan._links.dialler._paces.values()))
    assert not one.lan.neighbours
    assert not other.lan.neighbours


@on_a_loop
async def test_machines_that_dial_each_other_at_once_keep_the_same_link(monkeypatch):
    monkeypatch.setattr(limits, "SETTLE_TICKS", 120)
    machines = [await start(password="") for _ in range(5)]
    for machine in machines:
        machine.lan.seek([other.address for other in machines])
    await until(lambda: all(len(machine.peers) == 4 for machine in machines))
    for machine in machines[1:]:
        assert await passes(machine, machines[0])
    assert not any("left" in machine.events for machine in machines)


@on_a_loop
async def test_a_late_duplicate_does_not_replace_a_sound_link(monkeypatch):
    monkeypatch.setattr(limits, "SETTLE_TICKS", 0)
    host, guest = await seated_pair()
    for caller, called in ((host, guest), (guest, host)):
        links = caller.lan._links
        channel = Channel(links._identity.dialling, dialled=True)
        await handshake.connect(channel, called.address, None, PATIENCE_S)
        link = await handshake.introduce_ourselves(
            channel, links._identity, caller.address.port, links.twins.our_run, called.address.port
        )
        assert await links._agree(link) == "duplicate"
        channel.abort()
    assert await passes(host, guest)
    assert "left" not in host.events + guest.events


@on_a_loop
async def test_a_burst_of_cards_ends_with_the_last_one():
    host, guest = await seated_pair()
    for n in range(1000):
        host.lan.publish(b"%d" % n)
    await until(lambda: guest.lan.neighbours[host.key].advert == b"999")
    assert "left" not in guest.events


@on_a_loop
async def test_notes_arrive_up_to_their_ration():
    host, guest = await seated_pair()
    for n in range(200):
        host.lan.tell(guest.key, bytes([n]))
    await passes(host, guest)
    assert guest.notes[0] == (host.key, b"\0")
    assert limits.NOTES_SENT.burst <= len(guest.notes) < 200


@on_a_loop
async def test_closing_delivers_what_was_sent_and_then_the_neighbour_is_gone():
    host, guest = await seated_pair()
    for n in range(300):
        host.lan.send(guest.key, b"%d" % n)
    heard = list(host.events)
    await host.lan.close()
    await until(lambda: not guest.lan.neighbours)
    assert [data for _, data in guest.frames] == [b"%d" % n for n in range(300)]
    assert not guest.peers
    assert host.events == heard


@on_a_loop
async def test_a_link_that_falls_silent_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "TICK_S", 0.02)
    host, guest = await seated_pair()
    guest.lan.forget()
    await guest.lan._links.acceptor.close()
    await guest.lan._links.dialler.close()
    guest.lan._ticker.cancel()
    link_of(guest, host).channel._transport.pause_reading()
    await until(lambda: "left" in host.events)
    assert not host.lan.neighbours


@on_a_loop
async def test_neither_idleness_nor_a_stall_of_our_own_drops_a_link(monkeypatch):
    monkeypatch.setattr(limits, "TICK_S", 0.02)
    host, guest = await seated_pair()
    time.sleep(2 * limits.DEAD_TICKS * limits.TICK_S)
    await asyncio.sleep(2 * limits.DEAD_TICKS * limits.TICK_S)
    assert await passes(host, guest)
    assert "left" not in host.events + guest.events


@on_a_loop
async def test_redial_keeps_a_link_that_answers():
    host, guest = await seated_pair()
    for _ in range(500):
        guest.lan.redial(host.key)
    await until(lambda: not link_of(guest, host).doubted)
    assert "left" not in guest.events


@on_a_loop
async def test_redial_swaps_a_stuck_link_for_a_new_one():
    host, guest = await seated_pair()
    link_of(host, guest).channel._transport.pause_reading()
    guest.lan.redial(host.key)
    await until(lambda: guest.events.count("joined") == host.events.count("joined") == 2)
    assert await passes(guest, host)


@on_a_loop
async def test_with_every_fixed_port_taken_any_free_one_is_used(monkeypatch):
    first = await start()
    monkeypatch.setattr(limits, "PORT", first.address.port)
    monkeypatch.setattr(limits, "PORT_COUNT", 1)
    second = await start(via=first)
    await until(lambda: all_linked([first, second]))
    assert second.address.port != first.address.port


@on_a_loop
async def test_a_machine_that_cannot_listen_says_so_and_still_dials(monkeypatch):
    def forbidden(host, port):
        raise PermissionError

    host = await start(password="")
    monkeypatch.setattr(acceptor, "listen_on", forbidden)
    guest = await start(via=host, password="")
    await until(lambda: guest.peers)
    assert [code for code, _ in guest.lan.problems] == ["cannot-listen"]
    assert guest.lan.addresses == ()


@on_a_loop
async def test_listening_works_on_a_system_without_files_in_memory(monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    assert await passes(*await seated_pair())


@pytest.mark.parametrize("interface", ["203.0.113.9", "wlan0"])
@on_a_loop
async def test_an_interface_that_is_not_ours_is_refused_in_a_sentence(interface):
    with pytest.raises(LanError, match=f"{interface} is not an address of this computer"):
        await start(interface=interface)


@on_a_loop
async def test_a_lost_neighbour_outside_our_room_is_dialled_until_its_host_denies_it(monkeypatch):
    monkeypatch.setattr(limits, "HEARSAY_LIFE_S", -1)
    host = await start()
    guest = await start(via=host)
    await until(lambda: all_linked([host, guest]))
    guest.lan.forget()
    await guest.lan._links.dialler.close()
    first = link_of(host, guest)
    first.channel.abort()
    await until(lambda: host.lan._links.live.get(guest.key) not in (first, None))
    await guest.lan.close()
    await until(lambda: not host.lan.neighbours and not host.lan._links.dialler._wishes["lost"])


@on_a_loop
async def test_one_mdns_announcement_is_followed_up_longer_than_a_beacon(monkeypatch):
    monkeypatch.setattr(limits, "HEARSAY_LIFE_S", -1)
    one, other = await start(), await start()
    one.lan._links.dialler.hear("mdns", other.key, other.address)
    await until(lambda: all_linked([one, other]))


@on_a_loop
async def test_after_a_sleep_every_link_is_tried_and_discovery_starts_afresh(monkeypatch):
    monkeypatch.setattr(limits, "ADAPTER_POLL_S", 0.01)
    host, guest = await seated_pair()
    discovery = host.lan._discovery
    host.lan._ticker.cancel()
    host.lan._ticked_at -= 600
    host.lan._tick()
    assert link_of(host, guest).doubted
    await until(lambda: host.lan._discovery is not discovery)
    assert await passes(host, guest)
