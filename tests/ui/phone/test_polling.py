"""Plain requests are held to the checks and limits of the WebSocket."""

import asyncio
import json

import pytest

from lanhearts.ui.phone import limits, page
from lanhearts.ui.phone.wire import Goodbye
from lanhearts.views import intents
from tests.ui.phone.wire import ANI, ARAM, until, visiting
from tests.ui.sample_views import SampleDeal


async def post(visitor, path, body="", origin=None):
    body = json.dumps(body) if isinstance(body, dict) else body
    headers = {"Origin": origin or visitor.origin}
    async with visitor.http.post(f"{visitor.origin}/{path}", data=body, headers=headers) as answer:
        return await answer.json() if answer.status == 200 else answer.status


async def hello(visitor, origin=None, **fields):
    usual = {"intent": "Hello", "version": 1, "token": ANI, "name": "Ani", "key": visitor.key}
    return await post(visitor, "poll", usual | fields, origin)


async def come_in(visitor):
    return f"poll/{(await hello(visitor))['channel']}"


async def test_a_guest_is_sent_their_own_view_acts_and_leaves():
    async with visiting() as (host, visitor):
        host.views = {ANI: SampleDeal(you=0).after(0), ARAM: SampleDeal(you=1).after(0)}
        first = await hello(visitor, token=ARAM)
        assert first["updates"][0]["table"]["you"] == 1
        await post(visitor, f"poll/{first['channel']}/say", {"intent": "Start"})
        await post(visitor, f"poll/{first['channel']}/end")
        await until(lambda: host.phones.guests == 0)
        assert await post(visitor, f"poll/{first['channel']}/next") == 410
    assert host.sent == [(ARAM, intents.Start())]


@pytest.mark.parametrize(
    ("fields", "goodbye"),
    [
        ({"key": "guess"}, Goodbye.NO_KEY),
        ({"version": 2}, Goodbye.OTHER_VERSION),
        ({"intent": "Start"}, Goodbye.MALFORMED),
    ],
)
async def test_a_bad_hello_learns_nothing(fields, goodbye):
    async with visiting(SampleDeal().after(0)) as (host, visitor):
        answer = await hello(visitor, **fields)
    assert (answer["updates"], answer["goodbye"], host.presence) == ([], goodbye, [])


async def test_another_site_an_unknown_channel_and_a_large_message_are_refused():
    async with visiting() as (host, visitor):
        channel, start = await come_in(visitor), {"intent": "Start"}
        assert await hello(visitor, origin="http://cards.example") == 403
        assert await post(visitor, f"{channel}/say", start, "http://cards.example") == 403
        assert await post(visitor, "poll/unknown/say", start) == 410
        assert await post(visitor, f"{channel}/say", "x" * 2 * limits.MESSAGE_BYTES) == 413
    assert host.sent == []


@pytest.mark.parametrize(
    ("body", "goodbye"), [({"intent": "AskHint"}, Goodbye.TOO_FAST), (b"\xff", Goodbye.MALFORMED)]
)
async def test_a_flood_or_junk_ends_the_channel(monkeypatch, body, goodbye):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(burst=3, per_s=0))
    monkeypatch.setattr(limits, "CLOSING_S", 60)
    async with visiting() as (host, visitor):
        channel = await come_in(visitor)
        for _ in range(6):
            await post(visitor, f"{channel}/say", body)
        assert (await post(visitor, f"{channel}/next"))["goodbye"] == goodbye
    assert len(host.sent) <= 3


async def test_a_page_that_stops_asking_counts_as_gone(monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_S", 0.05)
    async with visiting() as (host, visitor):
        await hello(visitor)
        await until(lambda: len(host.presence) == 2)


async def test_a_slow_page_holds_only_a_few_updates_and_then_gets_the_newest():
    sample = SampleDeal()
    async with visiting(sample.after(0)) as (host, visitor):
        channel = await come_in(visitor)
        for plays in range(1, 41):
            host.show(sample.after(plays))
            await asyncio.sleep(0.001)
        assert len((await post(visitor, f"{channel}/next"))["updates"]) < limits.UNREAD_UPDATES
        newest = (await post(visitor, f"{channel}/next"))["updates"][-1]
    assert len(newest["table"]["deal"]["tricks"]) == 10


async def test_one_request_waits_at_a_time_and_it_hears_the_laptop_stop(monkeypatch):
    monkeypatch.setattr(page, "BEAT_S", 60)
    async with visiting() as (_, visitor):
        channel = await come_in(visitor)
        asking = [asyncio.create_task(post(visitor, f"{channel}/next")) for _ in range(2)]
        (refused,), (waiting,) = await asyncio.wait(asking, return_when=asyncio.FIRST_COMPLETED)
        assert refused.result() == 409
    assert (await waiting)["goodbye"] == Goodbye.STOPPING
