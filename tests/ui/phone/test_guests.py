import asyncio

import pytest

from lanhearts.rules import Card, Rules
from lanhearts.ui.phone import limits, page
from lanhearts.ui.phone.wire import Goodbye
from lanhearts.views import Notice, intents
from tests.ui.phone.wire import ANI, ARAM, PATIENCE_S, until, visiting
from tests.ui.sample_views import SampleDeal, finished_match


async def test_each_guest_is_sent_their_own_view_and_acts_under_their_own_token():
    async with visiting() as (host, visitor):
        host.views = {ANI: SampleDeal(you=0).after(0), ARAM: SampleDeal(you=1).after(0)}
        ani, aram = await visitor.come_in(ANI), await visitor.come_in(ARAM)
        await aram.send("PlayCard", card="QS")
        await until(lambda: host.sent)
    assert [bool(hand) for hand in ani.parts["table"]["deal"]["hands"]] == [1, 0, 0, 0]
    assert [bool(hand) for hand in aram.parts["table"]["deal"]["hands"]] == [0, 1, 0, 0]
    assert host.sent == [(ARAM, intents.PlayCard(Card.SQ))]


async def test_a_second_hello_cannot_switch_to_another_token():
    async with visiting() as (host, visitor):
        ani = await visitor.come_in(ANI)
        await ani.send("Hello", version=1, token=ARAM, name="Aram", key=visitor.key)
        await ani.send("Start")
        await until(lambda: host.sent)
    assert {entry[0] for entry in host.sent + host.presence} == {ANI}


@pytest.mark.parametrize(
    ("hello", "goodbye"),
    [
        ({"key": "guess"}, Goodbye.NO_KEY),
        ({"key": "բանալի"}, Goodbye.NO_KEY),
        ({"key": ""}, Goodbye.NO_KEY),
        ({"version": 2}, Goodbye.OTHER_VERSION),
        ({"token": "1"}, Goodbye.MALFORMED),
        ({"name": "\x1b\u202e "}, Goodbye.MALFORMED),
    ],
)
async def test_a_bad_hello_learns_nothing_and_never_reaches_the_node(hello, goodbye):
    async with visiting(SampleDeal().after(0)) as (host, visitor):
        frame = await (await visitor.hello(**hello)).socket.receive()
    assert frame.data == goodbye
    assert host.presence == []


async def test_the_token_of_a_seat_needs_no_key():
    async with visiting() as (host, visitor):
        host.seated = {ANI}
        assert (await visitor.come_in(ANI, key="")).parts["key"] == visitor.key


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 2000,
        '{"intent": "PlayCard", "card": "ZZ"}',
        '{"intent": "PlayCard", "card": "QS", "seat": 2}',
        '{"intent": "ServePhones", "on": false}',
        '{"intent": "Join", "table": "Kitchen"}',
        '{"intent": "Say", "text": "\\ud800"}',
    ],
)
async def test_what_is_not_a_guests_intent_ends_the_socket(text):
    async with visiting() as (host, visitor):
        ani = await visitor.come_in()
        await ani.socket.send_str(text)
        assert await ani.goodbye() == Goodbye.MALFORMED
    assert host.sent == []


async def test_a_message_that_is_too_large_ends_the_socket():
    async with visiting() as (host, visitor):
        ani = await visitor.come_in()
        await ani.send("Say", text="x" * limits.MESSAGE_BYTES)
        assert await ani.goodbye() == 1009
    assert host.sent == []


@pytest.mark.parametrize("intent", ["AskHint", "Seen"])
async def test_a_flood_is_cut_off(monkeypatch, intent):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(burst=5, per_s=0))
    async with visiting() as (host, visitor):
        ani = await visitor.come_in()
        for _ in range(20):
            await ani.send(intent)
        assert await ani.goodbye() == Goodbye.TOO_FAST
    assert len(host.sent) <= 5


async def test_reading_a_fast_deal_is_no_flood(monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(burst=1, per_s=0))
    async with visiting() as (host, visitor):
        ani = await visitor.come_in()
        for view in SampleDeal().views():
            host.show(view)
            await ani.update()
        await ani.until(lambda parts: parts["table"]["phase"] == "between")
        assert host.phones.guests == 1


async def test_a_guest_is_present_from_the_first_page_to_the_last():
    async with visiting() as (host, visitor):
        first = await visitor.come_in(name=" Ani\x1b\n")
        second = await visitor.come_in()
        await first.socket.close()
        await second.send("Start")
        await until(lambda: host.sent)
        assert (host.presence, host.phones.guests) == ([(ANI, "Ani", True)], 1)
        await second.socket.close()
        await until(lambda: host.phones.guests == 0)
        assert host.presence[1:] == [(ANI, "Ani", False)]


