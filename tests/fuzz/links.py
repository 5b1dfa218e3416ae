"""Junk beneath the game: announcements, the bytes of a link, and a stranger's messages."""

import asyncio
import ssl
from contextlib import suppress

import msgspec

from lanhearts.net import Address, BadFrame, limits, messages, pack, unpack
from lanhearts.net.address import ipv4
from lanhearts.net.discovery.announcement import Announcement, read_beacon, read_txt
from lanhearts.net.identity import Identity
from lanhearts.net.links.channel import HEADER, MESSAGE, ROOM_FRAME, Channel
from lanhearts.net.links.link import Link
from lanhearts.net.room.password import Exchange
from lanhearts.net.room.room import Room
from lanhearts.net.versions import Versions
from tests.fuzz.specimens import KEYS, Silence, read_script

SIGHTING = Announcement(Versions(2, 3), bytes(8), KEYS[0], 24747, ("192.168.77.10", "10.8.0.2"))
IDENTITY = Identity(bytes(32))
LISTENING = IDENTITY.listening()
NONCE = bytes(16)  # stands for the one that the room has drawn
AnyMessage = messages.Message | messages.Proof | messages.Verdict | messages.Run | messages.Ruling


def beacon_samples():
    return [SIGHTING.beacon(answer=False), SIGHTING.beacon(answer=True) + b"from a later version"]


def check_beacon(data):
    if read := read_beacon(data, "192.168.77.11"):
        announcement, answer = read
        assert announcement.hosts == ("192.168.77.11",)
        assert read_beacon(announcement.beacon(answer=answer), "192.168.77.11") == read


def txt_samples():
    entries = (f"{name}={value}".encode() for name, value in SIGHTING.txt().items())
    return [b"".join(bytes([len(entry)]) + entry for entry in entries)]


def check_txt(data):
    if announcement := read_txt(data):
        assert all(map(ipv4, announcement.hosts))
        assert read_beacon(announcement.beacon(answer=False), "")[0].key == announcement.key


def address_samples():
    return [b"192.168.77.10", b"192.168.77.10:24747", b" kitchen.local:4000 "]


def check_address(data):
    if address := Address.parse(data.decode("utf-8", "surrogateescape")):
        assert Address.parse(str(address)) == address


def stream_samples():
    frames = (MESSAGE, b""), (MESSAGE, b"beat"), (ROOM_FRAME, bytes(300)), (MESSAGE, bytes(9000))
    return [b"".join(HEADER.pack(len(body), kind) + body for kind, body in frames), bytes(500)]


def check_stream(data):
    """Inside TLS and cut anywhere, it gives whole frames, in order, or ends the connection."""

    async def receive():
        channel, delivered = Channel(LISTENING, dialled=False), []
        incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        sender = IDENTITY.dialling.wrap_bio(incoming, outgoing)
        about = {"socket": Silence()}.get
        wire = Silence(write=incoming.write, get_write_buffer_size=int, get_extra_info=about)
        channel.connection_made(wire)
        for _ in range(2):
            with suppress(ssl.SSLWantReadError):
                sender.do_handshake()
            channel.data_received(outgoing.read())
        channel.trusted = len(data) % 2 == 0
        channel.deliver_to(lambda *frame: delivered.append(frame), lambda: None)
        size = 1 + len(data) // 7
        for start in range(0, len(data), size):
            sender.write(data[start : start + size])
            channel.data_received(outgoing.read())
        for _ in range(len(data) // (HEADER.size * limits.FRAMES_PER_TURN) * 3 + 3):
            await asyncio.sleep(0)
        return channel, delivered

    channel, delivered = asyncio.run(receive())
    assert data.startswith(b"".join(HEADER.pack(len(b), kind) + b for kind, b in delivered))
    assert all(kind == MESSAGE or channel.trusted for kind, _ in delivered)
    assert delivered or not data.startswith(HEADER.pack(0, MESSAGE))


def message_samples():
    """Each is [situation, message, ...]."""
    places = (("192.168.77.10", 24747),)
    guess = Exchange("a guess", b"room", (KEYS[1], NONCE), (KEYS[0], NONCE))
    said = [
        *(messages.Offer(NONCE, guess.offer), messages.Admit(NONCE, bytes(32))),
        *(messages.Refuse(NONCE, "too-crowded"), messages.Introduce(((KEYS[2], places),))),
        *(messages.Proof(KEYS[0], bytes(64)), messages.Run(NONCE, 5), messages.Verdict("keep")),
        *(messages.Beat("ping"), messages.Whereabouts(places), messages.Leave()),
        *(messages.Published(b"card"), messages.Note(b"note")),
    ]
    scripts = [
        [situation, messages.Enter(b"room", NONCE, situation > 1), *said[start : start + 3]]
        for situation in range(4)
        for start in (0, 1, 4, 8)
    ]
    return [*map(pack, scripts), b"\x91" * 2000, b"\xdd\xff\xff\xff\xff"]


def check_messages(data):
    """Only `BadFrame` may be raised, and without the password nobody gets into the room."""

    async def receive(situation, script):
        us, them = KEYS[situation % 2], KEYS[1 - situation % 2]
        password, said = "secret" if situation % 4 > 1 else "", []
        link = Link(them, Silence(say=said.append, trusted=False), Address("192.168.77.11", 1))
        room = Room(us, {them: link}, Silence(), Silence(), lambda places: ())
        room.enter(b"room", password)
        for body in script[:8]:
            message = unpack(bytes(body), AnyMessage)
            assert unpack(pack(message), AnyMessage) == message
            if getattr(message, "nonce", None) == NONCE:
                message = msgspec.structs.replace(message, nonce=said[0].nonce)
            if isinstance(message, messages.RoomMessage):
                room.receive(link, message)
            room.tick()
            assert not (password and room.peers)

    with suppress(BadFrame):
        unpack(data, AnyMessage)
    if script := read_script(data):
        try:
            asyncio.run(receive(*script))
        except BadFrame as error:
            assert str(error).isprintable()
