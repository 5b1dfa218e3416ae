"""The terminal on real nodes: it offers the node's actions, through an evening and a split."""

from random import Random

import pytest
from msgspec.structs import replace

from lanhearts import settings
from lanhearts.ui.text import commands
from lanhearts.ui.text.cards import own_hand
from lanhearts.views import Actions, intents
from tests.sim.tables import Phone, played

TWO = ("Ani", "Ben")


def mid_deal(terminals, deals=2):
    ani, ben = terminals.gather("text", TWO, {"deals": deals})
    ani.play_on(), ben.play_on()
    terminals.wait_until(played(ani, 9))
    ani.plays = ben.plays = False
    terminals.wait(1)
    ani.read(), ben.read()
    return ani, ben


def test_every_action_of_the_node_has_a_word(terminals):
    (ani,) = terminals.gather("text", ["Ani"], wait_for=2)

    def offered(**actions):
        table = replace(ani.table, actions=Actions(**actions))
        return commands.offered(replace(ani.view, table=table))

    for action in set(Actions.__struct_fields__) - {"starts_without", "leave"}:
        assert len(offered(**{action: True})) > len(offered()), action


@pytest.mark.parametrize("seed", range(2))
def test_no_word_on_offer_is_refused_or_met_with_silence(terminals, seed):
    random, tried = Random(seed), set()
    pair = terminals.gather("text", TWO, wait_for=3)
    for _ in range(70):
        terminal = random.choice(pair)
        words = {each.word for each in commands.offered(terminal.view)}
        words -= {"quit", "leave", "stop", "playon", "phones", "dismiss"}
        word = random.choice(sorted(words - tried or words))
        tried.add(word)
        sent = len(terminal.sent)
        terminal.read()
        assert terminal.type(word) or terminal.sent[sent:], word
        assert {notice.code for notice in terminal.view.notices} <= {"new-host"}, word
        if random.random() < 0.2:
            for each in pair:
                each.play_on()
            terminals.wait(0.5)
            for each in pair:
                each.plays = False
    assert {"start", "hint", "tea", "auto", "ready"} <= tried


def test_an_evening_goes_on_with_new_rules_and_a_tally(terminals):
    ani, ben = terminals.gather("text", TWO)
    terminals.play_out(ani, ben)
    terminals.wait(2)
    ending = ani.read().partition("Total")[2]
    assert all(text in ending for text in ("Tonight", "ready play the next", "out sit", "next go"))

    assert "Kitchen, match 2" in ben.type("rematch")
    assert "Ready for the next match: Ben" in ani.read()
    assert "Safe moon" in ani.type("next", "set 9")
    ani.type("set moon Safe moon", "set no-tricks-bonus yes")
    assert "Taking no trick scores −5" in ben.read()
    assert "Teams needs four" in ani.type("set players 5", "set variant teams")

    assert "Not ready: Ben" in ani.type("start")
    assert ani.table.phase == "waiting"
    ani.type("start")
    assert (ani.table.rules.moon, ani.table.rules.no_tricks_bonus) == ("safe", True)
    assert ben.table.you is None


def test_partners_share_a_column_and_a_deal_waits_for_enter(terminals):
    (ani,) = terminals.gather("text", ["Ani"], {"variant": "teams", "deals": 2}, pace=0.5)
    ani.play_on()
    terminals.wait_until(lambda: ani.table.results)
    terminals.wait(5)
    assert ani.read().endswith("Press Enter for the next deal.")
    assert "Total {} {}".format(*ani.table.results[0].scores) in ani.type("scores")
    assert "One laptop shuffled alone" in ani.type("fair")
    assert "Deal 2" in ani.type("")


def test_going_on_is_offered_late_with_its_cost_and_the_void_deal_stays_on_the_sheet(terminals):
    ani, ben = mid_deal(terminals)
    terminals.cut(ben.laptop)
    terminals.wait_until(lambda: ani.table.hold and ani.table.hold.kind == "stuck")
    assert "continue" not in ani.read()
    assert "you can go on without them in" in ani.type("continue")
    terminals.wait(6)
    assert "will not count" in ani.read()

    for terminal in (ani, ben):
        assert "Not counted" in terminal.type("continue")
        terminal.play_on()
        terminals.wait_until(lambda t=terminal: t.table.results)
        terminal.plays = False
    assert "Not counted" in ani.type("scores")

    terminals.mend()
    terminals.wait(3)
    mover, stayer = sorted((ani, ben), key=lambda each: not each.table.actions.rejoin)
    assert "who can join you here" in stayer.read()
    assert "played apart will not count. rejoin" in mover.read()
    told = mover.type("rejoin")
    terminals.wait_until(lambda: mover.table.id == stayer.table.id)
    told += mover.read()
    assert "do not count at this table" in told
    assert "Trick 13" not in told


def test_a_deal_that_was_dropped_comes_back_with_a_word_and_its_cards(terminals):
    ani, ben = mid_deal(terminals)
    hand = [card.label for card in own_hand(ani.table)]
    terminals.cut(ben.laptop)
    terminals.wait_until(lambda: ani.table.actions.go_on)
    ani.type("continue")
    terminals.mend()
    terminals.wait(3)
    told = ani.read().partition("goes on after all")[2]
    assert all(label in told for label in hand)


@pytest.mark.parametrize(
    ("way", "heard"), [("stop", "Ani stopped for tonight"), ("playon", "A bot is playing for Ani")]
)
def test_quitting_asks_what_becomes_of_the_others(terminals, way, heard):
    ani, ben = mid_deal(terminals)
    assert "Ben must wait or deal again" in ani.type("quit")
    assert not ani.running.done()
    ani.type(way)
    terminals.wait(1)
    assert ani.running.done()
    assert heard in ben.read()


def test_two_tables_of_one_name_are_listed_to_choose_from(terminals):
    hosts = [terminals.gather("text", [name], wait_for=4)[0] for name in TWO]
    chen = terminals.open("Chen", "text", intents.Join("kitchen"))
    assert "2. Kitchen" in chen.read()
    chosen = chen.view.tables[1].id
    chen.type("join 2")
    assert [host.table.id == chosen for host in hosts] == [
        "Chen sat down" in h.read() for h in hosts
    ]


def test_saved_matches_are_listed_resumed_and_given_up(terminals):
    ani = terminals.open("Ani", "text")
    for variant in ("spot", "omnibus"):
        ani.type(f"set variant {variant}", "bots casual")
        assert ani.table.seats[1].level == "casual"
        ani.send(intents.Leave(keep_seat=True))
        terminals.wait(1)
    assert "2. Ani" in ani.read()
    ani.type("forget 1")
    assert len(ani.view.saved) == 2
    ani.type("forget 1", "name Անի")
    ani.type("resume 1")
    assert ani.table.rules.variant == "spot"
    assert ani.table.seats[0].name == settings.load()[0].name == "Անի"


def test_the_laptop_confirms_a_guests_new_browser(terminals):
    (ani,) = terminals.gather("text", ["Ani"], wait_for=2)
    Phone(ani.laptop, "Nare")
    new = Phone(ani.laptop, "another browser", "Nare", sit=False)
    terminals.wait_until(lambda: ani.table.must_move)
    new.act(intents.IAm(new.table.identity.choices[0].id))
    terminals.wait(0.5)
    assert "says that it is Nare" in ani.read()
    assert "Nare moved to another phone" in ani.type("yes")
    assert new.table.you == 1
