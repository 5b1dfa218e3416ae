"""Phones in Chromium at the table of a real `lanhearts` process."""

import json
import subprocess
import time

import pytest

from tests.live.household import BRISK, LANHEARTS, Household
from tests.needs import need
from tests.ui.phone.browser import Phone
from tests.ui.phone.guest import PATIENCE_S, SIDEWAYS, UPRIGHT
from tests.ui.phone.laptop import LOOPBACK, reserve_address
from tests.ui.phone.screen import qr_code_on, running, window

MARKUP = "<img src=x onerror=alert(1)>"
ON_LOOPBACK = ("--interface", LOOPBACK)


@pytest.fixture
def house(tmp_path):
    with Household(tmp_path) as household:
        yield household


def serve(house, *options):
    reserve_address(house.home_of("Laptop"))
    laptop = house.start("Laptop", "host", "--phones", *ON_LOOPBACK, *options)
    return laptop, laptop.until(lambda: laptop.table and laptop.table.get("phone_url"))


def hand_and_trick(phone):
    return phone.cards(), phone.cards("#trick [data-card]:not(.loses, .wins)")


def turns(guests):
    """Each guest as they are asked to move, until the match is over."""
    deadline = time.monotonic() + 10 * PATIENCE_S
    while guests[0].phase() != "over":
        assert time.monotonic() < deadline
        yield from filter(Phone.playable, guests)
        time.sleep(0.05)


def test_three_guests_keep_their_cards_through_a_reload_and_a_restart_of_the_laptop(house, phones):
    laptop, url = serve(house, "--no-seat", "--deals", 1, *BRISK)
    guests = [
        phones(UPRIGHT).sit(url, "Ani"),
        phones(SIDEWAYS).sit(url, "Նարե", "Հայերեն"),
        phones(UPRIGHT).sit(url, MARKUP),
    ]
    guests[0].press("Start the match")
    dealt = [set(guest.until(guest.cards)) for guest in guests]
    for guest in turns(guests):
        before = hand_and_trick(guest)
        if len(before[0]) < 13 and before[1]:
            break
        guest.move()

    guest.reload()
    guest.until(lambda: hand_and_trick(guest) == before)

    laptop.kill()
    guest.sees("#banner.lost")
    laptop = house.start("Laptop", "resume", *ON_LOOPBACK)
    for each in guests:
        each.sees_no("#banner")
    guest.until(lambda: hand_and_trick(guest) == before)

    guest.move()
    for each in guests:
        each.tap("#bar .button:first-child")
        each.tap("[data-action=autopilot]")
    deal = laptop.expect("deal")
    assert deal["verified"]
    assert [set(hand) for hand in deal["position"]["hands"][:3]] == dealt
    assert laptop.exit_status() == 0
    for guest in guests:
        guest.sees("#summary", MARKUP)
        shown = guest.texts("#summary li b")
        assert list(map(int, shown)) == sorted(deal["scores"])
    stats = house.run("Laptop", "stats", "--json", "--player", "Նարե").stdout
    assert json.loads(stats)["classic"]["matches"] == 1


def test_a_laptop_that_joins_its_table_again_serves_its_guests_unasked(house, phones):
    laptop, url = serve(house, "--wait-for", 3, *BRISK)
    ani = phones().sit(url, "Ani")
    other = house.start("Other", "join", laptop.table["address"], *ON_LOOPBACK)
    other.await_turn()
    held = ani.until(ani.cards)
    laptop.kill()
    ani.sees("#banner.lost")
    house.start("Laptop", "join", laptop.table["id"], *ON_LOOPBACK)
    ani.sees_no("#banner")
    ani.until(lambda: ani.cards() == held)


def test_a_new_table_after_a_restart_serves_those_who_have_played_tonight(
    house, phones, monkeypatch
):
    need("xvfb")
    laptop, url = serve(house, "--auto", "--wait-for", 2, "--deals", 1, *BRISK)
    ani = phones().sit(url, "Ani")
    ani.until(ani.cards)
    ani.tap("#bar .button:first-child")
    ani.tap("[data-action=autopilot]")
    assert laptop.exit_status() == 0
    monkeypatch.setenv("LANHEARTS_HOME", str(house.home_of("Laptop")))
    with window(house.folder, "host", "--name", "Laptop", *ON_LOOPBACK):
        ani.sees("button", "Take a seat")


def test_two_matches_with_new_rules_and_a_guest_who_changes_browser_mid_deal(house, phones):
    laptop, url = serve(house, "--no-seat", "--deals", 1, "--matches", 2, *BRISK)
    old, aram = phones().sit(url, "Ani"), phones(SIDEWAYS).sit(url, "Aram")
    aram.press("Start the match")
    held = old.until(old.cards)

    ani = phones().come_in(url, "ani")
    ani.tap("dialog .line:first-child")
    aram.sees("#aside", "says that it is Ani")
    old.press("Yes")
    ani.until(lambda: ani.cards() == held)
    old.sees("#aside", "now plays in another browser")
    assert not old.cards()

    def play_by_bots():
        for guest in (ani, aram):
            guest.until(guest.cards)
            guest.press("Menu")
            guest.press("Let a bot play for me")
        for guest in (ani, aram):
            guest.tap("#celebrate")

    play_by_bots()
    aram.press("Rules and seats")
    for label in ("Rules", "Omnibus", "Close", "Ready"):
        aram.press(label)
    ani.sees("#end-of-match", "Ready for the next match: Aram")
    ani.press("Ready")
    play_by_bots()

    assert laptop.exit_status() == 0
    variants = [deal["position"]["rules"]["variant"] for deal in laptop.all("deal")]
    assert variants == ["classic", "omnibus"]
    wins = [sum(seat in over["winners"] for over in laptop.all("over")) for seat in (0, 1)]
    for guest in (ani, aram):
        rows = [row.split() for row in guest.texts(".ranking tbody tr")]
        assert sorted(rows) == [["Ani", "2", str(wins[0])], ["Aram", "2", str(wins[1])]]


def test_a_guest_follows_their_seat_to_another_laptop(house, phones):
    other_url = reserve_address(house.home_of("Other"))
    laptop, url = serve(house, "--no-seat", "--pace", 0, "--grace", 6)
    ani = phones().sit(url, "Ani")
    address = laptop.table["address"]
    third = house.start("Third", "join", address, *ON_LOOPBACK)
    join = (*LANHEARTS, "join", address, "--ui", "text", "--name", "Other", "--auto")
    env = house._environment(house.home_of("Other"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with running(*join, *ON_LOOPBACK, "--bots", "easy", env=env, **pipes) as other:
        laptop.until(lambda: laptop.seat("Other") and laptop.seat("Third"))
        print("phones", file=other.stdin, flush=True)
        ani.press("Menu")
        ani.press("Another laptop or address")
        ani.sees("dialog", "Go on at")  # Until then it may be too busy to hear of the start.
        ani.press("Close")
        ani.press("Start the match")
        ani.until(ani.cards)
        third.await_turn()

        laptop.kill()
        ani.tap("#banner .primary", leaves=True)
        ani.page.wait_for_url(other_url.split("?")[0])
        ani.sees(".plate.own", "Ani")
        third.play_on()
        ani.until(ani.playable)
        ani.move()


def test_the_qr_code_in_the_window_leads_to_a_seat(phones, tmp_path):
    need("xvfb")
    with window(tmp_path, "host", "--phones", "--name", "Aram", *ON_LOOPBACK) as screen:
        ani = phones()
        ani.sit(ani.until(lambda: qr_code_on(screen)), "Ani")
        ani.sees("#plates", "Aram")
