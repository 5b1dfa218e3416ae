"""Fuzzes the parsers that face the network: frames, messages, beacons, TXT records, addresses.

Needs atheris: python scripts/fuzz/net.py -max_total_time=60
"""

import asyncio
import ssl
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["lanhearts"]):
    from lanhearts.net import Address, BadFrame, unpack
    from lanhearts.net.channel import Channel
    from lanhearts.net.messages import MAGIC, Message, Proof, Verdict
    from lanhearts.net.sighting import read_beacon, read_txt

GOOD_TXT = b"\x03v=1\x04r=00\x06p=4000\x0aa=10.0.0.1\x42k=" + b"0" * 64


async def unconnected_channel() -> Channel:
    return Channel(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), dialled=True)


CHANNEL = asyncio.run(unconnected_channel())


def parse(data: bytes) -> None:
    for kind in (Message, Proof, Verdict, object):
        with suppress(BadFrame):
            unpack(data, kind)
    CHANNEL._plain[:], CHANNEL.trusted = data, len(data) % 2 == 0
    with suppress(BadFrame):
        while CHANNEL._next_frame():
            pass
    read_beacon(MAGIC + data, "10.0.0.1")
    read_txt(data)
    read_txt(GOOD_TXT + data)
    Address.parse(data.decode("utf-8", "surrogateescape"))


if __name__ == "__main__":
    atheris.Setup(sys.argv, parse)
    atheris.Fuzz()
