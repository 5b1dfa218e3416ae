"""Playing on the page, in front of a fake node."""

from lanhearts.views import Actions, ChatLine, Hold, Notice, intents
from tests.ui.phone.guest import PAUSE
from tests.ui.phone.scenes import MUST_FOLLOW, SAMPLE, heard, in_every_engine, show
from tests.ui.sample_views import SampleDeal, finished_match

# The page's clock stands still, so that taps are hasty however slow this machine is.
FREEZE = "() => { const now = performance.now(); performance.now = () => now }"
# Two touches of one spot, a tenth of a second apart, on a phone that is slow to draw the first.
SLOW_DOUBLE_TAP = f"""(selectors) => {{
  const first = performance.now();
  selectors.forEach((selector, index) => {{
    const click = new MouseEvent("click", {{ bubbles: true, cancelable: true, detail: 1 }});
    Object.defineProperty(click, "timeStamp", {{ value: first + 100 * index }});
    ({PAUSE})();
    document.querySelector(selector).dispatchEvent(click);
  }});
}}"""


def nothing_more(phone, laptop):
    """Whatever was sent arrives before this emote."""
    phone.press("Chat")
    phone.tap("#emote-tea")
    assert heard(phone, laptop) == intents.Say(emote="tea")


@in_every_engine
def test_a_card_is_played_only_once_confirmed_and_a_refused_one_says_why(ani, laptop):
    ani.js("() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++ }")
    show(ani, laptop, MUST_FOLLOW)
    first, second = MUST_FOLLOW.deal.legal[:2]
    ani.tap_card(next(iter(MUST_FOLLOW.deal.refusals)))
    ani.sees("[role=alert]", "You must follow suit")
    ani.sees("#confirm:disabled")
    ani.js(SLOW_DOUBLE_TAP, [f"#hand [data-card='{first}']"] * 2)
    ani.tap_card(second)
    ani.confirm()
    assert heard(ani, laptop) == intents.PlayCard(second)
    assert ani.js("() => window.buzzes") == 1


def test_a_flick_or_a_second_tap_plays_a_card(ani, laptop):
    show(ani, laptop, MUST_FOLLOW)
    card = MUST_FOLLOW.deal.legal[0]
    ani.page.mouse.move(*ani.aim(f"#hand [data-card='{card}']"))
    ani.page.mouse.down()
    ani.page.mouse.move(180, 200, steps=3)
    ani.page.mouse.up()
    assert heard(ani, laptop) == intents.PlayCard(card)
    show(ani, laptop, view := SAMPLE.my_turn(9))
    ani.tap_card(view.deal.legal[0])
    ani.tap_card(view.deal.legal[0])
    assert heard(ani, laptop) == intents.PlayCard(view.deal.legal[0])


def test_a_move_is_sent_once_however_often_play_is_tapped_unless_it_was_refused(ani, laptop):
    show(ani, laptop, MUST_FOLLOW)
    laptop.refusal = Notice("not-now")
    card = ani.choose()
    ani.confirm()
    assert heard(ani, laptop) == intents.PlayCard(card)
    laptop.refusal = None
    spot = ani.confirm()
    ani.tap_at(*spot)
    ani.tap_card(card)
    ani.tap_card(card)
    assert heard(ani, laptop) == intents.PlayCard(card)
    nothing_more(ani, laptop)


@in_every_engine
def test_a_control_does_nothing_in_the_moment_that_it_appears(ani, laptop):
    show(ani, laptop, SampleDeal(you=None).waiting(actions=Actions(sit=(2, 3))))
    ani.press("Take a seat")
    assert heard(ani, laptop) == intents.Sit()
    ani.js(FREEZE)
    show(ani, laptop, SAMPLE.waiting(actions=Actions(start=True)))
    ani.tap_at(*ani.aim("button", "Start the match"))
    nothing_more(ani, laptop)
    ani.press("Start the match")
    assert heard(ani, laptop) == intents.Start()


def test_a_control_does_nothing_in_the_moment_that_it_moves(ani, laptop):
    show(ani, laptop, SAMPLE.waiting(actions=Actions(set_bot=(2,))))
    ani.press("Rules")
    ani.aim("button", "Expert")
    ani.js(PAUSE)
    ani.js(FREEZE)
    # The rules above it become controls, which take more room.
    show(ani, laptop, SAMPLE.waiting(actions=Actions(set_bot=(2,), set_rules=True)))
    ani.tap_at(*ani.aim("button", "Expert"))
    ani.press("Casual")
    assert heard(ani, laptop) == intents.SetBot(2, "casual")


def test_a_double_tap_neither_shuts_the_sheet_it_opened_nor_reaches_what_lay_under_it(ani, laptop):
    show(ani, laptop, SAMPLE.waiting(actions=Actions(start=True)))
    menu, start = ani.aim("button", "Menu"), ani.aim("button", "Start the match")
    ani.press("Menu")
    ani.press("Close")
    ani.js(FREEZE)
    ani.press("Menu")
    ani.js(FREEZE)
    ani.tap_at(*menu)
    assert ani.texts("dialog h2") == ["Menu"]
    ani.page.keyboard.press("Escape")
    ani.sees_no("dialog")
    ani.tap_at(*start)
    nothing_more(ani, laptop)


def test_a_slow_phone_knows_a_double_tap_too(ani, laptop):
    show(ani, laptop, MUST_FOLLOW)
    ani.js(SLOW_DOUBLE_TAP, [f"#hand [data-card='{MUST_FOLLOW.deal.legal[0]}']", "#confirm"])
    nothing_more(ani, laptop)


