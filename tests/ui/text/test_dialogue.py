import pytest
import segno
from msgspec.structs import replace

from lanhearts import i18n
from lanhearts.rules import Rules, cards
from lanhearts.settings import Settings
from lanhearts.ui.text import TextUi, commands
from lanhearts.ui.text.cards import own_hand
from lanhearts.views import Actions, AppView, ChatLine, Leaving, Listing, Notice, Phones, intents
from tests.rules.dealer import GAMES, game_id
from tests.ui.scripted import at, drive, match_views
from tests.ui.terminals import with_turns

ACTIONS = Actions(
    hint=True, say=True, swap_seats=True, set_rules=True, leave=Leaving(resumable=True)
)
VIEWS = [replace(view, actions=ACTIONS) for view in with_turns(match_views())]
WAITING, PASSING = VIEWS[:2]
CHOOSING = next(
    view
    for view in VIEWS
    if view.phase == "play" and len(view.deal.legal) > 1 and view.deal.refusals and view.deal.tricks
)
FORCED = next(view for view in VIEWS if view.must_move and len(view.deal.legal) == 1)
CARD = CHOOSING.deal.legal[0]
PLAY = intents.PlayCard(CARD, CHOOSING.turn_id)
NUMBER = str(own_hand(CHOOSING).index(CARD) + 1)


def run(*steps, lobby=False, **settings):
    first = [] if lobby else [intents.Join()]
    done = drive(lambda *ends: TextUi(*ends, first, intents.Setup(), Settings(**settings)), *steps)
    del done.sent[: len(first)]
    return done


@pytest.mark.parametrize("game", GAMES[:4] + GAMES[-1:], ids=game_id)
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_whole_match_is_told_to_its_end(game, language):
    i18n.set_language(language)
    views = match_views(game, deals=1)
    done = run(*views)
    assert (done.ended, done.failure) == (True, None)
    assert done.text.count("→") == game.hand_size
    assert all(card.label in done.text for card in game.deck)


def test_a_card_typed_by_name_is_played_at_once():
    assert run(CHOOSING, CARD.label.lower()).sent == [PLAY]


def test_a_number_only_selects_until_enter_confirms():
    assert run(CHOOSING, NUMBER).sent == []
    assert run(CHOOSING, NUMBER, "").sent == [PLAY]
    assert run(CHOOSING, NUMBER, one_click=True).sent == [PLAY]


def test_a_selection_does_not_outlive_its_turn():
    assert run(CHOOSING, NUMBER, replace(CHOOSING, must_move=False), CHOOSING, "").sent == []


def test_a_pass_is_typed_as_cards_or_numbers():
    chosen = own_hand(PASSING)[:3]
    expected = [intents.PassCards(cards(chosen), PASSING.turn_id)]
    assert run(PASSING, ", ".join(chosen)).sent == run(PASSING, "1 2 3", "").sent == expected


