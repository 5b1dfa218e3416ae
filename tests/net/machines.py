"""Machines on loopback that write down all that their Lan tells them."""

import asyncio
import functools
import os
import sys
import time
from contextvars import ContextVar

import pytest

from lanhearts import eventloop
from lanhearts.net import Lan

ROOM = b"kitchen"
PATIENCE_S = 30
from_many_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="has only 127.0.0.1")
by_broadcast = pytest.mark.skipif(sys.platform != "linux", reason="needs broadcasts on loopback")
_running = ContextVar("machines")


class Machine:
    def __init__(self):
        self.events = []
        self.peers = set()
        self.frames = []
        self.notes = []
        self.refusals = []

    @property
    def key(self):
        return self.lan.key

    @property
    def address(self):
        return self.lan.addresses[0]

    def reasons(self):
        return [reason for _where, reason, _peer in self.refusals]

    def neighbours_changed(self):
        self.events.append("changed")

    def note(self, peer, data):
        self.notes.append((peer, data))

    def peer_joined(self, peer):
        assert peer not in self.peers
        self.peers.add(peer)
        self.events.append("joined")

    def peer_left(self, peer):
        self.peers.remove(peer)
        self.events.append("left")

    def frame(self, peer, data):
        assert peer in self.peers
        self.frames.append((peer, data))

    def refused(self, where, reason, peer):
        self.refusals.append((where, reason, peer))

    def enter(self, password="", room=ROOM):
        self.peers.clear()
        self.lan.enter(room, password)


async def start(*, via=None, password=None, secret=None, interface="127.0.0.1", advert=b"card"):
    """Start a machine that dials `via` and, given a password (even ""), enters the room."""
    machine = Machine()
    machine.secret = secret or os.urandom(32)
    machine.lan = await Lan.start(machine.secret, interface, machine)
    _running.get().append(machine)
    machine.lan.publish(advert)
    if via:
        machine.lan.seek([via.address], via.key)
    if password is not None:
        machine.enter(password)
    return machine


async def seated_pair(password=""):
    host = await start(password=password)
    guest = await start(via=host, password=password)
    await until(lambda: host.peers and guest.peers)
    return host, guest


async def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(0.005)


async def passes(sender, receiver):
    """Send a frame and wait for it, and so for all that was sent before it."""
    data = os.urandom(8)
    sender.lan.send(receiver.key, data)
    await until(lambda: (sender.key, data) in receiver.frames)
    return True


def on_a_loop(test):
    """Run an async test, close its machines, and fail on any error that the loop only logged."""

    async def guarded(*args, **kwargs):
        errors, machines = [], []
        _running.set(machines)
        asyncio.get_running_loop().set_exception_handler(lambda _loop, e: errors.append(e))
        try:
            await test(*args, **kwargs)
        finally:
            await asyncio.gather(*(machine.lan.close() for machine in machines))
        assert not errors

    @functools.wraps(test)
    def run(*args, **kwargs):
        eventloop.run(guarded(*args, **kwargs))

    return run
