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
from lanhearts.node.config import Config
from lanhearts.node.machine import Machine
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.session.session import JoinInfo, TableSession
from lanhearts.store import Store
from lanhearts.table import events as ev
from lanhearts.table.view import seat_views
from lanhearts.views import AppView, TableView, intents
from tests.fuzz.specimens import (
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
    network = Silence(neighbours=neighbours, addresses=ADDRESSES)
    return World(
        Config("Ani"), SIGNERS[me], network, store, Random(0), network.think, network.file, float
    )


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
    state = finished().state
    flags = dict.fromkeys(("started", "stuck", "over", "private", "quick"), False)
    table = messages.TableAdvert(
        **{"id": state.id, "match": state.match, "generation": 0, "name": "Kitchen"},
        **{"rules": state.rules, "seats": seat_views(state), "host": KEYS[1], **flags},
    )
    looking = messages.Looking(match=None, rules=state.rules.to_dict(), private=False)
    moved = (state.id, bytes(16))
    adverts = (
        messages.Advert(name="Ben", table=table, moved=moved),
        messages.Advert(name="Ben", looking=looking),
    )
    return [*map(pack, adverts), pack(messages.Invite(state.id))]


def views_beside(advert):
    """What a machine that looks for a match shows while a neighbour has this advert."""
    with closing(Store.in_memory()) as store:
        neighbour = SimpleNamespace(advert=advert, addresses=ADDRESSES)
        machine = Machine(_world(0, store, {KEYS[1]: neighbour}), 0.0)
        machine.note(KEYS[1], advert)
        machine.act(0.0, intents.QuickMatch(intents.Setup()))
        for tick in range(5):
            machine.step(tick / 4)
            yield machine.view()


def check_advert(data):
    for view in views_beside(data):
        _can_be_shown(view, AppView)


def _started():
    return next(t.log for t in situations()[1:] if t.log.state.started)


def frame_samples():
    """Each is [who gets them, [sender, frame], ...]. Machine 0 is the host."""
    log = _started()
    event = log.sign(SIGNERS[1], ev.TeaBreak(b"", True)).data
    saved = Saved.founding(KEYS[0], log.events)
    term, last = saved.term, len(saved.entries)
    entries = tuple(msgspec.structs.replace(entry, term=term + 1) for entry in saved.entries)
    frames = [
        raft.Append(term + 1, last, term, entries, last + len(entries), True),
        raft.Append(term + 1, last, term, (Entry(term + 1, entries[-1].kind, event),), last, True),
        *(raft.Appended(term + 1, last, last), raft.AppendRejected(term + 1, last, 0)),
        *(raft.AskVote(term + 2, last + 1, term + 1), raft.Vote(term + 1, True)),
        *(
            raft.TakeOver(term + 1),
            messages.Propose(event),
            messages.Chat(b"", "Ben", "Hi", None, 0),
        ),
        messages.Ping(True, True, 1, log.hashes[1], KEYS[0], "", ("Eve",), ((KEYS[2].hex(), 30),)),
        messages.Events(len(log), tuple(finished().events[len(log) :][:3]), True),
    ]
    packed = [msgspec.Raw(messages.pack_frame(frame)) for frame in frames]
    pairs = (0, 1), (0, 3), (1, 0)
    return [msgspec.msgpack.encode([me, [by, frame]]) for me, by in pairs for frame in packed]


def check_frames(data):
    """A machine at a table gets these. Only `BadFrame` may be raised, and only by the parser."""
    with suppress(BadFrame):
        messages.unpack_frame(data)
    if (script := read_script(data)) is None:
        return
    log, me = _started(), script[0] % 2
    peers = [key for key in KEYS if key != KEYS[me]]
    with closing(Store.in_memory()) as store:
        store.add_table(log.state.id, Saved.founding(KEYS[0], log.events))
        people = People(KEYS[me], {OWN: "Ani"})
        session = TableSession(
            _world(me, store, {}), people, JoinInfo(log.state.id), lambda _: None, 0.0
        )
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
            _can_be_shown(session.view(session.state, OWN), TableView)
