"""Every screen of the window in a telling state, for the contact sheet and the tests."""

from functools import cache, partial
from unittest import mock

from msgspec.structs import replace

from lanhearts import coach, paths
from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui.window.screens.doctor import DoctorScreen
from lanhearts.views import (
    Actions,
    AppView,
    BrowserMove,
    ChatLine,
    Hold,
    Invitation,
    KnownGuest,
    Leaving,
    Listing,
    Nearby,
    NextMatch,
    Notice,
    OtherTable,
    OtherVersion,
    Phones,
    Resumable,
    SeatView,
    TallyRow,
    VoidDeal,
)
from lanhearts.views.advice import Reason, ReviewItem
from lanhearts.views.intents import Join
from tests.archive.matches import ANI, file_all, random_match
from tests.ui.sample_views import SampleDeal, finished_match
from tests.ui.window.driver import Driver, at_table

LOBBY = AppView(name="Ani", person="p0", address="192.168.1.23:41414")
KITCHEN = Listing(
    id="t1",
    name="Kitchen",
    address="192.168.1.7:41414",
    rules=Rules(queen_breaks_hearts=True),
    seats=(SeatView(name="Aram", person="p1"), SeatView(name="Նարե", person="p2"), None, None),
)
BALCONY = Listing(
    id="t2",
    name="Balcony",
    address="192.168.1.9:41414",
    rules=Rules(variant="omnibus"),
    seats=(
        SeatView(name="Davit", person="p4", score=31),
        SeatView(name="Bot 2", bot=True, score=12),
        SeatView(name="Mariam", person="p5", score=44),
        SeatView(name="Bot 4", bot=True, score=57),
    ),
    started=True,
    free_seats=(1, 3),
    private=True,
)
PEOPLE = (Nearby(id="p3", name="Grandma Rose"), Nearby(id="p4", name="Davit", table="Balcony"))
SAVED = Resumable(
    id="m1",
    name="Kitchen",
    rules=Rules(),
    players=("Ani", "Aram", "Նարե", "Bot 4"),
    people=(True, True, True, False),
    scores=(9, 31, 12, 26),
    saved_at=1_790_000_000,
    phones=True,
)
BUSY = replace(
    LOBBY,
    people=PEOPLE,
    tables=(BALCONY, KITCHEN),
    invitations=(Invitation(name="Aram", table=KITCHEN),),
    saved=(SAVED,),
)
PHONES = Phones(
    url="http://192.168.1.23:41480/#k=Zk3vT0b8qLw2mXc9RrYd1A",
    short_url="http://192.168.1.23:41480",
    code="482913",
    addresses=("192.168.1.23", "10.8.0.2"),
)
HOUSE_RULES = Rules(variant="teams", queen_breaks_hearts=True, moon="safe")
CHAT = (
    ChatLine(serial=1, name="Aram", seat=1, text="Who has the queen?"),
    ChatLine(serial=2, name="Նարե", seat=2, text="Ես՝ ոչ"),
    ChatLine(serial=3, name="Grandma Rose", seat=3, emote="laugh"),
)
sample = cache(SampleDeal)
finished = cache(finished_match)


def table(view, start, **fields):
    return start(at_table(view, **fields)).wait(5)


def chosen_pass(start):
    view = sample().passing(passed=(1,))
    window = table(view, partial(start, tips=True))
    for card in view.deal.legal[-3:]:
        window.click_card(card)
    return window.wait(2)


def playing(start):
    deal = sample(seed=5, number=3, bots=(1,))
    views = (deal.my_turn(trick) for trick in range(2, 13))
    view = next(view for view in views if len(view.deal.trick) == 3)
    return table(view, partial(start, muted=False)).click_card(view.deal.legal[0]).wait(2)


def refused(start):
    views = (sample(bots=(1, 3)).my_turn(trick) for trick in range(1, 13))
    view = next(view for view in views if view.deal.refusals)
    return table(view, start).click_card(next(iter(view.deal.refusals))).wait(1)


def hinted(start):
    view = sample(seed=5, number=3).my_turn(3)
    card = view.deal.legal[0]
    return table(
        replace(view, hint=(card,), hint_reason=coach.explain(view.deal.position, (card,))), start
    )


def claiming(start):
    views = (sample().my_turn(trick) for trick in range(10, 0, -1))
    view = next(view for view in views if not view.deal.trick)
    return table(replace(view, actions=Actions(claim=True, hint=True)), start)


def between(start):
    view = sample(number=2, bots=(1,)).scored(reading=(0, 3), actions=Actions(proceed=True))
    return table(view, start).wait(2)


def second_match_over(start, **changes):
    wins = (("Ani", 2), ("Aram", 1), ("Նարե", 0), ("Grandma Rose", 0))
    fields = {
        "match_number": 3,
        "tally": tuple(TallyRow(person=name, name=name, matches=3, wins=n) for name, n in wins),
        "next_match": NextMatch(ready=("Aram", "Նարե"), awaited=("Ani", "Grandma Rose")),
        "actions": Actions(ready=True, sit_out=True, move_on=True),
    }
    return table(replace(finished(), **fields | changes), start).wait(2)


