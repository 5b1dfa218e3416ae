"""A person is not a browser."""

import pytest

from lanhearts.views import intents
from tests.sim.tables import Phone, finishes, gather, hand, in_phase, play_until, played


@pytest.fixture
def table():
    home, tv = gather("T", seated=False, auto=False, start=False, rules={"deals": 2})
    phones = [Phone(tv, name) for name in ("Ani", "Aram", "Nare", "Lilit")]
    play_until(home, played(tv, 6))
    home.run(0.5)
    new = Phone(tv, "another browser", "Ani", sit=False)
    assert new.act(intents.IAm(new.table.identity.choices[0].id)) is None
    return home, tv, phones[0], phones[1], new


def confirm(viewer, yes=True):
    [move] = viewer.table.browser_moves
    viewer.act(intents.ConfirmMove(move.guest.id, yes))


def sees_cards(phone):
    return any(held is not None for held in phone.table.deal.hands)


@pytest.mark.parametrize("by", [1, 2], ids=["the laptop", "the guest's own phone"])
def test_a_guest_moves_to_another_browser_mid_deal_with_their_cards(table, by):
    home, tv, ani, aram, new = table
    cards = hand(ani)
    assert new.table.identity.asked.name == "Ani" and not (
        sees_cards(new) or new.table.browser_moves
    )
    confirm(table[by])
    home.run(0.5)
    assert hand(new) == cards and not sees_cards(ani) and ani.table.identity.displaced.name == "Ani"
    assert (aram.table.news[-1].code, aram.table.news[-1].name) == ("new-browser", "Ani")
    assert finishes(home, tv) and {r.players[0].person for r in tv.table.results} == {
        ani.browser.hex()
    }


def test_another_players_word_counts_only_from_the_next_deal(table):
    home, tv, ani, aram, new = table
    confirm(aram)

    def next_deal():
        assert tv.table.results or not sees_cards(new)
        return tv.table.results and in_phase("pass", tv)()

    play_until(home, next_deal)
    assert new.table.must_move and not sees_cards(ani)


def test_the_true_owner_takes_the_seat_back_and_shuts_out_a_browser_that_others_vouched_for(table):
    home, tv, ani, aram, new = table
    confirm(aram)
    play_until(home, lambda: tv.table.results and in_phase("pass", tv)())
    guest = ani.table.identity.displaced.id
    ani.act(intents.IAm(guest))
    new.act(intents.IAm(guest))
    assert sees_cards(ani) and not sees_cards(new) and new.table.identity.asked


def test_a_move_can_be_declined_and_a_spectator_has_no_say(table):
    _, tv, ani, _, new = table
    watcher = Phone(tv, "W", sit=False)
    assert watcher.act(intents.ConfirmMove(ani.browser.hex())).code == "not-now"
    confirm(ani, yes=False)
    assert new.table.identity.declined and not (sees_cards(new) or tv.table.browser_moves)


def test_the_laptop_remembers_its_guests_and_their_browsers(table):
    home, tv, ani, _, new = table
    cards = hand(ani)
    confirm(tv)
    home.run(0.5)
    tv.crash(power_cut=True)
    tv.boot()
    tv.act(intents.Resume())
    new.open(True)
    home.run(1)
    assert hand(new) == cards


def with_a_changed_browser(laptops):
    """Ani plays through the last laptop, and has moved from the browser that she began in."""
    home, *laptops = gather(laptops, auto=False, start=False, wait_for=len(laptops) + 1)
    serving = laptops[-1]
    ani = Phone(serving, "Ani")
    home.run_until(in_phase("pass", *laptops))
    new = Phone(serving, "another browser", "Ani", sit=False)
    new.act(intents.IAm(ani.browser.hex()))
    confirm(ani)
    ani.open(False)
    home.run(1)
    return home, laptops, new


def test_a_guest_who_changed_browser_follows_their_seat_to_another_laptop():
    home, (a, _, c), new = with_a_changed_browser("ABC")
    dealt = new.table.deal.position.hands
    new.open(False)
    c.crash()
    home.run(8)
    assert a.machine.guest_seated(new.browser) and not a.machine.guest_seated(bytes(16))
    there = Phone(a, "another browser", "Ani", sit=False)
    home.run(2)
    assert there.table.deal.position.hands == dealt and not there.table.seats[3].bot


def test_such_a_guest_also_follows_to_a_laptop_that_went_on_alone():
    home, (a, b), new = with_a_changed_browser("AB")
    seat = new.table.you
    new.open(False)
    b.crash()
    home.run_until(lambda: a.table.actions.go_on)
    a.act(intents.ContinueWithBots())
    home.run(3)
    there = Phone(a, "another browser", "Ani", sit=False)
    play_until(home, lambda: there.table.must_move)
    assert there.table.you == seat


def test_another_laptops_word_cannot_unseat_a_guest_of_ours():
    home, a, b = gather("AB", auto=False, start=False, wait_for=4)
    ani, aram = Phone(a, "Ani"), Phone(b, "Aram")
    home.run_until(in_phase("pass", a, b))
    cards = hand(ani)
    b.machine.people.changed_browsers = lambda _: ((aram.browser, ani.browser),)
    home.run(1)
    ani.open(False)
    ani.open(True)
    home.run(1)
    assert hand(ani) == cards
