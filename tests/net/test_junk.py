"""Whatever a third machine sends, it is turned away and the two in the room play on."""

import asyncio
import os
import random
from contextlib import suppress

import pytest
import zeroconf

from lanhearts.net import Address, limits, pack
from lanhearts.net.discovery import mdns
from lanhearts.net.discovery.announcement import Announcement, current_realm
from lanhearts.net.identity import Identity
from lanhearts.net.links import handshake
from lanhearts.net.links.channel import HEADER, MESSAGE, ROOM_FRAME, Channel
from lanhearts.net.links.links import Links
from lanhearts.net.messages import GREETING, MAGIC, Admit, Beat, Introduce, Offer, Proof, Published
from lanhearts.net.versions import SPOKEN
from tests.net.machines import (
    PATIENCE_S,
    from_many_addresses,
    on_a_loop,
    passes,
    seated_pair,
    start,
    until,
)


async def call(machine, source="127.0.0.1"):
    return await asyncio.open_connection("127.0.0.1", machine.address.port, local_addr=(source, 0))


async def hung_up(reader, writer):
    with suppress(ConnectionError):
        await asyncio.wait_for(reader.read(), PATIENCE_S)
    writer.close()
    return True


async def secure_channel(machine):
    identity = Identity(os.urandom(32))
    channel = Channel(identity.dialling, dialled=True)
    await handshake.connect(channel, machine.address, None, PATIENCE_S)
    return identity, channel


async def linked_stranger(host, **options):
    stranger = await start(via=host, **options)
    await until(lambda: stranger.key in host.lan.neighbours and stranger.lan.neighbours)
    stranger.lan.forget()
    return stranger, stranger.lan._links.live[host.key].channel


@pytest.fixture
def dials(monkeypatch):
    """The addresses that would have been dialled. None is."""
    noted = []

    async def dial(self, address):
        noted.append(address)
        return "failed"

    monkeypatch.setattr(Links, "_dial", dial)
    return noted


@pytest.mark.parametrize(
    "junk", [random.Random(1).randbytes(5000), b"GET / HTTP/1.1\r\n\r\n"], ids=len
)
@on_a_loop
async def test_bytes_that_are_not_tls_are_refused_without_waiting(junk, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 10 * PATIENCE_S)
    host, guest = await seated_pair()
    reader, writer = await call(host)
    writer.write(junk)
    assert await hung_up(reader, writer)
    assert await passes(guest, host)


@on_a_loop
async def test_a_handshake_that_never_ends_is_cut_off(monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 0.1)
    reader, writer = await call(await start())
    writer.write(b"\x16\x03\x01")
    assert await hung_up(reader, writer)


@from_many_addresses
@on_a_loop
async def test_a_flood_of_silent_connections_is_bounded_and_keeps_nobody_out(monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 10 * PATIENCE_S)
    host, guest = await seated_pair()
    flood = [await call(host, f"127.0.0.{2 + n % 3}") for n in range(100)]
    newcomer = await start(via=host, password="")
    await until(lambda: newcomer.peers)
    assert len(host.lan._links.acceptor._waiting) <= limits.HANDSHAKES
    assert await hung_up(*flood[0])
    assert await passes(guest, host)
    for _reader, writer in flood:
        writer.close()


@from_many_addresses
@on_a_loop
async def test_one_host_cannot_take_every_link(monkeypatch):
    monkeypatch.setattr(limits, "LINKS", 3)
    host = await start()
    for _ in range(3):
        await linked_stranger(host, interface="127.0.0.2")
    greedy = await start(via=host, interface="127.0.0.2")
    await until(lambda: greedy.refusals)
    assert greedy.refusals == [(str(host.address), "too-crowded", host.key)]
    await linked_stranger(host)
    assert len(host.lan.neighbours) <= 3


@pytest.mark.parametrize("wrong", ["key", "nonce", "certificate"])
@on_a_loop
async def test_a_proof_made_for_anything_else_is_refused(wrong):
    host, guest = await seated_pair()
    identity, channel = await secure_channel(host)
    nonce = (await handshake.greet(channel, 0)).nonce
    await channel.receive()
    signature = identity.prove(
        bytes(16) if wrong == "nonce" else nonce,
        b"a relay's" if wrong == "certificate" else channel.certificate,
    )
    channel.say(Proof(guest.key if wrong == "key" else identity.key, signature))
    with pytest.raises(ConnectionError):
        await channel.receive()
    assert list(host.lan._links.live) == [guest.key]
    assert "left" not in host.events


@on_a_loop
async def test_a_caller_of_another_version_is_told_ours_and_reported():
    host = await start()
    _identity, channel = await secure_channel(host)
    channel.write(MESSAGE, GREETING.pack(MAGIC, 999, 4000, bytes(16)) + b"\3\0 and more")
    assert (await channel.receive()).startswith(MAGIC)
    await until(channel.closed.is_set)
    assert host.refusals == [("127.0.0.1:4000", "other-version", None)]


