"""A Mac app cannot be started here, so its layout and its signatures are read."""

import hashlib
import plistlib
import struct
import zipfile

import pytest

from lanhearts import __version__

CPUS = {"arm64": 0x0100000C, "x64": 0x01000007}
THIN, FAT = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
CODE_SIGNATURE, CODE_DIRECTORY = 0x1D, 0xFADE0C02


@pytest.fixture(params=CPUS)
def machine(request):
    return request.param


@pytest.fixture
def app(built, machine):
    with zipfile.ZipFile(built(f"macos-{machine}.zip")) as archive:
        yield archive, f"lanhearts-{__version__}-macos-{machine}/Hearts.app/Contents/"


def code_for(cpu, binary):
    if binary.startswith(FAT):
        (count,) = struct.unpack_from(">I", binary, 4)
        slices = (struct.unpack_from(">4I", binary, 8 + 20 * n) for n in range(count))
        binary = next(binary[at : at + size] for kind, _, at, size in slices if kind == cpu)
    assert struct.unpack_from("<I", binary, 4) == (cpu,)
    return binary


def signature_holds(code):
    """Whether each page has the hash that was signed, as the kernel checks. None if unsigned."""
    at, signature = 32, None
    for _ in range(struct.unpack_from("<I", code, 16)[0]):
        command, size, offset = struct.unpack_from("<3I", code, at)
        signature, at = (offset if command == CODE_SIGNATURE else signature), at + size
    if signature is None:
        return None
    directory = code[signature + struct.unpack_from(">I", code, signature + 16)[0] :]
    magic, hashes, limit, width, kind, page = struct.unpack_from(">I12xI12xIBBxB", directory)
    assert magic == CODE_DIRECTORY
    pages = (code[at : min(at + (1 << page), limit)] for at in range(0, limit, 1 << page))
    actual = b"".join(
        hashlib.new({1: "sha1", 2: "sha256"}[kind], p).digest()[:width] for p in pages
    )
    return directory[hashes:].startswith(actual)


def test_the_property_list_names_what_is_there_and_asks_for_the_local_network(app):
    archive, contents = app
    about = plistlib.loads(archive.read(f"{contents}Info.plist"))
    assert about["CFBundleShortVersionString"] == __version__
    assert about["NSLocalNetworkUsageDescription"]
    assert about["NSBonjourServices"] == ["_lanhearts._tcp"]
    assert archive.read(f"{contents}Resources/{about['CFBundleIconFile']}").startswith(b"icns")
    for name in (f"MacOS/{about['CFBundleExecutable']}", "Resources/program/bin/python"):
        assert archive.getinfo(contents + name).external_attr >> 16 & 0o777 == 0o755
    for line in archive.read(f"{contents}Resources/program/bin/python._pth").decode().split():
        folder = f"{contents}Resources/program/{line.removeprefix('../')}/"
        assert any(name.startswith(folder) for name in archive.namelist())
    assert b"Open Anyway" in archive.read(contents.replace("Hearts.app/Contents/", "README.txt"))


def test_every_binary_is_for_this_mac_and_no_signed_one_was_changed(app, machine):
    archive, _ = app
    files = ((name, archive.read(name)) for name in archive.namelist() if ".pyc" not in name)
    binaries = {n: code_for(CPUS[machine], data) for n, data in files if data[:4] in (THIN, FAT)}
    verdicts = {name: signature_holds(code) for name, code in binaries.items()}
    allowed = (True,) if machine == "arm64" else (True, None)  # Intel Macs run unsigned code
    assert len(verdicts) > 100
    assert [name for name, verdict in verdicts.items() if verdict not in allowed] == []
    signed = next(code for name, code in binaries.items() if verdicts[name])
    assert signature_holds(signed[:9000] + bytes([signed[9000] ^ 1]) + signed[9001:]) is False