@pytest.mark.parametrize(
    ("view", "line", "reason"),
    [
        (CHOOSING, next(iter(CHOOSING.deal.refusals)), "not broken"),
        (CHOOSING, "2c", "do not hold 2♣"),
        (CHOOSING, "0", "numbered from 1"),
        (CHOOSING, "9" * 5000, "numbered from 1"),
        (CHOOSING, "banana", "neither a card nor a command"),
        (PASSING, "1 1 2", "3 different cards"),
        (WAITING, "qs", "not your turn"),
        (WAITING, "swap 1 9", "1, 2, 3, 4"),
        (WAITING, "set 99", "from 1 to 13"),
        (WAITING, "set moon blue", "Safe moon"),
        (WAITING, "set target many", "whole number"),
        (WAITING, "set deals 0", "at least 1"),
        (WAITING, "emote shrug", "Smile, Laugh"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_wrong_line_says_why_and_sends_nothing(view, line, reason):
    done = run(view, line)
    assert reason in done.text.splitlines()[-1]
    assert done.sent == []


def test_a_forced_card_is_played_by_enter_or_by_the_setting():
    expected = [intents.PlayCard(FORCED.deal.legal[0], FORCED.turn_id)]
    assert run(FORCED).sent == []
    assert run(FORCED, "").sent == run(FORCED, play_forced=True).sent == expected


def test_a_slow_player_is_named_once(monkeypatch):
    monkeypatch.setattr("lanhearts.ui.text.turn.SLOW_S", 0)
    slow = next(view for view in VIEWS if view.deal and view.deal.turn == 1)
    assert run(slow, replace(slow, host="Aram")).text.count("Aram is to play.") == 1


def test_enter_takes_the_hint():
    sent = run(CHOOSING, "hint", replace(CHOOSING, hint=(CARD,)), "").sent
    assert sent == [intents.AskHint(), PLAY]


@pytest.mark.parametrize(
    ("actions", "line", "intent"),
    [
        (Actions(call_break=True), "tea", intents.TeaBreak(True)),
        (Actions(end_break=True), "թեյ", intents.TeaBreak(False)),
        (Actions(keep_waiting=True), "wait", intents.KeepWaiting(True)),
        (Actions(stop_waiting=True), "wait", intents.KeepWaiting(False)),
        (Actions(go_on=True), "continue", intents.ContinueWithBots()),
        (Actions(proceed=True), "continue", intents.Proceed()),
        (Actions(autopilot=True), "AUTO", intents.Autopilot(True)),
        (Actions(claim=True), "claim", intents.Claim()),
        (Actions(nudge=(1,)), "nudge", intents.Nudge(1)),
        (Actions(say=True), "say qs is mine", intents.Say("qs is mine")),
        (Actions(say=True), "emote tea", intents.Say(emote="tea")),
        (Actions(set_bot=(2,)), "bot 3 expert", intents.SetBot(2, "expert")),
        (Actions(swap_seats=True), "swap 1 2", intents.SwapSeats(0, 1)),
        (Actions(send_away=(1,)), "dismiss aram", intents.SendAway(1)),
        (Actions(sit=(3,)), "sit 4", intents.Sit(3)),
        (Actions(ready=True), "ռևանշ", intents.Ready()),
    ],
)
def test_a_command_becomes_its_intent_only_while_the_node_offers_it(actions, line, intent):
    assert run(replace(PASSING, actions=actions), line).sent == [intent]
    assert run(replace(PASSING, actions=Actions()), line).sent == []


@pytest.mark.parametrize("known", [commands.AT_TABLE, commands.IN_LOBBY])
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_word_in_the_help_is_its_own_command(known, language):
    i18n.set_language(language)
    typed = [i18n._(command.usage).split()[0] for command in known]
    assert [commands.parse(word, known)[0] for word in typed] == [each.word for each in known]


@pytest.mark.parametrize("view", [WAITING, CHOOSING, replace(CHOOSING, you=None, must_move=False)])
@pytest.mark.parametrize("word", sorted({command.word for command in commands.AT_TABLE}))
def test_no_command_is_met_with_silence(view, word):
    done = run(view, word)
    assert done.sent or done.ended or done.text != run(view).text


def test_quitting_keeps_the_seat_and_leaving_must_be_meant():
    assert (run(CHOOSING, "quit").ended, run(CHOOSING, "quit").sent) == (True, [])
    assert run(CHOOSING, "leave", "").sent == []
    assert run(CHOOSING, "leave", "leave").sent == [intents.Leave()]


def test_a_turn_that_nobody_can_answer_ends_the_game_and_keeps_the_seat():
    assert not run(WAITING, None).ended
    done = run(WAITING, None, PASSING)
    assert (done.ended, done.sent) == (True, [])
    assert "lanhearts resume" in done.text


def test_other_peoples_text_never_reaches_the_terminal_as_escape_codes():
    evil = "\x1b]0;x\x07\x9b2J\r\n\u202e{0}"
    seats = tuple(replace(seat, name=evil) for seat in CHOOSING.seats)
    chat = (ChatLine(serial=1, name=evil, seat=1, text=evil),)
    text = run(replace(CHOOSING, name=evil, seats=seats, chat=chat), "seats", "last", "fair").text
    assert "]0;x2J{0}" in text
    assert text.replace("\n", "").isprintable()


def test_the_phones_code_is_drawn_module_for_module_and_fixes_follow_if_nobody_comes():
    url = "http://192.0.2.1:8000/abcdef"
    phones = Phones(url=url, short_url="192.0.2.1:8000", code="4711", addresses=("a", "b"))
    text = run(at(WAITING, phones=phones)).text
    dark = []
    for line in (line[2:] for line in text.splitlines() if "█" in line):
        dark += [[char in "▄ " for char in line], [char in "▀ " for char in line]]
    expected = [list(map(bool, row)) for row in segno.make_qr(url, error="l").matrix_iter(border=3)]
    assert dark[: len(expected)] == expected
    assert "4711" in text
    assert "hotspot" not in text
    assert "hotspot" in run(at(WAITING, phones=replace(phones, nobody_came=True))).text


def test_the_lobby_lists_tables_joins_by_number_and_outlives_a_refusal():
    table = Listing(id="t9", name="Attic", address="a:1", rules=Rules(), seats=WAITING.seats)
    lobby = AppView(name="Ani", tables=(table,))
    refused = replace(lobby, failure=Notice("password-needed", serial=1))
    done = run(lobby, "join 1", refused, refused, "password pw", "watch 1", lobby=True)
    assert "1. Attic" in done.text
    assert done.text.count("is private") == 1
    assert done.sent == [intents.Join("t9"), intents.Join("t9", "pw", watch=True)]
    assert not done.ended
