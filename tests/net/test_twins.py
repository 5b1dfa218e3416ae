"""A home folder is copied, so two running programs have one key."""

import asyncio

import pytest

from lanhearts.net import clock, limits
from lanhearts.net.discovery.announcement import Announcement
from lanhearts.net.links.twins import Twins
from lanhearts.net.versions import SPOKEN
from tests.net.machines import on_a_loop, passes, start, until
from tests.net.street import street

either_key_order = pytest.mark.parametrize("secrets", [(b"1", b"2"), (b"2", b"1")])


async def start_long_ago(**options):
    machine = await start(**options)
    machine.lan._links.twins._started_at -= 600
    return machine


def announce(machine, key, address):
    heard = Announcement(SPOKEN, b"", key, address.port, (address.host,))
    machine.lan._dispatcher.heard("mdns", heard)


@pytest.mark.parametrize("fault", ["no_multicast", "no_broadcast"])
def test_twins_find_each_other_and_the_later_one_yields(fault, discovery):
    with street(2) as lan:
        getattr(lan, fault)()
        lan.firewall(1)
        for host in (1, 0):
            lan.move_in(host, secret="s")
            lan.state(host)
        roles = [lan.wait(host, lambda state: state["twin"])["twin"] for host in lan.hosts]
        assert roles == ["yield", "keep"]


@on_a_loop
async def test_of_two_that_start_together_exactly_one_yields(monkeypatch):
    monkeypatch.setattr(clock, "now_s", lambda: 5.0)
    for _ in range(4):
        one = await start()
        other = await start(secret=one.secret)
        other.lan.seek([one.address])
        one.lan.seek([other.address])
        await until(lambda pair=(one, other): all(m.lan.twin and m.events for m in pair))
        assert {one.lan.twin, other.lan.twin} == {"yield", "keep"}


@on_a_loop
async def test_a_twin_that_has_gone_is_forgotten():
    earlier = await start_long_ago()
    later = await start(secret=earlier.secret)
    later.lan.seek([earlier.address])
    await until(lambda: earlier.lan.twin == "keep" and later.lan.twin == "yield")
    await later.lan.close()
    earlier.events.clear()
    for _ in range(limits.DEAD_TICKS + 1):
        earlier.lan._links.tick()
    await until(lambda: earlier.events and earlier.lan.twin is None)


@on_a_loop
async def test_neither_our_echo_nor_a_stranger_that_claims_our_key_is_a_twin(monkeypatch):
    settled, settle = [], Twins.settle

    async def noted(self, link):
        settled.append(await settle(self, link))
        return settled[-1]

    monkeypatch.setattr(Twins, "settle", noted)
    machine, stranger = await start(), await start_long_ago()
    machine.lan.seek([machine.address])
    announce(machine, machine.key, stranger.address)
    stranger.lan._links._identity.key = machine.key
    stranger.lan.seek([machine.address])
    dials = [
        (machine.lan._links.dialler._paces, stranger.address),
        (stranger.lan._links.dialler._paces, machine.address),
    ]
    await until(lambda: all(to in paces and paces[to].failures for paces, to in dials))
    await until(lambda: settled.count(False) >= 2)
    assert machine.lan.twin is None


@either_key_order
@on_a_loop
async def test_a_third_machine_keeps_the_earlier_twin_and_makes_the_two_meet(secrets):
    host = await start(password="", secret=secrets[0] * 32)
    earlier = await start_long_ago(via=host, password="", secret=secrets[1] * 32)
    await until(lambda: host.peers and earlier.peers)
    later = await start(via=host, password="", secret=earlier.secret)
    await until(lambda: later.lan.twin == "yield" and earlier.lan.twin == "keep")
    assert await passes(host, earlier)
    assert "left" not in host.events
    assert "joined" not in later.events


@either_key_order
@on_a_loop
async def test_the_earlier_twin_takes_its_place_back(secrets):
    host = await start(password="", secret=secrets[0] * 32)
    later = await start(via=host, password="", secret=secrets[1] * 32)
    await until(lambda: host.peers and later.peers)
    earlier = await start_long_ago(via=host, password="", secret=later.secret)
    await until(lambda: earlier.peers and later.lan.twin == "yield")
    assert await passes(host, earlier)


@either_key_order
@on_a_loop
async def test_a_restart_after_a_power_cut_replaces_the_dead_link(secrets, monkeypatch):
    monkeypatch.setattr(limits, "TWIN_PONG_S", 0.1)
    monkeypatch.setattr(limits, "DEAD_TICKS", 10_000)
    host = await start(password="", secret=secrets[0] * 32)
    before = await start_long_ago(via=host, password="", secret=secrets[1] * 32)
    await until(lambda: host.peers and before.peers)
    links = before.lan._links
    before.lan._ticker.cancel()
    links.live[host.key].channel.finish = links.live[host.key].channel.write = lambda *_: None
    await asyncio.gather(links.acceptor.close(), links.dialler.close())
    host.lan._links.live[before.key].channel._transport.pause_reading()
    after = await start(via=host, password="", secret=before.secret)
    await until(lambda: after.peers)
    assert after.lan.twin is None