def void_deal(start):
    view = sample(number=3).scored()
    void = VoidDeal(
        after=2, missing=("Aram",), players=view.results[0].players, points=(0, 14, 2, 0)
    )
    checked = replace(view.results[-1], shufflers=("Ani", "Aram"), kept_by=("", "", "Ani", "Aram"))
    return table(replace(view, results=(*view.results[:-1], checked), voids=(void,)), start).press(
        "s"
    )


def chatting(start):
    window = table(sample().after(6), start)
    return window.show(sample().after(6, chat=CHAT)).press("c").type("Not me")


def doctor(start):
    from lanhearts.net.doctor.diagnosis import Finding
    from lanhearts.ui.doctor_words import advice

    window = start(LOBBY)
    with mock.patch.object(window.app, "background"):
        window.app.open(DoctorScreen)
    found = (Finding("client-isolation", "192.168.1.7"), Finding("this-machine", "192.168.1.23"))
    window.app.screen.findings = [advice(finding) for finding in found]
    return window.draw()


def stopped(start):
    window = start(LOBBY)
    window.client.failure = _("The game stopped unexpectedly; start it again and choose Resume.")
    return window.draw()


def with_history(start):
    file_all(paths.home(), [random_match(seed) for seed in range(8)])
    return start(replace(LOBBY, person=ANI.person))


def score_sheet(start):
    return table(sample(number=5, moon=True).scored(), start).press("s")


def review(start):
    window = score_sheet(start)
    position = window.app.table.results[-1].position
    own = [at for at, play in enumerate(position.plays) if play.seat == 0]
    cards = [position.plays[at].card for at in own]
    mistakes = [
        ReviewItem(index=at, played=played, better=better, cost=cost, kind="lead", reason=reason)
        for at, played, better, cost, reason in [
            (own[4], (cards[4],), (cards[9],), 6.2, Reason("spend-high", (cards[9],))),
            (None, position.passes[0], position.hands[0][-3:], 2.4, Reason("pass-tops")),
        ]
    ]
    with mock.patch.object(window.app, "background", lambda _work, done: done(mistakes)):
        return window.click(_("Review my play")).draw()


def held(hold, start):
    return table(sample().after(9, hold=hold), start)


def waiting(start, rules=None, people=2, **fields):
    return start(at_table(sample(rules).waiting(people), people=PEOPLE, **fields))


# Each takes `start`, which makes a Driver from a view, and returns that driver.
SCREENS = {
    "welcome": lambda start: start(ask_name=True).type("Անի"),
    "home-empty": lambda start: start(LOBBY),
    "home": lambda start: start(BUSY).press("tab"),
    "address": lambda start: start(LOBBY).click(_("Join by address")),
    "latecomer": lambda start: start(BUSY).click("join:t2"),
    "password": lambda start: start(BUSY).click("watch:t2").type("apricot"),
    "searching": lambda start: (
        start().click(_("Quick match")).show(replace(LOBBY, stage="searching"))
    ),
    "failure": lambda start: start(replace(LOBBY, failure=Notice("unreachable", "192.168.1.7"))),
    "doctor": doctor,
    "new-table": lambda start: start().click(_("New table")),
    "new-table-more": lambda start: start().click(
        _("New table"), "variant:teams", "players:5", "fold"
    ),
    "settings": lambda start: start().click(_("Settings")),
    "rules": lambda start: start().click(_("How to play")),
    "keys": lambda start: start().click(_("How to play"), "page:keys"),
    "waiting": waiting,
    "waiting-five": lambda start: waiting(start, Rules(players=5), 3).click("swap:1"),
    "waiting-six": lambda start: waiting(start, Rules(players=6), 4, phones=PHONES).press("escape"),
    "firewall": lambda start: waiting(start).click(_("Phones and friends")),
    "phones": lambda start: waiting(start, phones=replace(PHONES, guests=2)),
    "phones-stuck": lambda start: waiting(start, phones=replace(PHONES, nobody_came=True)),
    "pass": chosen_pass,
    "play": playing,
    "refused": refused,
    "six": lambda start: table(sample(Rules(players=6)).my_turn(2), partial(start, tips=True)),
    "three": lambda start: table(sample(Rules(players=3), bots=(1, 2)).after(8), start),
    "five": lambda start: table(sample(Rules(players=5), bots=(2, 4)).after(14), start),
    "teams": lambda start: table(sample(Rules(variant="teams"), bots=(1, 2)).after(23), start),
    "flat": lambda start: table(sample(bots=(3,)).after(15), partial(start, flat_view=True)),
    "last-trick": lambda start: table(sample().after(9), start).press("l"),
    "chat": chatting,
    "menu": lambda start: table(sample().after(9), start).press("escape"),
    "leave": lambda start: table(sample().after(9), start).press("escape").click(_("Leave")),
    "absent": partial(held, Hold(kind="absent", names=("Aram",), seconds_left=21)),
    "stuck": partial(held, Hold(kind="stuck", names=("Aram", "Նարե"), drops_deal=True)),
    "hint": hinted,
    "claim": claiming,
    "between": between,
    "moon": lambda start: table(sample(Rules(players=6), moon=True).scored(), start).wait(2),
    "scores": score_sheet,
    "void": void_deal,
    "tv": lambda start: table(sample(number=2, you=None, bots=(2,)).after(19), start),
    "tv-between": lambda start: table(sample(number=2, you=None).scored(), start).wait(5),
    "over": lambda start: table(finished(), start),
    "over-again": second_match_over,
    "over-new-rules": partial(second_match_over, next_match=NextMatch(rules=HOUSE_RULES)),
    "tv-six": lambda start: table(sample(Rules(players=6), you=None).scored(), start).wait(5),
    "stopped": stopped,
    "statistics": lambda start: with_history(start).click(_("Statistics")),
    "history": lambda start: with_history(start).click(_("History")),
    "replay": lambda start: (
        score_sheet(start).click(_("Replay the deal")).press(*["right"] * 7).wait(5)
    ),
    "review": review,
}


