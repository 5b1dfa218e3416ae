import asyncio
import json
import socket
import sys
import threading
from urllib.parse import urlsplit

import pytest
import wakepy
from aiohttp import ClientSession

from lanhearts.ui.phone import PhoneServer, server
from lanhearts.ui.phone.awake import stay_awake
from tests.ui.phone.laptop import LOOPBACK, FakeHost, serving
from tests.ui.phone.wire import Visitor, until, visiting


async def served_once():
    host = FakeHost()
    async with serving(host):
        return host.phones


def secrets_of(phones):
    return urlsplit(phones.url).query, phones.code


async def test_a_restart_keeps_the_address_the_key_and_the_code():
    assert await served_once() == await served_once()


async def test_one_server_can_be_stopped_and_started_again():
    host = FakeHost()
    async with serving(host) as service, ClientSession() as http:
        visitor = Visitor(http, host.phones.url)
        await service.stop()
        with pytest.raises(ConnectionRefusedError):
            await asyncio.open_connection(LOOPBACK, visitor.port)
        await service.start((LOOPBACK,))
        assert (await visitor.come_in()).parts["key"] == visitor.key


async def test_a_second_instance_on_one_home_has_keys_of_its_own_and_keeps_them_too():
    async with visiting() as (first, _):
        second = await served_once()
        assert second.short_url != first.phones.short_url
        assert secrets_of(second) != secrets_of(first.phones)
        assert await served_once() == second
    assert await served_once() == first.phones


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_the_keys_are_private_and_carry_a_version(home):
    await served_once()
    path = home / "phones" / "keys-1.json"
    assert path.stat().st_mode & 0o077 == 0
    assert json.loads(path.read_bytes())["version"] == 1


@pytest.mark.parametrize("damage", [b"", b"\xff", b'{"version": 1, "key": "", "code": ""}'])
async def test_a_damaged_key_file_is_replaced_and_says_so(home, caplog, damage):
    before = await served_once()
    (home / "phones" / "keys-1.json").write_bytes(damage)
    after = await served_once()
    assert secrets_of(after) != secrets_of(before) and "damaged" in caplog.text
    assert await served_once() == after


async def test_a_newer_releases_key_file_is_left_alone(home):
    path = home / "phones" / "keys-1.json"
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 2}')
    assert await served_once() == await served_once()
    assert path.read_text() == '{"version": 2}'


async def test_a_home_that_cannot_be_written_still_serves(home, caplog):
    home.write_text("a file where the folder should be")
    async with visiting() as (_, visitor):
        assert (await visitor.get()).status == 200
    assert "scan the QR code again" in caplog.text


async def test_a_taken_port_costs_the_address_but_not_the_key():
    before = await served_once()
    with socket.create_server((LOOPBACK, urlsplit(before.url).port)):
        after = await served_once()
    assert after.short_url != before.short_url and secrets_of(after) == secrets_of(before)


async def test_an_interface_that_is_not_ours_raises_and_holds_nothing():
    before = await served_once()
    with pytest.raises(OSError):
        await PhoneServer(FakeHost(), "192.0.2.1").start(())
    assert await served_once() == before


async def test_nobody_came_is_raised_after_a_while_and_the_first_visit_clears_it(monkeypatch):
    monkeypatch.setattr(server, "NOBODY_CAME_S", 0.01)
    async with visiting() as (host, visitor):
        await until(lambda: host.phones.nobody_came)
        await visitor.get()
        assert not host.phones.nobody_came


async def test_the_first_address_goes_into_the_urls(monkeypatch):
    monkeypatch.setattr(server, "EVERY_INTERFACE", LOOPBACK)
    host = FakeHost()
    service = PhoneServer(host, None)
    await service.start(("192.0.2.7", "198.51.100.7"))
    assert host.phones.url.startswith("http://192.0.2.7:")
    service.show(("198.51.100.7", "192.0.2.7"))
    await service.stop()
    assert host.phones.url.startswith(f"{host.phones.short_url}/?k=")
    assert host.phones.short_url.startswith("http://198.51.100.7:")


async def test_the_laptop_stays_awake_until_told_otherwise():
    done = threading.Event()
    others = set(map(id, wakepy.global_modes()))
    thread = stay_awake(until=done)
    await until(lambda: set(map(id, wakepy.global_modes())) - others)
    done.set()
    thread.join()
    assert set(map(id, wakepy.global_modes())) <= others


@pytest.mark.filterwarnings("error")
def test_a_system_that_cannot_stay_awake_is_no_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "wakepy", None)
    thread = stay_awake(until=threading.Event())
    thread.join(60)
    assert not thread.is_alive()
