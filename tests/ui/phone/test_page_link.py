"""How the page gets in, and what it says and does when the laptop goes away."""

import json
import time
import zipfile

from lanhearts.rules import Rules
from lanhearts.ui.phone import limits
from lanhearts.views import intents
from tests.ui.phone.guest import LAPTOP
from tests.ui.phone.scenes import MUST_FOLLOW, SAMPLE, heard, in_every_engine, show
from tests.ui.sample_views import SampleDeal, finished_match

NO_SOCKETS = """() => { window.WebSocket = class {
  constructor() { setTimeout(() => this.onclose?.({ code: 1006 })) }
  close() {}
} }"""
BUSY_MS = """(ms) => void setTimeout(() => {
  for (const end = Date.now() + ms; Date.now() < end; );
})"""


def without_sockets(phone, laptop):
    phone.visit(laptop.phones.url)
    phone.sees("#name")
    phone.js(NO_SOCKETS)
    phone.type("#name", "Ani")
    phone.press("Play in this browser")
    return phone


def test_the_short_address_asks_for_the_code_and_then_offers_the_game(phones, laptop):
    phone = phones(LAPTOP)
    phone.visit(laptop.phones.short_url)
    phone.press("Հայերեն")
    phone.sees("h1", "Հարթս")
    phone.press("English")
    phone.type("#code", f"{(int(laptop.phones.code) + 1) % 10**6:06}")
    phone.press("Come in")
    phone.sees("[role=alert]", "not the code")
    phone.type("#code", laptop.phones.code)
    phone.press("Come in")
    phone.press("Get the game")
    phone.sees("dialog li", "play.sh")
    with phone.page.expect_download() as download:
        phone.press("Download")
    assert zipfile.is_zipfile(download.value.path())
    assert laptop.presence == []


@in_every_engine
def test_without_a_websocket_the_page_plays_over_requests_and_hears_the_goodbye(phones, laptop):
    phone = without_sockets(phones(), laptop)
    show(phone, laptop, MUST_FOLLOW)
    card = phone.choose()
    phone.confirm()
    assert heard(phone, laptop) == intents.PlayCard(card)
    laptop.stop()
    phone.sees("#banner")
    laptop.start()
    show(phone, laptop, SAMPLE.after(9))
    assert not phone.texts("#banner")


@in_every_engine
def test_a_reload_and_a_restart_come_back_as_the_same_guest(ani, laptop):
    show(ani, laptop, SAMPLE.after(5))
    held = ani.cards()
    ani.reload()
    ani.until(lambda: ani.cards() == held)
    laptop.stop()
    ani.sees("#banner", "If it resumes this match")
    laptop.start()
    show(ani, laptop, SAMPLE.after(9))
    assert not ani.texts("#banner")
    assert len({entry[0] for entry in laptop.presence}) == 1


def test_a_laptop_that_quits_is_announced_and_no_seat_is_promised(ani, laptop):
    show(ani, laptop, finished_match())
    laptop.show(None)
    ani.sees("#banner", "left the table")
    laptop.stop()
    ani.sees("#banner", "closed the game")
    assert "seat" not in ani.texts("#banner")[0] and ani.texts("#summary li")
    ani.press("Chat")
    ani.type("#message", "Good night")
    ani.press("Send")
    ani.sees("[role=alert]", "not sent")
    assert ani.value("#message") == "Good night"


def test_a_busy_phone_sees_the_end_though_the_laptop_quits_at_once(phones, laptop, monkeypatch):
    monkeypatch.setattr(limits, "CLOSING_S", 0.1)
    phone = without_sockets(phones(), laptop)
    show(phone, laptop, SAMPLE.after(0))
    phone.js(BUSY_MS, 1000)
    for view in (*map(SAMPLE.after, range(1, 9)), finished_match()):
        laptop.show(view)
        time.sleep(0.02)
    laptop.stop()
    phone.sees("#summary li")


def test_a_page_whose_key_was_withdrawn_asks_for_the_code(ani, laptop, home):
    ani.press("Menu")
    laptop.stop()
    path = home / "phones" / "keys-1.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"key": "n" * 22}))
    laptop.start()
    ani.sees("#code")
    ani.sees_no("dialog")


def test_a_bad_link_spoils_neither_the_guests_key_nor_their_token(ani, laptop):
    base = laptop.phones.short_url
    for link in (
        laptop.phones.url[:-5],
        f"{base}/?k={'x' * 22}",
        f"{base}/#token={'c' * 32}",
        base,
    ):
        ani.visit("about:blank")
        ani.visit(link)
        ani.sees(".plate")
    assert len({entry[:2] for entry in laptop.presence}) == 1


def test_a_newcomer_is_told_that_their_link_was_cut(phones, laptop):
    phone = phones()
    phone.visit(laptop.phones.url[:-5])
    phone.sees("[role=alert]", "cut short")
    assert phone.texts("#code")


def test_the_first_load_up_to_a_table_of_six_weighs_under_400_kB(phones, laptop):
    laptop.show(SampleDeal(Rules(players=6), bots=(4, 5)).passing())
    phone = phones()
    assert 100 < phone.first_load_kb(laptop.phones.url)[0] < 400
