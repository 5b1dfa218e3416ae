import hashlib
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from lanhearts.fair import Signer
from lanhearts.rules import Card
from lanhearts.table import BadRecord, read_record
from lanhearts.table import events as ev
from lanhearts.table.envelope import Body
from lanhearts.table.log import Log
from lanhearts.table.record import write_record
from tests.sim.shortcuts import shortcuts
from tests.sim.tables import gather, in_phase, session


@pytest.fixture(scope="module")
def laptops():
    home, *laptops = gather("AB")
    home.run_until(in_phase("over", *laptops), every_s=0.2)
    return laptops


@pytest.fixture
def events(laptops):
    return list(session(laptops[0]).replica.log.events)


def record_of(events):
    log = Log()
    log.events = events
    return write_record(log)


def body_of(data):
    return msgspec.msgpack.decode(data[96:], type=Body)


def test_every_machine_writes_the_same_record_and_it_shows_the_match(laptops):
    (view, record), (_, other) = (laptop.filed[0] for laptop in laptops)
    assert record == other
    assert (read_record(record).results, read_record(record).winners) == (
        view.results,
        view.winners,
    )


def test_a_change_to_any_byte_is_found():
    rng = Random(1)
    with shortcuts():
        home, *laptops = gather("AB")
        home.run_until(in_phase("over", *laptops), every_s=0.2)
        record = laptops[0].filed[0][1]
        everywhere = rng.sample(range(len(record)), 120)
        for place in [*range(140), *everywhere, *range(len(record) - 145, len(record), 5)]:
            damaged = bytearray(record)
            damaged[place] ^= 1 << rng.randrange(8)
            with pytest.raises(BadRecord):
                read_record(bytes(damaged))


def test_one_card_changed_with_all_later_hashes_repaired_is_named(events):
    index = next(n for n, data in enumerate(events) if isinstance(body_of(data).event, ev.PlayCard))
    hashes = [bytes(32)]
    for n, data in enumerate(events):
        body = body_of(data)
        event = replace(body.event, card=Card.C3) if n == index else body.event
        body = replace(body, seen_hash=hashes[body.seen], event=event)
        events[n] = data[:96] + msgspec.msgpack.encode(body)
        hashes.append(hashlib.sha256(hashes[-1] + events[n]).digest())
    with pytest.raises(BadRecord, match=f"event {index + 1} does not carry its author's signature"):
        read_record(record_of(events))


def test_a_replayed_event_is_named(events):
    events.insert(21, events[20])
    with pytest.raises(BadRecord, match="event 22 replays an earlier event"):
        read_record(record_of(events))


def test_an_event_cannot_be_left_out(events):
    del events[30]
    with pytest.raises(BadRecord, match="event 31 "):
        read_record(record_of(events))


def test_a_record_cut_at_the_end_of_an_event_is_not_closed(events):
    with pytest.raises(BadRecord, match="before the match was closed"):
        read_record(record_of(events[:-1]))


def test_a_stranger_cannot_close_a_record(events):
    log = Log()
    for data in events[:-1]:
        log.append(log.read(data))
    events[-1] = log.sign(Signer(bytes(32)), ev.Close()).data
    with pytest.raises(BadRecord, match="no part in the match"):
        read_record(record_of(events))


@pytest.mark.parametrize("tail", [b"\n", b"\0\0", b"\0\1x"])
def test_nothing_may_follow_the_end(events, tail):
    with pytest.raises(BadRecord, match=f"event {len(events) + 1} "):
        read_record(record_of(events) + tail)


def test_another_version_is_told_from_damage(events):
    with pytest.raises(BadRecord, match="needs a newer version"):
        read_record(record_of(events).replace(b"record 2", b"record 3", 1))
    with pytest.raises(BadRecord, match="its header says format 1"):
        read_record(record_of(events).replace(b"record 2", b"record 1", 1))
    with pytest.raises(BadRecord, match="not a lanhearts match record"):
        read_record(b"")