def next_room(rules=HOUSE_RULES, **changes):
    """Before the third match, with two of three ready."""
    room = sample(rules, you=changes.pop("you", 0)).waiting(rules.players - 1)
    seats = tuple(s and replace(s, ready=n > 0, phone=n > 0) for n, s in enumerate(room.seats))
    tally = tuple(
        TallyRow(person=s.person, name=s.name, portrait=s.portrait, matches=2, wins=int(n < 2))
        for n, s in enumerate(filter(None, seats))
    )
    actions = room.actions if room.you is None else replace(room.actions, ready=True, sit_out=True)
    fields = {"seats": seats, "tally": tally, "needs_ready": True, "match_number": 3}
    return replace(room, **fields | {"actions": actions} | changes)


def unready(start):
    room = next_room()
    actions = replace(room.actions, ready=False, unready=True, starts_without=("Aram",))
    return start(at_table(replace(room, actions=actions)))


def living_room(view, start, **fields):
    window = start().click(_("Living room"))
    with mock.patch.object(window.app, "background", lambda work, done: done(work())):
        return window.show(at_table(view, **{"phones": PHONES} | fields)).wait(5)


def living_room_between(start, rules=HOUSE_RULES):
    file_all(paths.home(), [random_match(seed) for seed in range(8)])
    return living_room(next_room(rules, you=None), start, person=ANI.person)


def closing(start):
    may = Leaving(strands=("Նարե", "Grandma Rose"), resumable=True, play_on=True, stop=True)
    window = table(sample().after(9, actions=Actions(leave=may)), start)
    window.app.quit()
    return window.draw()


ROSE = BrowserMove(guest=KnownGuest(id="g1", name="Grandma Rose"), at_once=True)
APART = OtherTable(names=("Aram", "Նարե"), ahead=True, deals_lost=2)
OLD_AND_NEW = replace(
    LOBBY,
    other_versions=(OtherVersion(address="192.168.1.8", newer=False),),
    tables=(replace(KITCHEN, needs_newer=True, has_room=False),),
)
NAMESAKES = replace(LOBBY, tables=(KITCHEN, replace(BALCONY, name="Kitchen")))
SCREENS |= {
    "saved": lambda start: start(
        replace(LOBBY, saved=(SAVED, replace(SAVED, id="m2", name="Ani", rules=HOUSE_RULES)))
    ).click(_("Resume")),
    "versions": lambda start: start(OLD_AND_NEW),
    "get-the-game": lambda start: start(replace(OLD_AND_NEW, phones=PHONES)).click(
        _("Get the game")
    ),
    "which-table": lambda start: start(first_intent=Join("kitchen")).show(
        replace(NAMESAKES, failure=Notice("several-tables"))
    ),
    "invite": lambda start: start(BUSY).click("invite:p3"),
    "profile": lambda start: waiting(start).click("profile"),
    "next-room": lambda start: start(at_table(next_room())),
    "start-without": lambda start: unready(start).click(_("Start anyway")),
    "change-rules": lambda start: unready(start).click(_("Change the rules")),
    "invited": lambda start: table(sample().after(9), start, invitations=BUSY.invitations),
    "new-browser": lambda start: table(sample().after(9, browser_moves=(ROSE,)), start),
    "other-table": lambda start: table(
        sample().after(9, other_table=APART, actions=Actions(rejoin=True)), start
    ),
    "offline": partial(held, Hold(kind="stuck", offline=True, go_on_in_s=24)),
    "free-a-seat": lambda start: (
        table(sample().after(9), start).press("escape").click(_("Free a seat"))
    ),
    "closing": closing,
    "tv-gathering": lambda start: living_room(sample(you=None).waiting(2), start),
    "tv-free-seat": lambda start: living_room(sample(you=None, bots=(2,)).after(19), start),
    "tv-tally": living_room_between,
    "tv-tally-six": partial(living_room_between, rules=Rules(players=6)),
}


def open_screen(name, size):
    return SCREENS[name](partial(Driver, size=size))
