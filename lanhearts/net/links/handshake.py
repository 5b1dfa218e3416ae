"""The first words on a connection: versions, then who is at each end."""

import asyncio
import os
import socket
from collections.abc import Callable
from typing import NamedTuple

from lanhearts.net import clock, versions
from lanhearts.net.address import Address, ipv4
from lanhearts.net.framing import BadFrame, unpack
from lanhearts.net.identity import Identity, key_in
from lanhearts.net.links.channel import MESSAGE, Channel
from lanhearts.net.links.link import Link
from lanhearts.net.messages import GREETING, MAGIC, Proof, Run
from lanhearts.net.pacing import patience
from lanhearts.net.versions import Versions

# All the ways in which another machine can make a handshake fail. Time-outs are OSErrors.
FAILURES = (OSError, BadFrame)


class UnknownName(OSError):
    pass


class OtherVersion(BadFrame):
    def __init__(self, theirs: Versions, port: int) -> None:
        super().__init__(f"wire versions {theirs.lowest} to {theirs.highest}")
        self.theirs, self.port = theirs, port


class Greeting(NamedTuple):
    version: int  # the highest that both speak
    port: int  # where the peer listens
    nonce: bytes


async def connect(channel: Channel, address: Address, source: str | None, wait_s: float) -> bytes:
    """Dial, and return the key of whoever answers."""
    loop = asyncio.get_running_loop()
    host = address.host
    if ipv4(host) is None:
        try:
            found = await loop.getaddrinfo(host, None, family=socket.AF_INET)
        except (ValueError, OSError):
            raise UnknownName(host) from None
        host = str(found[0][4][0])
    async with patience(wait_s):
        await loop.create_connection(
            lambda: channel,
            host,
            address.port,
            family=socket.AF_INET,
            local_addr=(source, 0) if source else None,
        )
    await channel.secured()
    return key_in(channel.certificate)


async def greet(channel: Channel, port: int, nonce: bytes = bytes(16)) -> Greeting:
    """Agree on a version."""
    ours = versions.SPOKEN
    await channel.secured()
    channel.write(MESSAGE, GREETING.pack(MAGIC, ours.highest, port, nonce) + ours.tail())
    greeting = await channel.receive()
    if len(greeting) < GREETING.size or not greeting.startswith(MAGIC):
        raise BadFrame("not a greeting")
    _magic, highest, their_port, their_nonce = GREETING.unpack_from(greeting)
    theirs = Versions.read(highest, greeting[GREETING.size :])
    if (version := ours.shared_with(theirs)) is None:
        raise OtherVersion(theirs, their_port)
    return Greeting(version, their_port, their_nonce)


async def introduce_ourselves(
    channel: Channel, identity: Identity, port: int, run: Callable[[], Run], called_port: int
) -> Link:
    greeting = await greet(channel, port)
    channel.say(Proof(identity.key, identity.prove(greeting.nonce, channel.certificate)))
    channel.say(run())
    return await _link(key_in(channel.certificate), channel, called_port, greeting.version)


async def identify_caller(
    channel: Channel, identity: Identity, port: int, run: Callable[[], Run]
) -> Link:
    nonce = os.urandom(16)
    greeting = await greet(channel, port, nonce)
    channel.say(run())
    proof = unpack(await channel.receive(), Proof)
    identity.check(proof.key, proof.signature, nonce)
    return await _link(proof.key, channel, greeting.port, greeting.version)


async def _link(key: bytes, channel: Channel, port: int, version: int) -> Link:
    run = unpack(await channel.receive(), Run)
    started_at = clock.now_s() - run.age_ms / 1000
    return Link(key, channel, Address(channel.host, port), version, run.id, started_at)
