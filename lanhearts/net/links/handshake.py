"""The first words on a connection: versions, then who is at each end."""

import asyncio
import os
import socket

from lanhearts.net import messages
from lanhearts.net.address import Address, ipv4
from lanhearts.net.framing import BadFrame, unpack
from lanhearts.net.identity import Identity, key_in
from lanhearts.net.links.channel import MESSAGE, Channel
from lanhearts.net.messages import GREETING, MAGIC, Proof
from lanhearts.net.pacing import patience

# All the ways in which another machine can make a handshake fail. Time-outs are OSErrors.
FAILURES = (OSError, BadFrame)


class UnknownName(OSError):
    pass


class OtherVersion(BadFrame):
    def __init__(self, version: int, port: int) -> None:
        super().__init__(f"protocol version {version}")
        self.port = port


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


async def greet(channel: Channel, port: int, nonce: bytes = bytes(16)) -> tuple[int, bytes]:
    """Compare versions, and return the peer's listening port and nonce."""
    await channel.secured()
    channel.write(MESSAGE, GREETING.pack(MAGIC, messages.WIRE_VERSION, port, nonce))
    greeting = await channel.receive()
    if len(greeting) < GREETING.size or not greeting.startswith(MAGIC):
        raise BadFrame("not a greeting")
    _magic, version, their_port, their_nonce = GREETING.unpack_from(greeting)
    if version != messages.WIRE_VERSION:
        raise OtherVersion(version, their_port)
    return their_port, their_nonce


async def introduce_ourselves(channel: Channel, identity: Identity, port: int) -> None:
    _port, nonce = await greet(channel, port)
    channel.say(Proof(identity.key, identity.prove(nonce, channel.certificate)))


async def identify_caller(channel: Channel, identity: Identity, port: int) -> tuple[bytes, int]:
    """Return the dialler's proven key and its listening port."""
    nonce = os.urandom(16)
    their_port, _nonce = await greet(channel, port, nonce)
    proof = unpack(await channel.receive(), Proof)
    identity.check(proof.key, proof.signature, nonce)
    return proof.key, their_port
