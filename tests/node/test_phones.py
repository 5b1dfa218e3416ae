"""The seats that a laptop keeps for phones."""

from lanhearts.node.people import guest_id
from lanhearts.views import intents
from tests.sim.tables import gather, in_phase, play_until, played, state


def phone_at(laptop, token, sit=True):
    guest = guest_id(token)
    laptop.happen(lambda: laptop.machine.guest_present(guest, token, True))
    if sit:
        laptop.happen(lambda: laptop.machine.guest_act(laptop.now, guest, intents.Sit()))
    return guest, lambda: laptop.machine.table_view(guest)


def test_a_phone_sees_and_moves_only_its_own_seat():
    home, host = gather("H", seated=False, auto=False, start=False, wait_for=2)
    (first, view), (_, other) = phone_at(host, "P"), phone_at(host, "Q")
    watcher, _ = phone_at(host, "W", sit=False)
    home.run_until(in_phase("pass", host))
    assert [held is not None for held in view().deal.hands] == [True, False, False, False]
    assert set(host.table.deal.hands) == {None}
    theirs = intents.PassCards(other().deal.legal[:3])
    assert host.machine.guest_act(host.now, first, theirs).code == "bad-pass"
    assert host.machine.guest_act(host.now, watcher, theirs).code == "not-seated"
    assert host.machine.guest_act(host.now, watcher, intents.TeaBreak()).code == "not-seated"


def test_a_phone_gets_four_times_the_grace_time_and_its_seat_back():
    home, host = gather("H", auto=False, start=False, wait_for=2)
    guest, view = phone_at(host, "P")
    home.run_until(in_phase("pass", host))
    dealt = view().deal.position.hands
    host.machine.guest_present(guest, "P", False)
    home.run(19)
    assert host.table.hold.names == ("P",) and not host.table.seats[1].bot
    home.run(2)
    assert host.table.seats[1].bot
    phone_at(host, "P", sit=False)
    home.run(1)
    assert not view().seats[1].bot and view().deal.position.hands == dealt


def test_a_phone_follows_its_seat_to_the_caretaker():
    home, a, b, c = gather("ABC", auto=False, start=False)
    _, view = phone_at(c, "P")
    home.run_until(in_phase("pass", a, b, c))
    dealt = view().deal.position.hands
    c.crash()
    _, view = phone_at(a, "P", sit=False)
    home.run(3)
    assert view().hold.kind == "absent" and view().you == 3 and not view().queued
    home.run(5)
    assert view().you == 3 and view().deal.position.hands == dealt and not view().seats[3].bot


def test_a_spectator_cannot_take_a_stranded_phones_seat():
    home, a, b, c = gather("ABC", auto=False, start=False)
    phone_at(c, "P")
    spectator = home.add("S")
    home.run_until(in_phase("pass", a, b, c))
    spectator.act(intents.Join(watch=True))
    c.crash()
    phone_at(spectator, "P", sit=False)
    home.run(10)
    assert a.table.seats[3].away and a.table.seats[3].bot


def test_a_phone_that_moved_to_another_laptop_can_leave():
    home, a, b, c = gather("ABC", auto=False, start=False)
    guest, _ = phone_at(c, "P")
    home.run_until(in_phase("pass", a, b, c))
    c.freeze()
    phone_at(a, "P", sit=False)
    home.run(10)
    c.thaw()
    home.run(3)
    a.happen(lambda: a.machine.guest_act(a.now, guest, intents.Leave()))
    home.run(3)
    assert not state(a).has_place(guest.hex())


def test_a_laptop_that_leaves_withdraws_the_phones_that_wait_for_a_seat():
    home, a, _, c = gather("ABC", auto=False)
    play_until(home, played(a, 6))
    phone_at(c, "P")
    home.run(1)
    assert a.table.seats[3].claimed_by == "P"
    c.act(intents.Leave())
    home.run(2)
    assert a.table.seats[3].claimed_by == ""