@on_a_loop
async def test_dialling_another_version_is_reported():
    host, guest = await start(), await start()

    async def answer_from_the_future(channel):
        await channel.secured()
        channel.write(MESSAGE, GREETING.pack(MAGIC, 999, 0, bytes(16)))
        return False

    host.lan._links.acceptor._answer = answer_from_the_future
    guest.lan.seek([host.address])
    await until(lambda: guest.refusals)
    assert guest.refusals == [(str(host.address), "other-version", host.key)]


def framed(body, kind=MESSAGE):
    return HEADER.pack(len(body), kind) + body


JUNK = {
    "huge length": HEADER.pack(2**32 - 1, MESSAGE),
    "unknown kind": framed(b"", 7),
    "uninvited room frame": framed(b"card", ROOM_FRAME),
    "deep nesting": framed(b"\x91" * 10_000),
    "unknown message": framed(pack([99])),
    "long card": framed(pack(Published(bytes(limits.CARD_BYTES + 1)))),
    "flood of pings": framed(pack(Beat("ping"))) * 10_000,
}


@pytest.mark.parametrize("junk", JUNK)
@on_a_loop
async def test_junk_on_a_link_closes_that_link_alone(junk, monkeypatch):
    monkeypatch.setattr(limits, "DEAD_TICKS", 10_000)
    host, guest = await seated_pair()
    stranger, channel = await linked_stranger(host)
    theirs = host.lan._links.live[stranger.key].channel
    channel._tls.write(JUNK[junk])
    channel._flush()
    await until(theirs.closed.is_set)
    assert theirs.sent_junk
    assert await passes(guest, host)
    assert {peer for peer, _ in host.frames} == {guest.key}


@pytest.mark.parametrize("secrets", [(b"1", b"2"), (b"2", b"1")])
@pytest.mark.parametrize("forged", ["admit", "offer"])
@on_a_loop
async def test_a_locked_room_is_not_entered_by_forged_messages(secrets, forged):
    host = await start(password="secret", secret=secrets[0] * 32)
    stranger, channel = await linked_stranger(host, secret=secrets[1] * 32)
    ours = host.lan._room._ours
    channel.say(ours)
    channel.say(
        Admit(ours.nonce, b"") if forged == "admit" else Offer(ours.nonce, b"A" + bytes(32))
    )
    channel.write(ROOM_FRAME, b"let me in")
    await until(lambda: host.refusals or channel.closed.is_set())
    assert (host.peers, host.frames, stranger.peers) == (set(), [], set())


@on_a_loop
async def test_a_room_peers_flood_does_not_hold_up_the_others():
    host, guest = await seated_pair()
    flooder, channel = await linked_stranger(host, password="")
    await until(lambda: flooder.key in host.peers)
    channel._tls.write(framed(b"", ROOM_FRAME) * 200_000)
    channel._flush()
    await until(lambda: host.frames)
    assert await passes(guest, host)
    assert len(host.frames) < 200_000
    channel.abort()


@on_a_loop
async def test_a_peer_that_does_not_read_is_disconnected():
    host, guest = await seated_pair()
    for _ in range(40):
        host.lan.send(guest.key, bytes(limits.FRAME_BYTES))
    assert "left" not in host.events
    await until(lambda: "left" in host.events)


@on_a_loop
async def test_false_announcements_cause_few_dials_and_none_outside(dials, monkeypatch):
    monkeypatch.setattr(limits, "HEARSAY_DIALS", limits.Rate(1e-9, 40))
    dispatcher = (await start()).lan._dispatcher
    for n in range(2000):
        hosts = ("203.0.113.5", "192.168.1.1", "127.0.0.9")
        dispatcher.heard("mdns", Announcement(SPOKEN, b"", os.urandom(32), 2000 + n, hosts))
    dispatcher.heard("beacon", Announcement(SPOKEN, b"", os.urandom(32), 24747, ("127.0.0.8",)))
    await until(lambda: Address("127.0.0.8", 24747) in dials)
    assert {address.host for address in dials} == {"127.0.0.8", "127.0.0.9"}
    assert len(dials) <= 41
    assert len(dispatcher.links.dialler._wishes["mdns"]) == limits.REMEMBERED


@on_a_loop
async def test_a_false_introduction_leads_to_no_public_address():
    host, guest = await seated_pair()
    host.lan._links.dialler._dial = lambda address: asyncio.sleep(0, "failed")
    places = (("203.0.113.5", 24747), ("elsewhere.test", 24747), ("127.0.0.1", guest.address.port))
    guest.lan._room._introduce_soon.stop()
    guest.lan._links.live[host.key].channel.say(Introduce(((bytes(32), places),)))
    wishes = host.lan._links.dialler._wishes
    await until(lambda: any(key == bytes(32) for key, _ in wishes["introduced"]))
    assert {address.host for _, address in wishes["introduced"]} == {"127.0.0.1"}


def test_a_flood_of_mdns_records_asks_for_a_fresh_cache_and_yields_no_sighting():
    heard = []
    ear = mdns._Ear(heard.append)
    for n in range(limits.MDNS_RECORDS + 1):
        record = zeroconf.DNSText(
            f"{n}.{mdns.SERVICE}", 16, 1, 120, b"\x05v=\x1b[2" + current_realm()
        )
        ear.async_update_records(None, record.created, [zeroconf.RecordUpdate(record, None)])
    assert ear.flooded.is_set()
    assert heard == []
