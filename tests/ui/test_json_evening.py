"""`--ui json` on real nodes: several matches, and tables that split."""

import pytest

from lanhearts.cli.judge import judge
from lanhearts.rules import Position
from lanhearts.views import intents
from tests.sim.tables import Phone, played

TWO = ("Ani", "Ben")


def followed(terminal):
    """The deals as a script of the first release keeps them: a later event replaces an earlier."""
    plays, deals = [], {}
    for event in terminal.events("play", "turn", "deal"):
        if event["event"] == "play":
            plays.append([event["deal"], event["seat"], event["card"]])
            continue
        position = event["position"]
        told = [[position["deal"], *play] for play in position.get("plays", ())]
        assert plays[len(plays) - len(told) :] == told
        if event["event"] == "deal":
            assert judge(Position.from_dict(position))["scores"] == event["scores"]
            assert (
                position["deal"] == 1 or position["scores"] == deals[position["deal"] - 1]["scores"]
            )
            deals[position["deal"]] = event
    return deals


def split(terminals, deals):
    ani, ben = terminals.gather("json", TWO, {"deals": deals})
    ani.play_on(), ben.play_on()
    terminals.wait_until(played(ani, 9))
    ani.plays = ben.plays = False
    terminals.wait(1)
    terminals.cut(ben.laptop)
    terminals.wait_until(
        lambda: all(t.table.hold and t.table.hold.kind == "stuck" for t in (ani, ben))
    )
    return ani, ben


def test_rules_and_ready_sent_the_instant_after_over_start_the_next_match(terminals):
    ani, ben = terminals.gather("json", TWO, config={"matches": 2})
    ani.type({"say": "again?"})
    terminals.play_out(ani, ben)
    ani.plays = ben.plays = False
    ani.type({"rules": {"variant": "spot", "deals": 1}}, {"ready": True})
    terminals.wait_until(lambda: ben.table.rules.variant == "spot" and ben.table.seats[0].ready)
    room = ben.events("table")[-1]
    assert (room["number"], room["started"], room["rules"]["variant"]) == (2, False, "spot")
    assert [seat and seat["ready"] for seat in room["seats"]] == [True, False, None, None]
    assert room["match"] != ben.events("table")[0]["match"]

    ben.type({"ready": True})
    terminals.play_out(ani, ben)
    terminals.wait(1)
    for terminal in (ani, ben):
        assert terminal.running.result() is None
        assert [len(terminal.events(kind)) for kind in ("over", "chat", "error")] == [2, 1, 0]
        assert [row["matches"] for row in terminal.events()[-1]["tally"]] == [2, 2]


@pytest.mark.parametrize(
    ("rules", "code"), [({"variant": "bridge"}, "bad-rules"), ({"players": []}, "bad-rules")]
)
def test_refused_rules_hold_up_no_later_line(terminals, rules, code):
    (ani,) = terminals.gather("json", ["Ani"], wait_for=2)
    ani.type({"rules": rules}, {"bot": [3, "casual"]}, {"swap": [0, 1]}, {"rename": "Անի"})
    (error,) = ani.events("error")
    assert (error["error"], "?" in error["message"]) == (code, False)
    table = ani.events("table")[-1]
    assert (table["you"], table["seats"][1]["name"], table["levels"][3]) == (1, "Անի", "casual")
    assert [news["code"] for news in ani.events("news")] == ["renamed"]


def test_a_deal_that_a_branch_dropped_is_told_again_on_the_way_back(terminals):
    ani, ben = split(terminals, deals=1)
    parent, interrupted = ani.table.id, ani.table.deal.position
    ani.type({"continue": True})
    terminals.wait_until(lambda: ani.table.id != parent and ani.table.must_move)
    (void,) = ani.events("void")
    assert (void["deal"], void["missing"]) == (1, ["Ben"])

    terminals.mend()
    terminals.wait_until(lambda: ani.table.id == parent)
    terminals.play_out(ani, ben)
    assert followed(ani) == followed(ben)
    assert followed(ani)[1]["position"]["hands"][0] == list(interrupted.hands[0])


def test_the_deals_of_the_branch_that_gives_way_are_taken_back(terminals):
    pair = split(terminals, deals=3)
    for terminal in pair:
        terminal.type({"continue": True})
        terminal.play_on()
        terminals.wait_until(lambda t=terminal: t.table.results and played(t, 5)())
        terminal.plays = False
    terminals.mend()
    terminals.wait_until(lambda: len({terminal.table.id for terminal in pair}) == 1)
    terminals.play_out(*pair)

    assert followed(pair[0]) == followed(pair[1])
    assert [event["deals"] for each in pair for event in each.events("rewind")] == [0]
    assert len({event["match"] for each in pair for event in each.events("table")}) == 1


def test_a_script_is_asked_for_every_card_also_after_its_claim(terminals):
    (ani,) = terminals.gather("json", ["Ani"], {"deals": 40, "passing": "none"})
    while not (turn := ani.events("turn")[-1]).get("claim"):
        ani.type({"play": turn["legal"][-1]})
    asked = len(ani.events("turn"))
    ani.type({"claim": True})
    assert ani.events("claim")[-1]["seat"] == 0
    assert len(ani.events("turn")) > asked


def test_a_script_gets_a_hint_and_confirms_a_guests_new_browser(terminals):
    (ani,) = terminals.gather("json", ["Ani"], wait_for=2)
    Phone(ani.laptop, "Nare")
    terminals.wait_until(lambda: ani.table.must_move)
    ani.type({"hint": True})
    assert len(ani.events("hint")[0]["cards"]) == 3

    new = Phone(ani.laptop, "another browser", "Nare", sit=False)
    terminals.wait(0.5)
    new.act(intents.IAm(new.table.identity.choices[0].id))
    terminals.wait(0.5)
    (asked,) = ani.events("browser")
    ani.type({"confirm": asked["guest"]})
    assert (asked["name"], new.table.you) == ("Nare", 1)