async def test_one_page_too_many_replaces_the_oldest():
    async with visiting() as (host, visitor):
        pages = [await visitor.come_in() for _ in range(limits.PAGES_PER_GUEST + 1)]
        assert await pages[0].goodbye() == Goodbye.REPLACED
        assert host.presence == [(ANI, "Ani", True)]


async def test_a_crowd_keeps_out_spectators_but_never_a_player(monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", 1)
    async with visiting() as (host, visitor):
        first = await visitor.come_in(ANI)
        assert await (await visitor.hello(ARAM)).goodbye() == Goodbye.CROWDED
        host.seated = {ARAM}
        assert (await visitor.come_in(ARAM)).parts == first.parts


async def test_a_page_that_falls_silent_counts_as_gone(monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_S", 0.05)
    async with visiting() as (host, visitor):
        assert await (await visitor.hello()).goodbye() == Goodbye.SILENT
        assert host.presence[-1] == (ANI, "Ani", False)


async def test_a_quiet_table_still_beats(monkeypatch):
    monkeypatch.setattr(page, "BEAT_S", 0.01)
    async with visiting() as (_, visitor):
        assert await (await visitor.come_in()).update() == {}


async def test_a_slow_phone_skips_to_the_newest_view_and_holds_up_nobody():
    sample = SampleDeal()
    async with visiting(sample.after(0)) as (host, visitor):
        slow, quick = await visitor.come_in(ANI), await visitor.come_in(ARAM)
        for plays in range(1, 41):
            host.show(sample.after(plays))
            await quick.update()
        backlog = 0
        while len(slow.parts["table"]["deal"]["tricks"]) < 10:
            backlog += bool(await slow.update())
    assert backlog <= limits.UNREAD_UPDATES + 1


async def test_the_end_of_the_match_reaches_even_a_slow_phone_before_the_laptop_leaves():
    sample = SampleDeal(Rules(deals=1))
    async with visiting(sample.after(0)) as (host, visitor):
        slow, quick = await visitor.come_in(ANI), await visitor.come_in(ARAM)
        for view in (*sample.views(), None):
            host.show(view)
            await quick.update()
        await slow.until(lambda parts: parts["table"]["phase"] == "over")


@pytest.mark.parametrize("then", ["reads", "goes", "sleeps"])
async def test_stopping_waits_for_a_page_that_has_not_read_the_end(monkeypatch, then):
    monkeypatch.setattr(limits, "CLOSING_S", 0.01)
    monkeypatch.setattr(limits, "ENDING_S", 0.5 if then == "sleeps" else 10 * PATIENCE_S)
    monkeypatch.setattr(limits, "SILENCE_S", 10 * PATIENCE_S)

    async def catch_up(ani):
        await asyncio.sleep(0.1)
        assert host.presence == [(ANI, "Ani", True)]
        if then == "reads":
            await ani.send("Seen")
        elif then == "goes":
            await ani.socket.close()

    async with asyncio.timeout(PATIENCE_S), visiting(SampleDeal().after(0)) as (host, visitor):
        ani = await visitor.come_in()
        host.show(finished_match())
        while "table" not in await ani.update(seen=False):
            await ani.send("Seen")
        late = asyncio.create_task(catch_up(ani))
    assert late.done() and not late.exception()


async def test_a_refusal_comes_back_in_the_guests_language():
    async with visiting(SampleDeal().after(0)) as (host, visitor):
        host.refusal = Notice("not-in-hand")
        ani = await visitor.come_in(language="hy")
        await ani.send("PlayCard", card="QS")
        parts = await ani.until(lambda parts: "refusal" in parts)
    assert parts["refusal"].startswith("Այդ թուղթը")
    assert [(each["intent"], each["card"]) for each in parts["refused"]] == [("PlayCard", "QS")]


async def test_a_fault_over_one_guest_drops_only_that_page(caplog):
    async with visiting() as (host, visitor):
        ani = await visitor.come_in(ANI)
        host.views[ARAM] = "not a view"
        await (await visitor.hello(ARAM)).goodbye()
        host.show(SampleDeal().after(0))
        await ani.until(lambda parts: parts["table"])
        assert (ARAM, "Ani", False) in host.presence
    assert "page was dropped" in caplog.text


async def test_stopping_says_goodbye_and_leaves_no_task_behind():
    async with visiting() as (host, visitor):
        goodbye = asyncio.create_task((await visitor.come_in()).goodbye())
    assert await goodbye == Goodbye.STOPPING
    assert host.presence[-1] == (ANI, "Ani", False)
    assert asyncio.all_tasks() == {asyncio.current_task()}
