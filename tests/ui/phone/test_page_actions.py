"""The page offers the node's list of actions, and nothing else."""

from msgspec.structs import replace

from lanhearts.rules import Rules
from lanhearts.views import (
    Actions,
    BrowserMove,
    Hold,
    Identity,
    KnownGuest,
    NextMatch,
    Notice,
    OtherTable,
    TallyRow,
    VoidDeal,
    intents,
)
from lanhearts.views.advice import Reason
from tests.ui.phone.scenes import SAMPLE, heard, in_every_engine, show
from tests.ui.sample_views import SampleDeal, finished_match

ROOM, OVER = SAMPLE.waiting(), finished_match(Rules(deals=2))
WATCHED = SampleDeal(you=None, bots=(2,))
TEAMS = SampleDeal(Rules(variant="teams")).waiting()
THERE = OtherTable(names=("Aram",), ahead=True, deals_lost=1)
NARE = KnownGuest(id="07", name="Nare", seated=True)


def held(kind, **fields):
    return SAMPLE.after(3, hold=Hold(kind=kind, names=("Aram",), **fields))


# A view, the actions that it lists, what the guest taps, and what the node must hear.
OFFERS = [
    (WATCHED.waiting(), {"sit": (3,)}, ["Sit here"], intents.Sit(3)),
    (WATCHED.after(3), {"sit": (2,)}, ["Take a seat", "#line-2"], intents.Sit(2)),
    (ROOM, {"ready": True}, ["Ready"], intents.Ready()),
    (ROOM, {"unready": True}, ["Not ready"], intents.Ready(on=False)),
    (ROOM, {"sit_out": True}, ["Sit out"], intents.SitOut()),
    (
        ROOM,
        {"start": True, "starts_without": ("Aram",)},
        ["Start now", "Start the match"],
        intents.Start(),
    ),
    (ROOM, {"swap_seats": True}, ["#seat-1", "#line-3"], intents.SwapSeats(1, 3)),
    (TEAMS, {"swap_seats": True}, ["#seat-1", "Play as my partner"], intents.SwapSeats(1, 2)),
    (ROOM, {"set_bot": (2,)}, ["Rules", "Casual"], intents.SetBot(2, "casual")),
    (ROOM, {"set_rules": True}, ["Rules", "Omnibus"], intents.SetRules({"variant": "omnibus"})),
    (ROOM, {"send_away": (1,)}, ["#seat-1", "Send away", "Send away"], intents.SendAway(1)),
    (SAMPLE.after(3), {"nudge": (3,)}, ["#seat-3", "Nudge"], intents.Nudge(3)),
    (SAMPLE.my_turn(9), {"claim": True}, ["The rest are mine"], intents.Claim()),
    (SAMPLE.scored(), {"proceed": True}, ["Continue"], intents.Proceed()),
    (SAMPLE.after(3), {"call_break": True}, ["Menu", "Tea break"], intents.TeaBreak()),
    (SAMPLE.after(3), {"take_over": True}, ["Play myself"], intents.Autopilot(on=False)),
    (held("break"), {"end_break": True}, ["Resume the match"], intents.TeaBreak(on=False)),
    (
        held("absent", seconds_left=9),
        {"keep_waiting": True},
        ["Keep waiting"],
        intents.KeepWaiting(),
    ),
    (held("absent"), {"stop_waiting": True}, ["Stop waiting"], intents.KeepWaiting(on=False)),
    (
        held("stuck", drops_deal=True),
        {"go_on": True},
        ["Go on without them…", "Go on without them"],
        intents.ContinueWithBots(),
    ),
    (SAMPLE.after(3, other_table=THERE), {"rejoin": True}, ["Join them"], intents.Rejoin()),
    (replace(held("stuck"), other_table=THERE), {"rejoin": True}, ["Join them"], intents.Rejoin()),
]


def test_each_listed_action_has_its_way_and_no_other_is_offered(ani, laptop):
    for view, actions, taps, intent in OFFERS:
        show(ani, laptop, replace(view, actions=Actions()))
        assert not ani.texts("[data-action], #take-seat, .inviting, #banner button"), intent
        show(ani, laptop, replace(view, actions=Actions(**actions)))
        for tap in taps:
            assert laptop.sent == []
            (ani.tap if tap.startswith("#") else ani.press)(tap)
        assert heard(ani, laptop) == intent
        if ani.texts("dialog"):
            ani.press("Close")


def test_a_seat_and_the_rules_offer_nothing_that_is_not_listed(ani, laptop):
    for view in (ROOM, SAMPLE.passing()):
        show(ani, laptop, replace(view, actions=Actions()))
        ani.tap("#seat-1")
        assert ani.texts(".sheet-body") and not ani.texts(".sheet-body button")
        ani.press("Close")
    ani.press("Menu")
    ani.press("Rules")
    assert ani.texts(".sheet-body button, .sheet-body input") == ["How to play"]


