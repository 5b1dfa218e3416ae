import json
from random import Random

import pytest
from msgspec.structs import replace

from lanhearts.cli.judge import judge
from lanhearts.rules import Card, Position, cards
from lanhearts.ui.json import JsonUi
from lanhearts.ui.lineui import LineUi
from lanhearts.views import AppView, ChatLine, Hold, Notice, Phones, intents
from tests.ui.scripted import at, drive, match_views
from tests.ui.terminals import with_turns

VIEWS = with_turns(match_views(deals=4))
WAITING, PASSING, OVER = VIEWS[0], VIEWS[1], VIEWS[-1]


def run(*steps, ui=JsonUi):
    return drive(lambda node, console: ui(node, console, [intents.Join()]), *steps)


def events(*steps, only=None):
    printed = map(json.loads, run(*steps).text.splitlines())
    return [event for event in printed if only is None or event["event"] in only.split()]


def test_the_table_is_announced_once_with_the_promised_keys():
    (table,) = events(WAITING, replace(WAITING, spectators=("Nare",)))
    assert table.keys() >= {"id", "name", "address", "host", "you", "seats", "rules", "match"}
    assert table["seats"][0] == {"name": "Ani", "bot": False, "away": False, "ready": False}


def test_the_table_is_announced_again_when_phones_are_served():
    phones = Phones(url="http://x/key", short_url="x", code="1", addresses=())
    assert events(WAITING, at(WAITING, phones=phones))[1]["phone_url"] == "http://x/key"


def test_every_deal_is_told_card_by_card_and_can_be_judged():
    told = events(*VIEWS, only="play deal over")
    for number in range(4):
        *plays, deal = told[53 * number : 53 * (number + 1)]
        assert [[play["seat"], play["card"]] for play in plays] == deal["position"]["plays"]
        assert {play["deal"] for play in plays} == {number + 1}
        assert judge(Position.from_dict(deal["position"]))["scores"] == deal["scores"]
    assert (told[-1]["scores"], told[-1]["winners"]) == (deal["scores"], list(OVER.winners))


@pytest.mark.parametrize("share", [0, 0.02, 0.3])
def test_skipped_views_lose_no_card(share):
    random = Random(1)
    some = [view for view in VIEWS if random.random() < share]
    kinds = "play deal over"
    assert events(WAITING, *some, OVER, only=kinds) == events(*VIEWS, only=kinds)


def test_a_latecomer_gets_the_deals_so_far_and_then_the_cards_of_this_one():
    late = next(v for v in VIEWS if v.deal and (v.deal.number, len(v.deal.tricks)) == (3, 1))
    kinds = [event["event"] for event in events(replace(late, must_move=False))]
    assert kinds == ["table", "deal", "deal", "play", "play", "play", "play"]


def test_a_deal_dealt_again_is_told_from_its_first_card():
    again = match_views(deals=4, seed=2)[4]
    again = replace(again, deal=replace(again.deal, attempt=9))
    told = [event["card"] for event in events(*VIEWS[:6], again, only="play")]
    assert told[3:] == [card for _seat, card in again.deal.position.plays]


def test_each_turn_is_asked_once_with_a_position_of_ones_own_cards():
    turns = events(*(view for view in VIEWS for _twice in range(2)), only="turn")
    assert len(turns) == 4 * 13 + 3
    assert (turns[0]["phase"], len(turns[0]["legal"])) == ("pass", 13)
    for turn in turns[1:14]:
        assert turn["position"]["hands"][1:] == [None] * 3
        assert list(Position.from_dict(turn["position"]).replay().legal()) == turn["legal"]


def test_a_pause_is_told_once_but_an_election_is_not():
    holds = [
        Hold(kind="electing"),
        *(Hold(kind="absent", names=("Aram",), seconds_left=s) for s in (9, 8)),
    ]
    assert events(*(replace(PASSING, hold=h) for h in [*holds, None]), only="paused resumed") == [
        {"event": "paused", "waiting_for": ["Aram"], "reason": "absent"},
        {"event": "resumed"},
    ]