def test_a_card_chosen_early_is_let_go_if_it_turns_out_not_to_be_legal(ani, laptop):
    show(ani, laptop, SAMPLE.after(len(MUST_FOLLOW.deal.position.plays) - 1))
    ani.tap_card(next(iter(MUST_FOLLOW.deal.refusals)))
    ani.sees("#hand [aria-pressed=true]")
    show(ani, laptop, MUST_FOLLOW)
    assert ani.texts("#confirm:disabled") and not ani.texts("#hand [aria-pressed=true]")


def test_a_hint_chooses_the_pass_and_the_keyboard_can_change_it(ani, laptop):
    show(ani, laptop, SAMPLE.passing())
    ani.press("Hint")
    assert heard(ani, laptop) == intents.AskHint()
    hand = SAMPLE.position.hands[0]
    show(ani, laptop, SAMPLE.passing(hint=hand[:3]))
    assert set(ani.cards("#hand [aria-pressed=true]")) == set(hand[:3])
    for card in (hand[2], hand[5]):
        ani.page.press(f"#hand [data-card='{card}']", "Space")
    ani.page.press("#confirm", "Enter")
    assert heard(ani, laptop) == intents.PassCards((*hand[:2], hand[5]))


def test_nothing_says_your_turn_during_a_tea_break(ani, laptop):
    show(ani, laptop, SAMPLE.my_turn(2, hold=Hold(kind="break", names=("Aram",))))
    assert "Your turn" not in ani.texts("body")[0] + ani.page.title()
    assert not ani.texts(".awaited, #confirm")


@in_every_engine
def test_back_closes_one_sheet_at_a_time_and_stays_in_the_game(ani, laptop):
    show(ani, laptop, MUST_FOLLOW)
    ani.press("Chat")
    ani.press("Close")
    ani.press("Menu")
    ani.press("Rules")
    ani.until(lambda: ani.js("() => history.state"))
    ani.back()
    ani.sees("dialog h2", "Menu")
    ani.back()
    ani.sees_no("dialog")
    assert ani.playable() and ani.js("() => history.state") is None


@in_every_engine
def test_a_draft_outlives_its_sheet_and_a_refusal_and_the_chat_shows_the_turn(ani, laptop):
    ani.press("Chat")
    ani.type("#message", "Hello all")
    assert not ani.texts("#to-table")
    show(ani, laptop, MUST_FOLLOW)
    ani.press("Your turn")
    ani.press("Chat")
    assert ani.value("#message") == "Hello all"
    laptop.refusal = Notice("too-fast")
    ani.press("Send")
    assert heard(ani, laptop) == intents.Say("Hello all")
    ani.sees("dialog [role=alert]")
    assert ani.value("#message") == "Hello all"
    laptop.refusal = None
    ani.press("Send")
    assert heard(ani, laptop) == intents.Say("Hello all")
    assert ani.value("#message") == ""


def test_a_toast_ends_with_its_screen(ani, laptop):
    show(ani, laptop, MUST_FOLLOW)
    ani.tap_card(next(iter(MUST_FOLLOW.deal.refusals)))
    ani.sees(".toast")
    ani.press("Menu")
    ani.sees("dialog")
    assert not ani.texts(".toast")


def test_names_and_chat_stay_text_on_every_sheet(ani, laptop):
    markup = "<img src=x>"
    chat = (ChatLine(serial=1, name=markup, seat=1, text=markup),)
    sample = SampleDeal(number=2, names=[markup] * 4)
    show(ani, laptop, sample.after(6, chat=chat, name=markup, spectators=(markup,)))
    for sheet in ("Chat", "Score sheet", "Last trick", "Menu"):
        ani.press(sheet)
        ani.sees("dialog", markup)
        assert ani.page.locator("img[src=x]").count() == 0
        ani.press("Close")


def test_the_menu_changes_look_and_language_and_asks_before_leaving(ani, laptop):
    show(ani, laptop, SAMPLE.passing())
    for label in ("Menu", "Look and sound", "Four-colour deck", "Pomegranate", "Blue", "Back"):
        ani.press(label)
    ani.sees("#hand [src*=four-colour]")
    painted = "(which) => getComputedStyle(document.querySelector(which)).background"
    assert "pomegranate" in ani.js(painted, ".fan i")
    assert "rgb(33, 82, 127)" in ani.js(painted, "#felt")
    ani.press("Հայերեն")
    ani.sees("#status", "թուղթ")
    ani.press("English")
    ani.press("Give up my seat")
    ani.sees("dialog", "A bot will take your seat")
    assert laptop.sent == []
    ani.press("Give up my seat")
    assert heard(ani, laptop) == intents.Leave()


def test_without_a_wake_lock_a_video_plays_for_as_long_as_the_guest_has_a_seat(ani, laptop):
    show(ani, laptop, SampleDeal(you=None).waiting())
    ani.js("() => { delete Navigator.prototype.wakeLock }")
    show(ani, laptop, MUST_FOLLOW)
    video = "document.querySelector('video')"
    ani.until(lambda: ani.js(f"() => {video}?.currentTime > 0"))
    # Chrome stays awake only for a video that fills much of the page.
    assert ani.js(f"() => [{video}.offsetWidth, {video}.offsetHeight]") == [360, 640]
    show(ani, laptop, finished_match())
    assert ani.js(f"() => {video}.paused")
