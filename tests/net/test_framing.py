import random
import subprocess
import sys
import tracemalloc

import pytest
from msgspec import Struct

from lanhearts.net import Address, BadFrame, limits, pack, unpack
from lanhearts.net.discovery.announcement import Announcement, read_beacon, read_txt
from lanhearts.net.messages import Introduce, Message
from lanhearts.net.versions import Versions


class Sample(Struct, frozen=True):
    name: str
    key: bytes
    scores: dict[int, tuple[int, ...]]


SIGHTING = Announcement(Versions(2, 3), bytes(8), bytes(range(32)), 24747, ("192.168.1.5",))
TXT = b"".join(bytes([len(e := f"{k}={v}".encode())]) + e for k, v in SIGHTING.txt().items())


def mutations(data, count=3000):
    rng = random.Random(1)
    for _ in range(count):
        changed = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(changed))
            changed[at : at + rng.randint(0, 2)] = rng.randbytes(rng.randint(0, 2))
        yield bytes(changed)


def test_a_struct_comes_back_as_it_was_packed():
    sample = Sample("Անի", b"\x00\xff", {1: (26, -10)})
    assert unpack(pack(sample), Sample) == sample


def test_text_does_not_pass_for_bytes():
    with pytest.raises(BadFrame):
        unpack(pack("AAAA"), bytes)


@pytest.mark.parametrize(
    "junk",
    [
        pytest.param(b"", id="nothing"),
        pytest.param(b"\xc1", id="unused code"),
        pytest.param(b"\x01\x02", id="trailing bytes"),
        pytest.param(b"\xdd\xff\xff\xff\xff", id="huge array"),
        pytest.param(b"\xc6\xff\xff\xff\xff", id="huge bytes"),
        pytest.param(b"\x91" * 100_000 + b"\x00", id="deep nesting"),
        pytest.param(b"\xa2\xff\xfe", id="bad utf-8"),
        pytest.param(b"\x81\x90\x00", id="list as key"),
        pytest.param(b"\xd6\xff\x00\x00\x00\x00", id="timestamp"),
        pytest.param(b"\xc7\x00\x05", id="empty extension"),
        pytest.param(pack([0] * (limits.ARRAY_ITEMS + 1)), id="long array"),
    ],
)
def test_junk_is_a_bad_frame(junk):
    with pytest.raises(BadFrame):
        unpack(junk, object)


def test_nested_false_lengths_reserve_no_memory():
    tracemalloc.start()
    with pytest.raises(BadFrame):
        unpack(b"\xdc\xff\xff" * 500, object)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_an_error_does_not_repeat_escape_codes():
    class Strict(Struct, forbid_unknown_fields=True):
        pass

    with pytest.raises(BadFrame) as refusal:
        unpack(pack({"\x1b[2J": 1}), Strict)
    assert str(refusal.value).isprintable()


def test_a_damaged_message_is_read_or_refused_and_nothing_else():
    outcomes = set()
    for data in mutations(pack(Introduce(((bytes(32), (("10.0.0.1", 24747),)),)))):
        try:
            outcomes.add(type(unpack(data, Message)))
        except BadFrame:
            outcomes.add(BadFrame)
    assert outcomes >= {Introduce, BadFrame}


def test_a_sighting_survives_both_encodings():
    assert read_txt(TXT) == SIGHTING
    assert read_beacon(SIGHTING.beacon(answer=True), "192.168.1.5") == (SIGHTING, True)


def test_a_damaged_announcement_is_ignored_or_well_formed():
    beacons = [read_beacon(data, "10.0.0.1") for data in mutations(SIGHTING.beacon(answer=False))]
    for announcement in [*map(read_txt, mutations(TXT)), *(read[0] for read in beacons if read)]:
        if announcement:
            assert len(announcement.key) == 32
            assert all(Address.parse(host) for host in announcement.hosts)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("192.168.1.5:4000", Address("192.168.1.5", 4000)),
        (" 192.168.1.5\n", Address("192.168.1.5", limits.PORT)),
        ("attic.local:4000", Address("attic.local", 4000)),
        *((text, None) for text in ["", "kitchen", "Friday: 8", "19:30", "1.2.3:80", "a..b:80"]),
        *((text, None) for text in ["1.2.3.4:0", "1.2.3.4:65536", "1.2.3.999:80", "1.2.3.4:٨٠"]),
    ],
)
def test_an_address_is_told_from_a_table_name(text, address):
    assert Address.parse(text) == address


def test_importing_the_package_loads_neither_zeroconf_nor_spake2():
    check = (
        "import sys; from lanhearts.net import Lan; print({'zeroconf', 'spake2'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