def test_chat_and_refusals_become_events_once():
    table = replace(WAITING, chat=(ChatLine(serial=1, name="Aram", seat=1, text="Բարև"),))
    view = at(table, notices=(Notice("not-your-turn", serial=1),))
    error, chat = events(view, view, only="chat error")
    assert error["error"] == "not-your-turn"
    assert chat == {"event": "chat", "name": "Aram", "seat": 1, "text": "Բարև"}


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ('{"play": "10h"}', intents.PlayCard(Card.HT)),
        ('{"pass": ["q♠", "2C", "AH"]}', intents.PassCards(cards("QS 2C AH"))),
        ('{"start": true}', intents.Start()),
        ('{"continue": true}', intents.ContinueWithBots()),
        ('{"break": false}', intents.TeaBreak(False)),
        ('{"keep_waiting": true}', intents.KeepWaiting()),
        ('{"autopilot": true}', intents.Autopilot()),
        ('{"sit_out": true}', intents.SitOut()),
        ('{"ready": false}', intents.Ready(False)),
        ('{"leave": "play-on"}', intents.Leave(play_on=True)),
        ('{"send_away": 1}', intents.SendAway(1)),
        ('{"decline": "ab"}', intents.ConfirmMove("ab", False)),
        ('{"nudge": 2}', intents.Nudge(2)),
        ('{"say": "hi"}', intents.Say("hi")),
    ],
)
def test_a_command_waits_for_the_table_and_becomes_an_intent(line, intent):
    assert run(line).sent == [intents.Join()]
    assert run(line, WAITING).sent == [intents.Join(), intent]


@pytest.mark.parametrize(
    "line",
    [
        "{",
        "[]",
        "{}",
        '{"play": "XX"}',
        '{"pass": "QS"}',
        '{"start": 1}',
        '{"nudge": -1}',
        '{"rules": ["spot"]}',
        '{"bot": [1, {}]}',
        '{"swap": [0, true]}',
        '{"rename": " "}',
        "[" * 9999,
    ],
    ids=lambda line: line[:16],
)
def test_a_bad_line_is_refused_and_the_next_is_read(line):
    done = run(WAITING, line, "", '{"start": true}')
    assert [json.loads(each)["event"] for each in done.text.splitlines()] == ["table", "error"]
    assert done.sent[1:] == [intents.Start()]


def test_the_end_of_the_input_ends_nothing():
    assert not run(WAITING, None, PASSING).ended


@pytest.mark.parametrize("ui", [JsonUi, LineUi])
def test_the_end_of_the_match_ends_the_process_well_unless_the_record_was_lost(ui):
    assert run(OVER, ui=ui).failure is None
    lost = Notice("record-not-written", "m.rec", "disk full", 1)
    assert "m.rec (disk full)" in run(at(OVER, notices=(lost,)), ui=ui).failure


@pytest.mark.parametrize("ui", [JsonUi, LineUi])
def test_a_failed_search_ends_with_its_sentence_and_no_other(ui, capsys):
    failure = Notice("no-such-table", "Attic", serial=1)
    done = run(AppView(name="Ani", failure=failure, notices=(failure,)), ui=ui)
    assert "“Attic”" in done.failure
    assert done.text == capsys.readouterr().err == ""


def test_leaving_is_no_failure():
    assert run(WAITING, '{"leave": true}', AppView(name="Ani")).failure is None


def test_a_table_of_another_version_is_a_notice_even_when_it_ends_the_search():
    failure = Notice("other-version", "Attic", "newer", serial=1)
    (notice,) = events(AppView(name="Ani", failure=failure, notices=(failure,)))
    assert (notice["event"], notice["code"]) == ("notice", "other-version")


def test_without_a_ui_neither_news_nor_a_stranger_of_another_version_is_printed(capsys):
    notices = Notice("other-version", "192.0.2.7", "older", 1), Notice("reunited", "Aram", "", 2)
    news = (Notice("sat-down", "Aram", serial=1),)
    run(WAITING, at(replace(WAITING, news=news), notices=notices), ui=LineUi)
    assert capsys.readouterr().err == ""
