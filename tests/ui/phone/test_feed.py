import json
import re

from msgspec.structs import replace

from lanhearts.ui.phone.feed import Feed
from lanhearts.views import ChatLine
from tests.ui.sample_views import SampleDeal

SAMPLE = SampleDeal(number=3)


def told(feed, view, language="en"):
    return json.loads(feed.update(view, language) or "{}")


def test_the_same_view_is_not_sent_twice():
    feed = Feed("key")
    assert told(feed, SAMPLE.after(3)).keys() >= {"table", "words", "rules", "results", "chat"}
    assert told(feed, SAMPLE.after(3)) == {}


def test_a_move_costs_the_same_after_a_thousand_deals():
    def move(**history):
        feed = Feed("key")
        feed.update(SAMPLE.after(5, **history), "en")
        return feed.update(SAMPLE.after(6, **history), "en")

    chat = (ChatLine(serial=1, name="Aram", seat=1, text="Hello"),) * 50
    assert move(results=SAMPLE.results[:1] * 1000, chat=chat) == move(results=())


def test_only_the_new_deal_is_added_to_the_score_sheet():
    feed = Feed("key")
    feed.update(SAMPLE.after(50), "en")
    results = told(feed, SAMPLE.scored())["results"]
    assert results["start"] == 2
    assert [row["scores"] for row in results["rows"]] == [list(SAMPLE.results[2].scores)]


def test_another_table_or_language_or_history_gets_the_whole_score_sheet():
    scored = SAMPLE.scored()
    for view, language in [
        (replace(scored, id="other"), "en"),
        (scored, "hy"),
        (replace(scored, results=scored.results[::-1]), "en"),
        (replace(scored, results=()), "en"),
    ]:
        feed = Feed("key")
        feed.update(scored, "en")
        results = told(feed, view, language)["results"]
        assert (results["start"], len(results["rows"])) == (0, len(view.results))


def test_the_other_laptops_are_not_forgotten_when_this_one_leaves_the_table():
    feed, others = Feed("key"), ("http://192.0.2.7:8052",)
    assert json.loads(feed.update(SAMPLE.after(3), "en", {"others": others}))["others"] == list(
        others
    )
    assert told(feed, None) == {"table": None}


def test_an_update_names_no_card_that_another_seat_holds():
    sample = SampleDeal()
    for view in sample.views():
        if view.phase in ("pass", "play"):
            update = told(Feed("key"), view)
            del update["rules"]  # It lists the cards that count.
            known = {*sample.position.hands[0], *view.deal.received}
            known |= {play.card for play in view.deal.position.plays}
            assert set(re.findall(r'"([2-9TJQKA][CDHS])"', json.dumps(update))) <= known


def test_each_refused_card_comes_with_its_reason():
    view = next(v for v in SAMPLE.views() if v.deal and v.deal.refusals and v.deal.trick)
    update = told(Feed("key"), view)
    for code in update["table"]["deal"]["refusals"].values():
        assert update["words"]["refusals"][code].endswith(".")
