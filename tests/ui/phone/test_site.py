import asyncio
import re
import time

import pytest
from aiohttp import WSServerHandshakeError

from lanhearts.paths import ASSETS
from lanhearts.rules import Card
from lanhearts.ui.phone import download, limits
from lanhearts.ui.phone.auth import Auth
from lanhearts.ui.phone.files import load_files
from lanhearts.ui.phone.keyring import Keys
from lanhearts.ui.phone.labels import labels
from tests.ui.phone.laptop import LOOPBACK
from tests.ui.phone.wire import until, visiting

KEYS = Keys(key="k" * 22, code="123456")
SCRIPTS = "".join(path.read_text("utf-8") for path in (ASSETS / "phone").glob("*.js"))


@pytest.mark.parametrize("path", ["/", "/main.js", "/cards/QS.svg", "/nothing"])
async def test_every_answer_carries_the_strict_policy(path):
    async with visiting() as (_, visitor):
        headers = (await visitor.get(path)).headers
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"


async def test_a_file_that_the_browser_has_is_not_sent_again():
    async with visiting() as (_, visitor):
        first = await visitor.get("/cards/KS.svg")
        second = await visitor.get("/cards/KS.svg", **{"If-None-Match": first.headers["ETag"]})
    assert first.headers["Content-Encoding"] == "gzip"
    assert (second.status, second.body) == (304, b"")


@pytest.mark.parametrize("path", ["/..%2f..%2fpyproject.toml", "/cards/LICENSE", "/cards/"])
async def test_only_the_pages_own_files_are_served(path):
    async with visiting() as (_, visitor):
        assert (await visitor.get(path)).status == 404


@pytest.mark.parametrize("host", ["cards.example:{port}", "127.0.0.1", "192.0.2.1:{port}"])
async def test_a_request_for_another_host_is_refused(host):
    async with visiting() as (_, visitor):
        assert (await visitor.get(Host=host.format(port=visitor.port))).status == 421


@pytest.mark.parametrize("origin", ["http://cards.example", "http://127.0.0.1:1", "null", None])
async def test_only_the_page_itself_may_open_a_socket(origin):
    async with visiting() as (_, visitor):
        with pytest.raises(WSServerHandshakeError) as refused:
            await visitor.dial(origin=origin)
    assert refused.value.status == 403


async def test_another_site_cannot_try_codes():
    async with visiting() as (host, visitor):
        status, text = await visitor.try_code(host.phones.code, origin="http://cards.example")
    assert status == 403 and visitor.key not in text


async def test_the_code_buys_the_key_until_the_tries_run_out():
    async with visiting() as (host, visitor):
        assert await visitor.try_code(host.phones.code) == (200, visitor.key)
        wrong = [(await visitor.try_code(b"\xff\x00"))[0] for _ in range(4)]
        assert wrong == [403] * 4
        assert (await visitor.try_code(host.phones.code))[0] == 429


def test_tries_come_back_with_time():
    auth = Auth(KEYS)
    assert [auth.try_code("0", "a", 100) for _ in range(6)] == ["wrong"] * 5 + ["too-many"]
    assert auth.try_code("123456", "a", 161) == "right"


def test_one_stubborn_address_does_not_lock_the_others_out():
    auth = Auth(KEYS)
    for second in range(3600):
        auth.try_code("0", "stubborn", second)
    assert auth.try_code("123456", "guest", 3600) == "right"


def test_changing_address_does_not_buy_more_tries():
    auth = Auth(KEYS)
    answers = [auth.try_code("0", str(address), 100) for address in range(2000)]
    assert answers.count("wrong") == limits.ALL_CODE_TRIES.burst


async def test_a_large_body_is_refused():
    async with visiting() as (_, visitor):
        assert (await visitor.try_code("1" * 5000))[0] == 413


async def test_requests_are_rationed(monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate(burst=3, per_s=0))
    async with visiting() as (_, visitor):
        assert [(await visitor.get()).status for _ in range(4)] == [200, 200, 200, 429]


async def test_the_download_needs_the_key():
    async with visiting() as (_, visitor):
        assert (await visitor.get("/game.zip?k=guess")).status == 403
        answer = await visitor.get(f"/game.zip?k={visitor.key}")
    assert answer.body.startswith(b"PK") and ".zip" in answer.headers["Content-Disposition"]


async def test_connections_beyond_the_limit_are_closed_while_the_others_work(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 1)
    async with visiting() as (host, visitor):
        guest = await visitor.come_in()
        reader, writer = await asyncio.open_connection(LOOPBACK, visitor.port)
        assert await reader.read() == b""
        writer.close()
        await guest.send("Start")
        await until(lambda: host.sent)


async def test_a_connection_that_never_finishes_its_request_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "IDLE_CONNECTION_S", 0.05)
    async with visiting() as (_, visitor):
        reader, writer = await asyncio.open_connection(LOOPBACK, visitor.port)
        assert await asyncio.wait_for(reader.read(), 10) == b""
        writer.close()


async def test_junk_is_refused_without_a_word_in_the_log(caplog):
    async with visiting() as (_, visitor):
        reader, writer = await asyncio.open_connection(LOOPBACK, visitor.port)
        writer.write(b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert b" 400 " in await reader.readline()
        writer.close()
        assert (await visitor.get()).status == 200
    assert caplog.text == ""


async def test_the_video_is_served_in_the_parts_that_safari_asks_for():
    async with visiting() as (_, visitor):
        whole = (await visitor.get("/awake.mp4")).body
        part = await visitor.get("/awake.mp4", Range="bytes=0-1")
        for wrong in ("bytes=99999-", "pages=1"):
            assert (await visitor.get("/awake.mp4", Range=wrong)).status == 416
    assert (part.status, part.body) == (206, whole[:2])
    assert part.headers["Content-Range"] == f"bytes 0-1/{len(whole)}"


async def test_a_slow_download_is_not_taken_for_an_idle_connection(monkeypatch):
    def slowly(path, game):
        return "game.zip", (time.sleep(0.2) or b"PK" for _ in range(4))

    monkeypatch.setattr(limits, "IDLE_CONNECTION_S", 0.5)
    monkeypatch.setattr(download, "_open", slowly)
    async with visiting() as (_, visitor):
        assert (await visitor.get(f"/game.zip?k={visitor.key}")).body == b"PK" * 4


def test_every_card_has_a_large_index_and_four_colours_change_only_two_suits():
    files = load_files()
    for card in Card:
        face = files[f"cards/{card}.svg"].body
        assert b'class="index" transform="scale(1.25)"' in face
        recoloured = files.get(f"cards/four-colour/{card}.svg")
        assert bool(recoloured and recoloured.body != face) == (card.suit in "CD")


def test_the_scripts_and_the_labels_agree():
    names = {name for name in labels() if "." not in name}
    assert set(re.findall(r'\bt\("(\w+)"', SCRIPTS)) <= names
    assert names <= set(re.findall(r'"(\w+)"', SCRIPTS))


def test_no_script_turns_a_string_into_markup():
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|eval\(", SCRIPTS)
