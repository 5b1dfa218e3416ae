"""Moves, pace, talk and phones at a table where nothing goes wrong."""

import pytest

from lanhearts.consensus import Entry
from lanhearts.consensus.log import voters_entry
from lanhearts.consensus.messages import Append
from lanhearts.net import pack
from lanhearts.node.messages import Advert, Chat, pack_frame
from lanhearts.rules import VARIANTS, outcome
from lanhearts.views import intents
from tests.sim.home import Home
from tests.sim.tables import (
    Phone,
    first_legal,
    gather,
    hand,
    in_phase,
    play_until,
    played,
    session,
    told,
)

GAMES = [(variant, 4) for variant in VARIANTS] + [("classic", players) for players in (3, 5, 6)]


@pytest.mark.parametrize(("variant", "players"), GAMES)
def test_every_game_is_dealt_played_and_audited(variant, players):
    home, a, b = gather("AB", rules={"variant": variant, "players": players, "deals": 2})
    home.run_until(in_phase("over", a, b), every_s=0.2)
    assert len(a.table.results) == 2 and a.table.results == b.table.results
    for result in a.table.results:
        position = result.position
        assert result.verified
        assert outcome(position.replay(), position.deal, position.scores).scores == result.scores


def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing():
    home, a = gather("A", auto=False)
    home.run_until(lambda: a.table.must_move)
    a.act(intents.PassCards(hand(a)[:2]))
    a.act(intents.PassCards((hand(a)[0],) * 3))
    a.act(intents.PlayCard(hand(a)[0]))
    assert told(a) == ["bad-pass", "bad-pass", "not-your-turn"]
    play_until(home, lambda: a.table.deal.refusals)
    before = a.table
    card, why = next(iter(before.deal.refusals.items()))
    a.act(intents.PlayCard(card))
    home.run(1)
    assert (a.view.notices[-1].code, a.view.notices[-1].name) == (why, card) and a.table == before


def test_the_cards_passed_to_a_seat_stay_hidden_until_it_has_chosen():
    home, a = gather("A", auto=False, rules={"deals": 2})
    play_until(home, lambda: a.table.results)
    home.run(1)
    assert a.table.deal.passed == (False, True, True, True)
    assert a.table.deal.position.passes == (None,) * 4 and not a.table.deal.received


def test_a_settled_deal_plays_itself():
    home = Home(seed=4)
    a = home.add("A")
    a.act(intents.OpenTable(intents.Setup(rules={"deals": 12}, pace=0, wait_for=1)))
    asked_when_settled = []

    def over():
        table = a.table
        asked_when_settled.append(bool(table and table.must_move and table.deal.settled))
        return table and table.phase == "over"

    play_until(home, over)
    last_tricks = [result.position.replay().tricks[-1] for result in a.table.results]
    assert any(trick.points == 0 for trick in last_tricks) and not any(asked_when_settled)


def test_at_the_usual_pace_a_deal_takes_two_minutes_at_most_for_three_seconds_a_move():
    home, a = gather("A", auto=False, pace=1, rules={"deals": 3})
    while a.table.phase != "over":
        home.run(0.1)
        if a.table.must_move:
            home.run(3)
            a.act(first_legal(a.table))
    assert 60 < home.now / 3 < 120


def test_a_hint_is_a_legal_move_and_goes_with_the_turn():
    home, a = gather("A", auto=False)
    play_until(home, lambda: in_phase("play", a)() and a.table.must_move)
    a.act(intents.AskHint())
    home.run(0.1)
    [card] = a.table.hint
    a.act(intents.PlayCard(card))
    home.run(0.1)
    assert card not in hand(a) and a.table.hint == ()


def test_a_seat_can_be_handed_to_a_bot_and_taken_back():
    home, a, b = gather("AB", auto=False)
    home.run_until(in_phase("pass", a, b))
    b.act(intents.Autopilot())
    play_until(home, played(a, 8))
    assert a.table.seats[1].bot and not a.table.seats[1].away
    b.act(intents.Autopilot(on=False))
    play_until(home, lambda: b.table.must_move)
    assert not a.table.seats[1].bot


def test_chat_reaches_everyone_as_plain_text_under_the_seats_own_name():
    home, a, b, c = gather("ABC", start=False)
    b.send(a.key, pack_frame(Chat(b"", "A", "\x1b[2Jhi\nthere\u202e", None, None, author=a.key)))
    c.act(intents.Nudge(0))
    home.run(1)
    for laptop in (a, c):
        lines = {(line.name, line.text, line.nudged) for line in laptop.table.chat}
        assert lines == {("B", "[2Jhi there", None), ("C", "", 0)}


