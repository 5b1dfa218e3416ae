import os

import pytest

from lanhearts.net import limits
from lanhearts.net.room.password import Exchange
from tests.net.machines import (
    ROOM,
    from_many_addresses,
    on_a_loop,
    passes,
    seated_pair,
    start,
    until,
)


@pytest.fixture
def two_tries(monkeypatch):
    monkeypatch.setattr(limits, "TRIES_PER_HOST", limits.Rate(1e-9, 2))
    monkeypatch.setattr(limits, "TRY_WAIT_TICKS", 1)


async def guess(host, **options):
    guesser = await start(via=host, password="guess", **options)
    await until(lambda: guesser.refusals)
    await guesser.lan.close()
    return guesser.reasons()[0]


@pytest.mark.parametrize("password", ["", "սիրտ"])
@on_a_loop
async def test_room_peers_exchange_frames_up_to_the_limit(password):
    host, guest = await seated_pair(password)
    frames = [b"", os.urandom(limits.FRAME_BYTES), b"last"]
    for data in frames:
        host.lan.send(guest.key, data)
    await until(lambda: len(guest.frames) == 3)
    assert guest.frames == [(host.key, data) for data in frames]
    with pytest.raises(ValueError, match="limit"):
        host.lan.send(guest.key, bytes(limits.FRAME_BYTES + 1))


@on_a_loop
async def test_a_neighbour_in_another_room_gets_no_frames():
    host, guest = await seated_pair()
    guest.enter(room=b"attic")
    host.lan.send(guest.key, b"under way")
    await until(lambda: not host.peers)
    host.lan.send(guest.key, b"too late")
    host.lan.tell(guest.key, b"done")
    await until(lambda: guest.notes)
    assert guest.frames == []


@pytest.mark.parametrize("password", ["", "secret"])
@on_a_loop
async def test_both_sides_entering_again_and_again_end_up_together(password):
    host, guest = await seated_pair(password)
    for machine in (host, guest, guest, host):
        machine.lan.leave()
        machine.enter(password)
    await until(lambda: host.peers and guest.peers)
    assert await passes(host, guest)


@on_a_loop
async def test_no_method_calls_the_listener_before_it_returns():
    host, guest = await seated_pair()
    before = list(guest.events)
    guest.enter("a password that the host lacks")
    guest.lan.publish(b"new")
    assert (guest.events, guest.refusals) == (before, [])
    await until(lambda: guest.refusals and not host.peers)


@on_a_loop
async def test_machines_that_typed_one_address_form_a_mesh_that_outlives_it():
    host = await start(password="secret")
    guests = [await start(via=host, password="secret") for _ in range(3)]
    await until(lambda: all(len(guest.peers) == 3 for guest in guests))
    await host.lan.close()
    assert await passes(guests[0], guests[2])


@on_a_loop
async def test_a_lost_room_peer_is_redialled_without_being_sought():
    host, guest = await seated_pair()
    guest.lan.forget()
    guest.lan._links.live[host.key].channel.abort()
    await until(lambda: host.events.count("joined") == guest.events.count("joined") == 2)
    assert await passes(host, guest)


@on_a_loop
async def test_thirty_two_peers_are_welcome_and_the_one_past_the_limit_is_told(monkeypatch):
    assert limits.ROOM_PEERS >= 32
    monkeypatch.setattr(limits, "ROOM_PEERS", 32)
    monkeypatch.setattr("lanhearts.net.room.room.Room._introduce", lambda _: None)
    host = await start(password="")
    guests = [await start(via=host, password="") for _ in range(32)]
    await until(lambda: len(host.peers) == 32)
    late = await start(via=host, password="")
    await until(lambda: late.refusals)
    assert late.refusals == [(str(host.address), "too-crowded", host.key)]
    assert not late.peers
    guests[0].lan.leave()
    await until(lambda: late.peers)


@pytest.mark.parametrize(("ours", "theirs"), [("a", "b"), ("a", ""), ("", "b")])
@pytest.mark.parametrize("secrets", [(b"1", b"2"), (b"2", b"1")])
@on_a_loop
async def test_differing_passwords_admit_nobody(ours, theirs, secrets):
    host = await start(password=ours, secret=secrets[0] * 32)
    guest = await start(via=host, password=theirs, secret=secrets[1] * 32)
    await until(lambda: guest.refusals and host.refusals)
    assert guest.refusals == [(str(host.address), "wrong-password", host.key)]
    assert "joined" not in host.events + guest.events
    guest.enter(ours)
    await until(lambda: guest.peers)


@on_a_loop
async def test_a_password_matches_however_its_accents_are_encoded():
    host = await start(password="caf\u00e9")
    guest = await start(via=host, password="cafe\u0301")
    await until(lambda: guest.peers)
    assert not guest.refusals


@on_a_loop
async def test_fresh_identities_share_one_ration_that_cannot_lock_a_member_out(two_tries):
    host, member = await seated_pair("secret")
    reasons = [await guess(host) for _ in range(3)]
    assert reasons == ["wrong-password", "wrong-password", "too-many-tries"]
    assert not member.refusals
    await member.lan.close()
    returned = await start(via=host, password="secret", secret=member.secret)
    await until(lambda: returned.peers)


@from_many_addresses
@on_a_loop
async def test_guessing_from_many_addresses_is_rationed_too(monkeypatch):
    monkeypatch.setattr(limits, "TRIES", limits.Rate(1e-9, 2))
    monkeypatch.setattr(limits, "TRY_WAIT_TICKS", 1)
    host = await start(password="secret")
    reasons = [await guess(host, interface=f"127.0.0.{n}") for n in (2, 3, 4)]
    assert reasons == ["wrong-password", "wrong-password", "too-many-tries"]


@on_a_loop
async def test_right_passwords_use_up_no_tries_even_all_at_once(two_tries):
    host = await start(password="secret")
    guests = [await start(via=host, password="secret") for _ in range(5)]
    await until(lambda: all(len(machine.peers) == 5 for machine in [host, *guests]))
    assert await guess(host) == "wrong-password"


@pytest.mark.parametrize("differs", [None, "room", "key", "nonce"])
def test_an_exchange_cannot_be_relayed_to_another_room_machine_or_visit(differs):
    a, b = (b"a" * 32, b"1" * 16), (b"b" * 32, b"2" * 16)
    a_as_seen = {"key": (b"A" * 32, a[1]), "nonce": (a[0], b"3" * 16)}.get(differs, a)
    ours = Exchange("secret", ROOM, a, b)
    theirs = Exchange("secret", b"attic" if differs == "room" else ROOM, b, a_as_seen)
    own_confirmation = ours.finish(theirs.offer)
    assert ours.is_confirmed_by(theirs.finish(ours.offer)) == (differs is None)
    assert not ours.is_confirmed_by(own_confirmation)
