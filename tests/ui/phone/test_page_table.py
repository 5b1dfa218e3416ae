"""What the page shows of a table, and that all of it fits."""

import time
from itertools import combinations

import pytest
from msgspec.structs import replace

from lanhearts.rules import Rules
from lanhearts.views import ChatLine, Hold
from tests.ui.phone.guest import SIDEWAYS, SMALL, UPRIGHT
from tests.ui.phone.scenes import SAMPLE, in_every_engine, show
from tests.ui.sample_views import SampleDeal, finished_match

LONG = (
    "Grandma Rose",
    "Grandma Ruth",
    "Հովհաննես Մկրտչյան",
    "Maximiliana Wolfeschlegel Senior",
    "Maximiliana Wolfeschlegel Junior",
    "Alexandra",
)
WATCH_THE_LAST_CARD = """(card) => {
  const seen = (window.seen = { lying: false, underTheSummary: false });
  new MutationObserver(() => {
    const lying = Boolean(document.querySelector(`#trick [data-card="${card}"]`));
    seen.lying ||= lying;
    seen.underTheSummary ||= lying && Boolean(document.querySelector("#summary .panel"));
  }).observe(document.body, { subtree: true, childList: true });
}"""


@in_every_engine
def test_a_whole_deal_in_motion_ends_on_the_last_trick_and_then_the_cards_taken(phones, laptop):
    phone = phones(motion=True).come_in(laptop.phones.url)
    *views, scored = SAMPLE.views()
    for view in views[:-2]:
        laptop.show(view)
        time.sleep(0.003)
    show(phone, laptop, views[-2])
    phone.js(WATCH_THE_LAST_CARD, SAMPLE.plays[-1].card)
    show(phone, laptop, scored)
    phone.sees("#summary li")
    assert phone.js("() => window.seen") == {"lying": True, "underTheSummary": False}
    assert not phone.cards("#trick > *, #hand .card")
    deal = SAMPLE.position.replay()
    own = {card for card in deal.taken(0) if SAMPLE.rules.value(card)}
    assert set(phone.cards(".own .taken > *")) == own and len(phone.cards(".taken > *")) == 14

    show(phone, laptop, SampleDeal(number=3, bots=(2,)).passing())
    phone.press("Last trick")
    phone.sees("dialog", "The last trick of deal 2")
    shown = phone.js("() => [...document.querySelectorAll('.spread img')].map((one) => one.src)")
    assert [name[-6:-4] for name in shown] == [play.card for play in deal.tricks[-1].plays]


def test_the_suit_led_the_winning_card_and_a_heart_in_the_trick_are_marked(ani, laptop):
    def first_heart(view):
        trick = view.deal.trick if view.deal else ()
        return trick[1:] and not view.deal.hearts_broken and trick[-1].card.suit == "H"

    deals = (SampleDeal(seed=seed) for seed in range(20))
    view = next(view for deal in deals for view in deal.views() if first_heart(view))
    show(ani, laptop, view)
    led = view.deal.trick[0].card.suit
    highest = max((card for _, card in view.deal.trick if card.suit is led), key=lambda c: c.rank)
    assert ani.cards("#trick .winning") == [highest]
    assert ani.texts("#led b") == [led.sign]
    assert ani.texts(".heading p") == ["Hearts are broken"]


def test_the_table_stays_where_it_is_when_a_tip_comes_and_goes(ani, laptop):
    stage = "() => document.querySelector('#stage').offsetHeight"
    for size in (UPRIGHT, SIDEWAYS):
        ani.turn(size)
        show(ani, laptop, SAMPLE.passing(hints=False))
        without = ani.js(stage)
        show(ani, laptop, SAMPLE.passing())
        assert ani.texts("[data-kind=tip]") and ani.js(stage) == without


def test_while_the_last_trick_lies_no_point_is_shown_twice(ani, laptop):
    scored = SAMPLE.scored()
    show(ani, laptop, SAMPLE.after(len(SAMPLE.plays) - 1))
    assert ani.texts(".plate .cost")
    ani.js("() => { window.setTimeout = () => 0 }")  # so that the trick stays
    show(ani, laptop, scored)
    assert ani.texts(".figures") == [str(seat.score) for seat in scored.seats]


def test_received_cards_name_their_giver(ani, laptop):
    show(ani, laptop, view := SAMPLE.my_turn())
    assert ani.texts(".strip")[0].startswith("Aram passed you")
    assert set(ani.cards(".card.received")) == set(view.deal.received)


def test_a_label_declines_a_name_whether_or_not_it_has_a_seat(ani, laptop):
    seats = list(SAMPLE.after(1).seats)
    seats[2] = replace(seats[2], claimed_by="Անի", keeper="Արամ")
    show(ani, laptop, SAMPLE.after(1, seats=tuple(seats)))
    for label in ("Menu", "Հայերեն", "Փակել"):
        ani.press(label)
    ani.tap("#seat-2")
    ani.sees("dialog", "Անին")
    ani.sees("dialog", "Արամի ")


