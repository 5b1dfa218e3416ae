"""Junk in what machines send each other: announcements, link messages, cards and table frames."""

import json
from contextlib import closing, suppress
from random import Random
from types import SimpleNamespace

import msgspec

from lanhearts.consensus import Saved
from lanhearts.consensus import messages as raft
from lanhearts.consensus.log import Entry
from lanhearts.net import Address, BadFrame, pack, unpack
from lanhearts.net import messages as link
from lanhearts.net.address import ipv4
from lanhearts.net.sighting import Sighting, read_beacon, read_txt
from lanhearts.node import wire
from lanhearts.node.config import Config
from lanhearts.node.machine import Machine
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.visit import Ticket, Visit
from lanhearts.store import Store
from lanhearts.table import events as ev
from lanhearts.table.view import seat_views
from lanhearts.views import AppView, TableView, intents
from tests.fuzz.specimens import KEYS, SIGNERS, finished, situations

SIGHTING = Sighting(1, bytes(8), KEYS[0], 24747, ("192.168.77.10", "10.8.0.2"))
LinkMessage = link.Message | link.Proof | link.Verdict


def beacon_samples():
    return [SIGHTING.beacon(answer=False), SIGHTING.beacon(answer=True) + b"from a later version"]


def check_beacon(data):
    if read := read_beacon(data, "192.168.77.11"):
        sighting, answer = read
        assert sighting.hosts == ("192.168.77.11",)
        assert read_beacon(sighting.beacon(answer=answer), "192.168.77.11") == read


def txt_samples():
    entries = (f"{name}={value}".encode() for name, value in SIGHTING.txt().items())
    return [b"".join(bytes([len(entry)]) + entry for entry in entries)]


def check_txt(data):
    if sighting := read_txt(data):
        assert all(map(ipv4, sighting.hosts))
        assert read_beacon(sighting.beacon(answer=False), "")[0].key == sighting.key


def message_samples():
    nonce, places = bytes(16), (("192.168.77.10", 24747),)
    messages = [
        *(link.Proof(KEYS[0], bytes(64)), link.Verdict("keep", nonce), link.Beat("ping")),
        *(link.Whereabouts(places), link.Card(b"card"), link.Note(b"note"), link.Leave()),
        *(link.Enter(b"room", nonce, True), link.Offer(nonce, bytes(33)), link.Admit(nonce, b"")),
        *(link.Refuse(nonce, "wrong-password"), link.Introduce(((KEYS[1], places),))),
    ]
    return [*map(pack, messages), b"\x91" * 2000, b"\xdd\xff\xff\xff\xff"]


def check_message(data):
    try:
        message = unpack(data, LinkMessage)
    except BadFrame as error:
        assert str(error).isprintable()
        return
    assert unpack(pack(message), LinkMessage) == message


class _Silence:
    """A network that takes anything and brings nothing."""

    addresses = (Address("192.168.77.10", 24747),)

    def __init__(self, neighbours):
        self.neighbours = neighbours

    def __getattr__(self, method):
        return lambda *_: None


def _world(me, store, neighbours):
    network = _Silence(neighbours)
    return World(
        Config("Ani"), SIGNERS[me], network, store, Random(0), network.think, network.file, float
    )


def _can_be_shown(view, kind):
    """It reaches the window whole, and holds no control character."""
    encoded = msgspec.msgpack.encode(view)
    msgspec.msgpack.decode(encoded, type=kind)
    assert "\\u00" not in json.dumps(msgspec.to_builtins(view), ensure_ascii=False)


def card_samples():
    state = finished().state
    flags = dict.fromkeys(("started", "stuck", "over", "private", "quick"), False)
    table = wire.TableCard(
        **{"id": state.id, "match": state.match, "generation": 0, "name": "Kitchen"},
        **{"rules": state.rules, "seats": seat_views(state), "host": KEYS[1], **flags},
    )
    looking = wire.Looking(match=None, rules=state.rules.to_dict(), private=False)
    moved = (state.id, bytes(16))
    cards = wire.Card(name="Ben", table=table, moved=moved), wire.Card(name="Ben", looking=looking)
    return [*map(pack, cards), pack(wire.Invite(state.id))]


def check_card(data):
    """A machine that looks for a match meets a neighbour that shows this."""
    with closing(Store.in_memory()) as store:
        neighbour = SimpleNamespace(card=data, addresses=_Silence.addresses)
        machine = Machine(_world(0, store, {KEYS[1]: neighbour}), 0.0)
        machine.note(KEYS[1], data)
        machine.act(0.0, intents.QuickMatch(intents.Setup()))
        for tick in range(5):
            machine.step(tick / 4)
            _can_be_shown(machine.view(), AppView)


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
        *(raft.Appended(term + 1, last, last), raft.Refused(term + 1, last, 0)),
        *(raft.AskVote(term + 2, last + 1, term + 1), raft.Vote(term + 1, True)),
        *(raft.TakeOver(term + 1), wire.Propose(event), wire.Chat(b"", "Ben", "Hi", None, 0)),
        wire.Ping(True, True, 1, log.hashes[1], KEYS[0], "", ("Eve",), ((KEYS[2].hex(), 30),)),
        wire.Ending(len(log), tuple(finished().events[len(log) :][:3]), True),
    ]
    pairs = (0, 1), (0, 3), (1, 0)
    return [pack([me, [sender, frame]]) for me, sender in pairs for frame in frames]


def check_frames(data):
    """A machine at a table gets these. Only `BadFrame` may be raised, and only by the parser."""
    with suppress(BadFrame):
        unpack(data, wire.Frame)
    try:
        me, *sent = unpack(data, list)
        me, sent = unpack(pack([me, sent[:8]]), tuple[int, list[tuple[int, wire.Frame]]])
    except (ValueError, TypeError):
        return
    log, me = _started(), me % 2
    peers = [key for key in KEYS if key != KEYS[me]]
    with closing(Store.in_memory()) as store:
        store.add_table(log.state.id, Saved.founding(KEYS[0], log.events))
        people = People(KEYS[me], {OWN: "Ani"})
        visit = Visit(_world(me, store, {}), people, Ticket(log.state.id), lambda _: None, 0.0)
        for peer in peers:
            visit.peer_joined(0.0, peer)
        visit.step(0.0)
        for tick, (sender, frame) in enumerate(sent, 1):
            if (peer := KEYS[sender % len(KEYS)]) in peers:
                visit.receive(tick / 4, peer, frame)
            visit.step(tick / 4)
            visit.step(tick / 4 + 0.2)
            _can_be_shown(visit.view(visit.state, OWN), TableView)
