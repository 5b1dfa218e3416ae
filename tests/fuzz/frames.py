"""Junk in what nodes send each other: adverts in the lobby, and frames at a table."""

import re
from contextlib import closing, suppress
from random import Random
from types import SimpleNamespace

import msgspec

from lanhearts.consensus import Saved
from lanhearts.consensus import messages as raft
from lanhearts.consensus.log import Entry
from lanhearts.net import Address, BadFrame, pack
from lanhearts.node import messages
from lanhearts.node.bookmark import bookmark
from lanhearts.node.config import Config
from lanhearts.node.machine import Machine
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.session import actions
from lanhearts.node.session.session import Company, JoinInfo, TableSession
from lanhearts.node.session.view import TableViews
from lanhearts.store import Store
from lanhearts.table import events as ev
from lanhearts.views import AppView, TableView, intents
from tests.fuzz.specimens import (
    FORMATS,
    KEYS,
    SIGNERS,
    Silence,
    finished,
    read_script,
    read_step,
    situations,
)

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e]")
ADDRESSES = (Address("192.168.77.10", 24747),)


def _world(me, store, neighbours):
    network = Silence(neighbours=neighbours, addresses=ADDRESSES, other_versions={}, offline=False)
    ports = network.think, network.advise, network.file
    return World(Config("Ani"), SIGNERS[me], network, store, Random(0), *ports, float)


def _session(me, store, log):
    store.add_table(log.state.id, Saved.founding(KEYS[0], log.events))
    company = Company(People(KEYS[me], {OWN: "Ani"}), lambda notice: None)
    return TableSession(_world(me, store, {}), company, JoinInfo(log.state.id), 0.0)


def _can_be_shown(view, kind):
    """It reaches the window whole, and holds no control character."""
    encoded = msgspec.msgpack.encode(view)
    msgspec.msgpack.decode(encoded, type=kind)
    assert not [text for text in _texts(msgspec.to_builtins(view)) if CONTROL.search(text)]


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def advert_samples():
    """A neighbour at a table of its own, and at other tables of the match that we are stuck in."""
    log, replace = _started(FORMATS[-1]), msgspec.structs.replace
    with closing(Store.in_memory()) as store:
        ours = TableViews(_session(1, store, log)).advert(log.state)
    other = bytes(range(16))
    lineage = (*ours.lineage, (other, 1))
    branch = replace(ours, id=other, lineage=lineage, host=KEYS[1], stuck=False, laptops=2)
    room = replace(branch, match=other, evening=ours.id, number=2, started=False, lineage=())
    looking = messages.Looking(match=None, rules=ours.rules, private=False, format=ours.format)
    adverts = (
        messages.Advert(name="Ben", table=room, moved=(ours.id, other)),
        messages.Advert(name="Ben", table=replace(branch, expecting=(ours.id,))),
        messages.Advert(name="Ben", table=replace(branch, moving_to=ours.id)),
        messages.Advert(name="Ben", table=replace(room, format=3, rules={"jokers": 2})),
        messages.Advert(name="Ben", table=room, finished=messages.Finished(lineage)),
        messages.Advert(name="Ben", looking=looking),
    )
    notes = messages.Invite(other), messages.AskEnding(1), messages.Ending(0, tuple(log.events[:3]))
    return [*map(pack, adverts), *map(pack, notes)]


def views_beside(advert):
    """What a machine shows while a neighbour has this advert: one looking, and one in a match."""
    log = _started(FORMATS[-1])
    for intent in (intents.QuickMatch(intents.Setup()), intents.Resume()):
        with closing(Store.in_memory()) as store:
            world = _world(0, store, {KEYS[1]: SimpleNamespace(advert=advert, addresses=ADDRESSES)})
            if intent == intents.Resume():
                store.add_table(log.state.id, Saved.founding(KEYS[0], log.events))
                mark = bookmark(log, log.state, "", KEYS[0], world.network, None)
                store.set_bookmark(log.state.id, msgspec.msgpack.encode(mark), 0.0)
            machine = Machine(world, 0.0)
            machine.note(KEYS[1], advert)
            machine.act(0.0, intent)
            for tick in range(5):
                machine.step(tick / 4)
                yield machine.view()


def check_advert(data):
    for view in views_beside(data):
        _can_be_shown(view, AppView)


def _started(table_format):
    states = (table.log for table in situations()[1:])
    return next(log for log in states if log.state.started and log.state.format == table_format)


def frame_samples():
    """Each is [who gets them and in which format, [sender, frame], ...]. Machine 0 is the host."""
    return [
        msgspec.msgpack.encode([2 * at + me, [by, msgspec.Raw(messages.pack_frame(frame))]])
        for at, table_format in enumerate(FORMATS)
        for me, by in ((0, 1), (0, 3), (1, 0), (1, 3))
        for frame in _frames(_started(table_format))
    ]


def _frames(log):
    event = log.sign(SIGNERS[1], ev.TeaBreak(b"", True)).data
    saved = Saved.founding(KEYS[0], log.events)
    term, last = saved.term, len(saved.entries)
    entries = tuple(msgspec.structs.replace(entry, term=term + 1) for entry in saved.entries)
    ending, awaited = finished(log.state.format).events, ((KEYS[2].hex(), 30),)
    return [
        raft.Append(term + 1, last, term, entries, last + len(entries), True),
        raft.Append(term + 1, last, term, (Entry(term + 1, entries[-1].kind, event),), last, True),
        *(raft.Appended(term + 1, last, last), raft.AppendRejected(term + 1, last, 0)),
        *(raft.AskVote(term + 2, last + 1, term + 1), raft.Vote(term + 1, True)),
        *(
            raft.TakeOver(term + 1),
            messages.Propose(event),
            messages.Chat(b"", "Ben", "Hi", None, 0),
        ),
        raft.AskVote(term + 2, last + 1, term + 1, True, False, tuple(KEYS[:3])),
        messages.Propose(log.sign(SIGNERS[1], ev.Adjourn()).data),
        messages.Ping(True, True, 1, log.hashes[1], KEYS[0], "", ("Eve",), awaited),
        messages.Ping(True, False, 1, log.hashes[1], None, staying=True, doubts=True),
        messages.Ping(True, True, 1, log.hashes[1], None, browsers=((bytes(16), b"b" * 16),)),
        messages.Events(len(log), tuple(ending[len(log) :][:3])),
        messages.Events(0, tuple(ending[: len(log) + 1])),
    ]


def check_frames(data):
    """A machine at a table gets these. Only `BadFrame` may be raised, and only by the parser."""
    with suppress(BadFrame):
        messages.unpack_frame(data)
    if (script := read_script(data)) is None:
        return
    log, me = _started(FORMATS[script[0] // 2 % len(FORMATS)]), script[0] % 2
    peers = [key for key in KEYS if key != KEYS[me]]
    with closing(Store.in_memory()) as store:
        session = _session(me, store, log)
        for peer in peers:
            session.peer_joined(0.0, peer)
        session.step(0.0)
        for tick, (sender, encoded) in enumerate(filter(None, map(read_step, script[1][:8])), 1):
            try:
                frame = messages.unpack_frame(bytes(encoded))
            except BadFrame:
                return
            if sender != me:
                session.receive(tick / 4, KEYS[sender], frame)
            session.step(tick / 4)
            session.step(tick / 4 + 0.2)
            view = TableViews(session).view(session.state, OWN)
            actions.offered(session, session.state, OWN, view)
            _can_be_shown(view, TableView)
