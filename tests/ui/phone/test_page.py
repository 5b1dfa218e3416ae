"""The page in Chromium, in front of a fake node."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from lanhearts.rules import Rules
from lanhearts.views import ChatLine, Hold, intents
from tests.ui.phone.browser import LAPTOP, SIDEWAYS, UPRIGHT
from tests.ui.phone.laptop import running_laptop
from tests.ui.sample_views import SampleDeal, finished_match

SAMPLE = SampleDeal(number=2, bots=(2,))
MUST_FOLLOW = next(
    view
    for view in SAMPLE.views()
    if view.deal and "must-follow-suit" in view.deal.refusals.values() and len(view.deal.legal) > 1
)


@pytest.fixture
def laptop():
    with running_laptop(SAMPLE.waiting()) as laptop:
        yield laptop


@pytest.fixture
def ani(phones, laptop):
    phone = phones().come_in(laptop.phones.url)
    expect(phone.page.locator(".plate")).to_have_count(4)
    return phone


def show(phone, laptop, view):
    """Returns once the page has drawn the view's hand."""
    laptop.show(view)
    hand = set(view.deal.hands[view.you]) if view.deal and view.you is not None else set()
    phone.until(lambda: set(phone.cards()) == hand)
    expect(phone.page.locator("#game")).to_have_attribute("data-phase", view.phase)


def heard(phone, laptop):
    """The next intent that reaches the node."""
    phone.until(lambda: laptop.sent)
    return laptop.sent.pop(0)[1]


def test_the_short_address_asks_for_the_code_and_then_offers_the_game(phones, laptop):
    phone = phones(LAPTOP)
    page = phone.page
    page.goto(laptop.phones.short_url)
    phone.press("Հայերեն")
    expect(page.locator("h1")).to_have_text("Հարթս")
    phone.press("English")
    page.fill("#code", f"{(int(laptop.phones.code) + 1) % 10**6:06}")
    phone.press("Come in")
    expect(page.get_by_role("alert")).to_contain_text("not the code")
    page.fill("#code", laptop.phones.code)
    phone.press("Come in")
    phone.press("Get the game")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the zip").click()
    assert zipfile.is_zipfile(download.value.path())
    assert laptop.presence == []


def test_a_card_is_played_only_once_confirmed_and_a_refused_one_says_why(ani, laptop):
    ani.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++ }")
    show(ani, laptop, MUST_FOLLOW)
    first, second = MUST_FOLLOW.deal.legal[:2]
    ani.tap_card(next(iter(MUST_FOLLOW.deal.refusals)))
    expect(ani.page.get_by_role("alert")).to_contain_text("You must follow suit")
    expect(ani.page.locator("#confirm")).to_be_disabled()
    ani.card(first).evaluate("card => { card.click(); card.click() }")  # a slip of the finger
    ani.tap_card(second)
    ani.confirm()
    assert heard(ani, laptop) == intents.PlayCard(second)

    box = ani.card(first).bounding_box()
    ani.page.mouse.move(box["x"] + 18, box["y"] + 28)
    ani.page.mouse.down()
    ani.page.mouse.move(180, 200, steps=3)
    ani.page.mouse.up()
    assert heard(ani, laptop) == intents.PlayCard(first)
    ani.tap_card(second)
    ani.page.wait_for_timeout(400)  # longer than a slip
    ani.tap_card(second)
    assert heard(ani, laptop) == intents.PlayCard(second)
    assert ani.page.evaluate("window.buzzes") == 1


def test_a_card_chosen_early_is_let_go_if_it_turns_out_not_to_be_legal(ani, laptop):
    show(ani, laptop, SAMPLE.after(len(MUST_FOLLOW.deal.position.plays) - 1))
    ani.tap_card(next(iter(MUST_FOLLOW.deal.refusals)))
    expect(ani.page.locator("#hand [aria-pressed=true]")).to_have_count(1)
    laptop.show(MUST_FOLLOW)
    expect(ani.page.locator("#confirm")).to_be_disabled()
    expect(ani.page.locator("#hand [aria-pressed=true]")).to_have_count(0)


def test_a_hint_chooses_the_pass_and_the_keyboard_can_change_it(ani, laptop):
    show(ani, laptop, SAMPLE.passing())
    ani.press("Hint")
    assert heard(ani, laptop) == intents.AskHint()
    hand = SAMPLE.position.hands[0]
    laptop.show(SAMPLE.passing(hint=hand[:3]))
    expect(ani.page.locator("#hand [aria-pressed=true]")).to_have_count(3)
    expect(ani.page.locator("#confirm")).to_be_enabled()
    for card in (hand[2], hand[5]):
        ani.card(card).press("Space")
    ani.page.press("#confirm", "Enter")
    assert heard(ani, laptop) == intents.PassCards((*hand[:2], hand[5]))


def test_each_pause_and_ending_offers_its_way_on(ani, laptop):
    def held(kind, **fields):
        return SAMPLE.after(3, hold=Hold(kind=kind, names=("Aram",), **fields))

    for view, label, intent in [
        (SAMPLE.waiting(), "Start the match", intents.Start()),
        (SampleDeal(you=None).waiting(), "Sit here", intents.Sit(3)),
        (held("break"), "Resume the match", intents.TeaBreak(on=False)),
        (held("absent", seconds_left=9), "Keep waiting", intents.KeepWaiting(on=True)),
        (held("absent"), "Stop waiting", intents.KeepWaiting(on=False)),
        (held("stuck"), "Continue with bots", intents.ContinueWithBots()),
        (finished_match(), "Rematch", intents.Rematch()),
    ]:
        laptop.show(view)
        ani.press(label)
        assert heard(ani, laptop) == intent

    show(ani, laptop, SampleDeal(you=None, bots=(2,)).after(3))
    ani.press("Take a seat")
    ani.page.locator("dialog .line").tap()
    assert heard(ani, laptop) == intents.Sit(2)