def test_a_flood_of_chat_is_cut_short():
    home, a, b, c = gather("ABC", start=False)
    for _ in range(500):
        b.send(a.key, pack_frame(Chat(b"", "B", "spam", None, None)))
        c.act(intents.Say("more"))
    home.run(0.5)
    assert len(a.table.chat) <= 14 and told(c)[-1] == "too-fast"


def test_a_card_with_control_characters_is_not_listed():
    home, a, b = gather("AB", start=False)
    b.publish(pack(Advert(name="\x1b]0;owned\x07")))
    home.run(0.2)
    assert a.view.people == ()


def test_a_spectator_cannot_make_itself_the_host():
    home, a, b, c = gather("ABC", auto=False)
    spectator = home.add("S")
    spectator.act(intents.Join(watch=True))
    home.run(2)
    a.crash()
    for _ in range(100):
        for victim in (b, c):
            spectator.send(
                victim.key, pack_frame(Append(50, 0, 0, (Entry(1, "noop", b""),), 0, True))
            )
        home.run(0.02)
    assert session(b).replica.raft.host in (b.key, c.key)


def test_one_append_from_a_spectator_does_not_make_it_the_voter_of_a_table_that_waits():
    home, a, b = gather("AB", auto=False)
    spectator = home.add("S")
    spectator.act(intents.Join(a.table.id, watch=True))
    home.run(2)
    a.freeze()
    home.run(20)
    raft = session(b).replica.raft
    last, takeover = raft._log.last, voters_entry(50, [spectator.key])
    spectator.send(
        b.key, pack_frame(Append(50, last, raft._log.last_term, (takeover,), last + 1, True))
    )
    home.run(1)
    assert raft.voters == {a.key, b.key} and raft.host is None
    a.thaw()
    play_until(home, in_phase("over", a, b))


def test_a_host_that_joined_after_we_left_proves_itself_by_its_log():
    home, a, b = gather("AB", auto=False, rules={"deals": 3})
    play_until(home, played(a, 6))
    b.act(intents.Leave(play_on=True))
    home.run(5)
    c = home.add("C")
    c.act(intents.Join(a.table.id))
    play_until(home, lambda: c.table and c.table.you is not None)
    a.act(intents.Leave())
    home.run(2)
    b.act(intents.Resume())
    home.run(4)
    assert b.table.host == "C" and b.table.hold is None and not b.table.seats[1].away


def test_a_second_tap_on_the_same_turn_is_dropped_in_silence():
    home, a = gather("A", auto=False)
    play_until(home, lambda: in_phase("play", a)() and a.table.must_move)
    tap = intents.PlayCard(a.table.deal.legal[0], a.table.turn_id)
    for _ in range(3):
        a.act(tap)
        home.run(0.2)
    assert told(a) == [] and len(hand(a)) == 12 and a.table.turn_id != tap.turn_id


def test_a_claim_is_offered_only_when_it_is_true_and_then_the_deal_plays_itself():
    home = Home(seed=1)
    a = home.add("A")
    a.act(intents.OpenTable(intents.Setup(rules={"deals": 40}, pace=0, wait_for=1)))
    play_until(home, lambda: a.table and a.table.actions.claim)
    before = a.table.deal
    a.act(intents.Claim())
    home.run_until(lambda: len(a.table.results) == before.number, within_s=2)
    result = a.table.results[-1]
    assert result.verified
    assert {trick.winner for trick in result.position.replay().tricks[len(before.tricks) :]} == {0}


def test_the_next_deal_waits_until_all_have_pressed_continue_or_for_a_generous_time():
    home, a, b = gather("AB", auto=False, pace=1, rules={"deals": 3})
    play_until(home, in_phase("between", a, b), within_s=300)
    a.act(intents.Proceed())
    home.run(15)
    assert (a.table.reading, a.table.actions.proceed, b.table.actions.proceed) == (
        (1,),
        False,
        True,
    )
    b.act(intents.Proceed())
    home.run_until(in_phase("pass", a, b), within_s=1)
    play_until(home, in_phase("between", a, b), within_s=300)
    home.run_until(in_phase("pass", a, b), within_s=21)


def test_whoever_opens_a_table_can_turn_hints_off():
    home, _, b = gather("AB", auto=False, hints=False)
    home.run_until(lambda: b.table.must_move)
    b.act(intents.AskHint())
    assert not b.table.actions.hint and told(b) == ["no-hints"]


def test_a_lone_laptop_rests_while_its_player_thinks_and_then_keeps_time_again():
    home, a = gather("A", auto=False, start=False, pace=1, grace_s=30)
    phone = Phone(a, "P")
    home.run(1)
    a.act(intents.Start())
    home.run(20)
    assert a.table.must_move and a.machine.deadline - a.now > 0.25
    phone.open(False)
    a.act(first_legal(a.table))
    home.run(119)
    assert a.table.hold.names == ("P",)
    home.run(4)
    assert a.table.hold is None and a.table.phase == "play"
