"""What a guest can ask of the phone server itself: rules, lessons, reviews and standings."""

from contextlib import closing

import pytest

from lanhearts import coach
from lanhearts.archive import file_match
from lanhearts.coach import local_game
from lanhearts.rules import Rules
from lanhearts.store import Store
from lanhearts.views import intents
from lanhearts.views.advice import Reason, ReviewItem
from tests.archive.matches import file_all
from tests.archive.test_statistics import moon_by
from tests.ui.phone.wire import ANI, ARAM, until, visiting
from tests.ui.sample_views import SampleDeal


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(local_game.LocalGame, "pace", 0)


async def test_a_name_and_a_known_portrait_reach_the_node():
    async with visiting() as (host, visitor):
        ani = await visitor.come_in(portrait="../fox")
        assert host.portraits == {ANI: ""}
        await ani.send("Profile", name="Anahit", language="en", portrait="plaits")
        await until(lambda: host.portraits == {ANI: "plaits"})
        assert host.presence[-1] == (ANI, "Anahit", True)


async def test_one_rule_is_changed_and_the_others_are_kept():
    async with visiting(SampleDeal(Rules(sun=True)).waiting()) as (host, visitor):
        await (await visitor.come_in()).send("SetRule", key="moon", value="safe")
        await until(lambda: host.sent)
    assert host.sent == [(ANI, intents.SetRules({"sun": True, "moon": "safe"}))]


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("colour", "red", "colour"),
        ("moon", "full", "full"),
        ("sun", 1, "sun"),
        ("target", "many", "many"),
        ("target", -5, "at least 1"),
        ("variant", "teams", "four players"),
    ],
)
async def test_a_rule_that_cannot_be_is_refused_with_its_cause(key, value, cause):
    async with visiting(SampleDeal(Rules(players=5)).waiting()) as (host, visitor):
        ani = await visitor.come_in()
        await ani.send("SetRule", key=key, value=value)
        assert cause in (await ani.until(lambda parts: "refusal" in parts))["refusal"]
    assert host.sent == []


async def test_lessons_are_one_guests_alone_outlast_a_reload_and_give_way_to_the_match():
    sample = SampleDeal()
    async with visiting(sample.waiting()) as (host, visitor):
        ani, aram = await visitor.come_in(ANI), await visitor.come_in(ARAM)
        await ani.send("Learn")
        await ani.until(lambda parts: parts["table"]["must_move"])
        await ani.send("PlayCard", card="2C")
        await ani.until(lambda parts: parts["table"]["deal"]["tricks"])
        await ani.socket.close()
        await until(lambda: host.phones.guests == 1)
        ani = await visitor.come_in(ANI)
        assert ani.parts["table"]["deal"]["tricks"] and "Lesson 1" in ani.parts["coaching"]["title"]
        assert host.sent == [] and aram.parts["table"]["phase"] == "waiting"

        host.show(sample.dealing())
        await ani.until(lambda parts: parts["coaching"] is None)
        await ani.send("Learn")
        await ani.until(lambda parts: "refusal" in parts)
        assert ani.parts["table"]["phase"] == "dealing"


async def test_a_guest_reviews_only_their_own_finished_deal_and_can_try_it_again(monkeypatch):
    sample, asked = SampleDeal(Rules(deals=1), you=1), []
    index, play = next((at, play) for at, play in enumerate(sample.plays[8:], 8) if play.seat == 1)
    cards = (play.card,)
    reason = Reason(next(iter(coach.GENERAL)), cards)
    item = ReviewItem(index=index, played=cards, better=cards, cost=3, kind="lead", reason=reason)
    monkeypatch.setattr(coach, "review", lambda position, seat: asked.append(seat) or [item])
    async with visiting(SampleDeal(Rules(deals=1), you=None).scored()) as (host, visitor):
        host.views[ANI] = sample.scored()
        for token, deal in ((ARAM, 0), (ANI, 1), (ANI, -1)):
            socket = await visitor.come_in(token)
            await socket.send("AskReview", deal=deal)
            await socket.until(lambda parts: "refusal" in parts)
        for _ in range(3):
            await socket.send("AskReview", deal=0)
        parts = await socket.until(lambda parts: parts["review"] and parts["review"]["items"])
        assert asked == [1] and parts["review"]["items"][0]["trick"] == 3
        await socket.send("TryAgain", item=0)
        table = (await socket.until(lambda parts: parts["coaching"]))["table"]
    assert table["must_move"] and len(table["deal"]["tricks"]) == 2 and host.sent == []


async def test_a_guest_reads_the_standings_and_is_told_what_a_question_mark_means(home):
    file_all(home, [moon_by(0, "a"), moon_by(0, "b"), moon_by(1, "c")])
    async with visiting() as (_, visitor):
        ani = await visitor.come_in()
        await ani.send("AskStandings")
        shown = (await ani.until(lambda parts: parts.get("standings")))["standings"]
    figures = {row["name"]: row["figures"] for row in shown["rows"]}
    assert figures["Ani"][:2] == ["3", "2"] and figures["Aram"][:2] == ["3", "1"]
    assert figures["Ani"][2].endswith("?") and "has a ? until" in shown["note"]


async def test_a_second_copy_of_the_game_shows_its_guests_its_own_standings(home):
    with closing(Store.open(home)) as first, closing(Store.open(home)) as second:
        file_match(first, moon_by(0), b"", [("ani", "Ani")], 1.0)
        file_match(second, moon_by(1), b"", [("aram", "Aram")], 1.0)
        async with visiting() as (host, visitor):
            host.person = "aram"
            guest = await visitor.come_in()
            await guest.send("AskStandings")
            shown = (await guest.until(lambda parts: parts.get("standings")))["standings"]
    assert shown["rows"][0]["name"] == "Aram"