def test_names_and_chat_stay_text_on_every_sheet(ani, laptop):
    markup = "<img src=x onerror=alert(1)>"
    chat = (ChatLine(serial=1, name=markup, seat=1, text=markup),)
    sample = SampleDeal(number=2, names=[markup] * 4)
    show(ani, laptop, sample.after(6, chat=chat, name=markup, spectators=(markup,)))
    for sheet in ("Chat", "Score sheet", "Last trick", "Menu"):
        ani.press(sheet)
        expect(ani.page.locator("dialog")).to_contain_text(markup)
        ani.press("Close")
    assert ani.page.locator("img[src=x]").count() == 0

    ani.press("Chat")
    ani.page.fill("#message", "Բարև")
    laptop.show(sample.after(7))  # A move by another must not wipe what is being typed.
    expect(ani.page.locator("#trick [data-card]")).to_have_count(3)
    ani.press("Send")
    assert heard(ani, laptop) == intents.Say("Բարև")
    ani.press("Laugh")
    assert heard(ani, laptop) == intents.Say(emote="laugh")


def test_a_second_tab_and_a_restart_come_back_as_the_same_guest(ani, laptop):
    show(ani, laptop, SAMPLE.after(5))
    tab = ani.new_tab()
    tab.goto(laptop.phones.short_url)
    expect(tab.locator("#hand .card")).to_have_count(len(ani.cards()))
    tab.close()
    laptop.stop()
    expect(ani.page.locator("#banner")).to_contain_text("Looking for the laptop")
    laptop.start()
    show(ani, laptop, SAMPLE.after(9))
    expect(ani.page.locator("#banner")).to_be_empty()
    assert len({token for token, _, _ in laptop.presence}) == 1


def test_the_menu_changes_deck_and_language_and_asks_before_leaving(ani, laptop):
    show(ani, laptop, SAMPLE.passing())
    ani.press("Menu")
    ani.page.get_by_role("switch", name="Four-colour deck").tap()
    expect(ani.page.locator("#hand [src*=four-colour]").first).to_be_attached()
    ani.press("Հայերեն")
    expect(ani.page.locator("#status")).to_contain_text("Փոխանցեք")
    ani.press("English")
    ani.press("Give up my seat")
    expect(ani.page.locator("dialog")).to_contain_text("A bot will take your seat")
    assert laptop.sent == []
    ani.press("Give up my seat")
    assert heard(ani, laptop) == intents.Leave()


def test_a_page_whose_key_was_withdrawn_asks_for_the_code(ani, laptop, home):
    ani.press("Menu")
    laptop.stop()
    path = home / "phones" / "keys-1.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"key": "n" * 22}))
    laptop.start()
    expect(ani.page.locator("#code")).to_be_visible()
    expect(ani.page.locator("dialog")).to_be_hidden()


def test_a_link_with_a_token_that_has_no_seat_does_not_replace_the_guests_own(ani, laptop):
    ani.page.goto("about:blank")
    ani.page.goto(f"{laptop.phones.short_url}/#token={'c' * 32}&name=Other")
    expect(ani.page.locator(".plate")).to_have_count(4)
    assert len({entry[:2] for entry in laptop.presence}) == 1


def test_a_whole_deal_in_motion_leaves_no_card_behind(phones, laptop):
    phone = phones(motion=True).come_in(laptop.phones.url)
    for view in SAMPLE.views():
        laptop.show(view)
        phone.page.wait_for_timeout(5)
    expect(phone.page.locator("#summary li")).to_have_count(4)
    expect(phone.page.locator("#trick img, #hand .card")).to_have_count(0)


# Everything that is read or tapped, and the strip of each card that its neighbours leave free.
MEASURE = """() => {
  const parts = ".tag, #trick img, #bar .button, #dock .button, #status";
  const boxes = [...document.querySelectorAll(parts)].map((part) =>
    ({ name: part.className || part.id, ...part.getBoundingClientRect().toJSON() }));
  const strips = [...document.querySelectorAll("#hand .card")].map((card) => {
    const { left, top, width } = card.getBoundingClientRect();
    const hit = (_, x) => document.elementFromPoint(left + x, top + 28);
    return Array.from({ length: width }, hit).filter((found) => card.contains(found)).length;
  });
  return { boxes, strips };
}"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down)


def test_every_table_fits_and_every_card_is_wide_enough_for_a_thumb(phones, laptop):
    phone = phones().come_in(laptop.phones.url, language="Հայերեն")  # the longer words
    for size in (UPRIGHT, SIDEWAYS):
        phone.turn(size)
        for players in (3, 4, 5, 6):
            sample = SampleDeal(Rules(players=players), number=2)
            table = f"{size} {players}"
            for view in (sample.passing(id=table), sample.after(2 * players - 1, id=table)):
                show(phone, laptop, view)
                measured = phone.page.evaluate(MEASURE)
                where = (size, players, view.phase)
                assert min(measured["strips"]) >= 32, where
                boxes = measured["boxes"]
                for index, box in enumerate(boxes):
                    assert 0 <= box["left"] < box["right"] <= size[0], (where, box)
                    assert 0 <= box["top"] < box["bottom"] <= size[1], (where, box)
                    for other in boxes[:index]:
                        # A slanted card's box is larger than the card.
                        slack = size[0] / 50 if "face" in box["name"] + other["name"] else 0
                        assert overlap(box, other) <= slack, (where, box, other)