def test_an_emote_over_a_result_says_whose_it_is(ani, laptop):
    view = finished_match(Rules(deals=1))
    show(ani, laptop, view)
    ani.sees("#summary .panel")
    ani.js("() => { window.setTimeout = () => 0 }")
    line = ChatLine(serial=1, name=view.seats[1].name, seat=1, emote="smile")
    show(ani, laptop, replace(view, chat=(line,)))
    ani.sees(".headline", f"{line.name}: (Smile)")


def test_faces_react_to_the_turn_to_absence_and_to_an_emote(ani, laptop):
    view = next(view for view in SAMPLE.views() if view.deal and view.deal.turn == 1)
    seats = (*view.seats[:3], replace(view.seats[3], away=True))
    show(ani, laptop, view)
    chat = (ChatLine(serial=1, name="Ani", seat=0, emote="angry"),)
    ani.js("() => { window.setTimeout = () => 0 }")  # so that the reaction cannot pass unseen
    show(ani, laptop, replace(view, seats=seats, chat=chat))
    moods = "() => [...document.querySelectorAll('.plate img')].map((one) => one.src.split('/'))"
    files = ani.js(moods)
    assert [file[-1][:-4] for file in files] == ["cross", "thinking", "calm", "asleep"]
    assert files[2][-2] == "bear"


def test_in_teams_the_partner_is_named_and_each_team_has_one_score(ani, laptop):
    view = finished_match(Rules(variant="teams"))
    show(ani, laptop, SampleDeal(view.rules).after(1))
    assert ani.texts("#seat-2 .partner") == ani.texts(".partner") == ["Partner"]
    show(ani, laptop, view)
    ani.press("Score sheet")
    assert ani.texts("tfoot td") == [str(seat.score) for seat in view.seats[:2]]
    assert ani.texts("thead .name") == ["Ani", "Նարե", "Aram", "Grandma Rose"]


def test_the_winner_is_at_the_top_of_a_chart_with_named_axes(ani, laptop):
    show(ani, laptop, view := finished_match())
    ani.press("Continue")
    ends = ani.js("""() => [...document.querySelectorAll(".chart polyline")].map((line) =>
      [line.points.getItem(line.points.length - 1).y, line.parentNode.style.stroke])""")
    assert min(ends)[1] == f"var(--seat-{view.winners[0]})"
    assert {"Deal", "Score"} <= set(ani.page.locator(".chart text").all_text_contents())


# Everything that is read or tapped, and the strip of each card that its neighbours leave free.
MEASURE = """() => {
  const parts = ".tag, .plate .avatar, #bar .button, .headline, #tools .button, #confirm, " +
    "#status:not(.unseen), #banner, .toast, #led, .strip, .played";
  const shown = [...document.querySelectorAll(parts)].filter((part) => part.offsetWidth);
  const boxes = shown.map((part) =>
    ({ name: part.id || part.className, plate: part.closest(".plate")?.id,
       ...part.getBoundingClientRect().toJSON() }));
  const strips = [...document.querySelectorAll("#hand .card")].map((card) => {
    const { left, top, width } = card.getBoundingClientRect();
    const hit = (_, x) => document.elementFromPoint(left + 2 * x, top + 28);
    return 2 * Array.from({ length: width / 2 }, hit).filter((one) => card.contains(one)).length;
  });
  return { boxes, strips };
}"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down)


def busy_moments(rules):
    sample = SampleDeal(rules, number=2, names=LONG)
    chat = (ChatLine(serial=rules.players, name="Aram", seat=1, text="Who has the queen? " * 9),)
    yield sample.passing()
    yield sample.my_turn()
    yield sample.after(2 * rules.players - 1, chat=chat)
    yield sample.my_turn(2, hold=Hold(kind="break", names=LONG[:1]))


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, SMALL], ids=str)
def test_at_every_table_nothing_covers_anything_and_each_card_fits_a_thumb(phones, laptop, size):
    phone = phones(size).come_in(laptop.phones.url, language="Հայերեն")  # the longer words
    faults = []
    for rules in (*(Rules(players=count) for count in (3, 5, 6)), Rules(variant="teams")):
        for moment, view in enumerate(busy_moments(rules)):
            where = f"{rules.players} players, moment {moment}"
            show(phone, laptop, replace(view, id=where))
            measured = phone.js(MEASURE)
            assert min(measured["strips"]) >= size[0] // 20 + 8 * (size != SIDEWAYS), where
            assert len(set(phone.texts(".plate .name"))) == rules.players
            for box in measured["boxes"]:
                inside = box["right"] <= size[0] and box["bottom"] <= size[1]
                if min(box["left"], box["top"]) < 0 or not inside:
                    faults.append((where, box["name"], "off the screen"))
            for one, other in combinations(measured["boxes"], 2):
                cards = ("played" in one["name"]) + ("played" in other["name"])
                together = cards == 2 or (one.get("plate") or 1) == other.get("plate")
                # A slanted card's box is larger than the card, and a circle's than the circle.
                slack = 12 if cards else 4 if "avatar" in one["name"] + other["name"] else 0.5
                if not together and overlap(one, other) > slack:
                    faults.append((where, one["name"], other["name"], overlap(one, other)))
    assert faults == []