@in_every_engine
def test_a_match_ends_on_its_last_deal_then_a_celebration_that_waits_for_its_owner(ani, laptop):
    tally = (TallyRow(person="p1", name="Aram", matches=3, wins=2),)
    after = NextMatch(ready=("Aram",))
    offered = Actions(ready=True, sit_out=True, move_on=True)
    show(ani, laptop, replace(OVER, actions=offered, tally=tally, next_match=after))
    ani.sees(".taken")
    ani.press("Continue")
    ani.sees("#end-of-match", "Ready for the next match: Aram")
    assert ani.texts(".ranking td") == ["3", "2"] and ani.texts(".awards li")
    for rules, told in [(OVER.rules, []), (Rules(variant="omnibus"), [True])]:
        show(ani, laptop, replace(laptop.view, next_match=replace(after, rules=rules)))
        assert [text.startswith("Next match: Omnibus") for text in ani.texts("#next-rules")] == told
    for label, intent in [("Ready", intents.Ready()), ("Rules and seats", intents.MoveOn())]:
        ani.press(label)
        assert heard(ani, laptop) == intent


def test_a_half_typed_message_stays_when_the_table_changes(ani, laptop):
    ani.press("Chat")
    ani.type("#message", "One more?")
    show(ani, laptop, replace(ROOM, id="next"))
    assert ani.texts("#message") and ani.value("#message") == "One more?"


def test_news_a_lost_chair_and_a_void_deal_are_told(ani, laptop):
    void = VoidDeal(after=1, missing=("Aram",), players=SAMPLE.players, points=(0, 13, 0, 0))
    news = (Notice("sat-down", "Nare", serial=1),)
    ani.js("() => { window.setTimeout = () => 0 }")  # so that the news cannot pass unseen
    show(ani, laptop, replace(SAMPLE.scored(), you=None, unseated=True, news=news, voids=(void,)))
    assert "Nare" in ani.texts(".headline")[0]
    assert "no longer have a seat" in ani.texts("#aside")[0]
    ani.press("Score sheet")
    rows = ani.texts(".score-sheet tbody tr")
    assert ["Not counted" in row for row in rows] == [False, True, False]
    assert "Aram: 13" in rows[1]


def test_each_new_hand_after_a_void_deal_says_why_until_a_trick_is_taken(ani, laptop):
    void = VoidDeal(after=1, missing=("Aram",), players=SAMPLE.players, points=(0, 0, 0, 0))
    for voids in ((void,), (void, void)):
        show(ani, laptop, SAMPLE.passing(voids=voids))
        assert "could not go on without Aram" in ani.texts("#aside")[0]
        ani.tap("#aside button")
        ani.sees_no("#aside .strip")
        show(ani, laptop, SAMPLE.after(5, voids=voids))
    show(ani, laptop, SAMPLE.passing(voids=(replace(void, after=0),)))
    assert not ani.texts("#aside .strip")


def test_a_new_browser_with_a_guests_name_is_asked_who_it_is_and_takes_that_name(phones, laptop):
    laptop.show(WATCHED.after(3, identity=Identity(name="nare", choices=(NARE,))))
    phone = phones().come_in(laptop.phones.url, "nare")
    phone.tap("#guest-07")
    assert heard(phone, laptop) == intents.IAm("07")
    show(phone, laptop, WATCHED.after(3, identity=Identity(name="nare", asked=NARE)))
    phone.sees("#aside", "confirm that you are Nare")
    show(phone, laptop, SAMPLE.after(3, identity=Identity(name="Nare", portrait="bob")))
    phone.reload()
    phone.until(lambda: "bob" in laptop.portraits.values())
    assert laptop.presence[-1][1] == "Nare"


def test_a_move_to_another_browser_is_confirmed_and_can_be_taken_back(ani, laptop):
    show(ani, laptop, SAMPLE.after(3, browser_moves=(BrowserMove(guest=NARE, at_once=False),)))
    ani.sees("#aside", "from the next deal")
    ani.press("No")
    assert heard(ani, laptop) == intents.ConfirmMove("07", yes=False)
    show(ani, laptop, WATCHED.after(3, identity=Identity(displaced=NARE)))
    ani.press("Play here")
    assert heard(ani, laptop) == intents.IAm("07")


def test_a_tip_is_given_twice_a_hint_says_why_and_a_table_can_forbid_both(ani, laptop):
    shown = []
    for turn in "abc":
        show(ani, laptop, SAMPLE.passing(turn_id=turn))
        shown.append(len(ani.texts("[data-kind=tip]")))
    assert shown == [1, 1, 0]
    hint = SAMPLE.position.hands[0][:3]
    show(ani, laptop, SAMPLE.passing(hint=hint, hint_reason=Reason("tip-lead")))
    assert "lead" in ani.texts("[data-kind=hint]")[0]
    ani.js("() => localStorage.removeItem('lanhearts.1.tip-pass')")
    show(ani, laptop, SAMPLE.passing(turn_id="d", hints=False))
    assert not ani.texts("#hint, .strip")


def test_a_new_guest_is_taught_the_first_trick_and_returns_to_the_table(ani, laptop):
    ani.press("Teach me")
    ani.sees("[data-kind=coach]", "that is a trick")
    ani.until(ani.playable)
    ani.move()
    ani.press("Go to the table")
    ani.sees("#centre", "Kitchen")
    assert laptop.sent == [] and not ani.texts(".strip")


def test_a_lesson_gives_way_to_the_guests_match_and_says_so_until_they_move(ani, laptop):
    ani.press("Teach me")
    ani.sees("[data-kind=coach]")
    show(ani, laptop, replace(SAMPLE.passing(), phase="dealing", deal=None, must_move=False))
    show(ani, laptop, SAMPLE.passing())
    assert "your real cards" in ani.texts("#aside")[0] and len(ani.cards()) == 13
    show(ani, laptop, SAMPLE.my_turn())
    assert "your real cards" not in ani.texts("#aside")[0]
