"""Continue with bots must never cost a deal that was scored."""

from msgspec.structs import replace

from lanhearts.node.lobby import opening
from lanhearts.node.session.session import JoinInfo
from lanhearts.store import StoreError
from lanhearts.views import intents
from tests.sim.tables import gather, in_phase, play_until, played, session, state


def parted():
    """A has gone on with bots, and B, stuck, can see that."""
    home, a, b = gather("AB", auto=False, rules={"deals": 2})
    play_until(home, played(a, 6))
    home.cut(a)
    home.run(6)
    a.act(intents.ContinueWithBots())
    home.run(1)
    home.mend()
    home.run(1)
    return home, a, b


def test_two_who_continue_in_the_same_instant_end_at_one_table():
    home, a, b, c, d = gather(auto=False)
    play_until(home, played(a, 6))
    parent = a.table.id
    home.cut(a, b)
    home.run(6)
    c.act(intents.ContinueWithBots())
    d.act(intents.ContinueWithBots())
    home.run(2)
    assert c.table.id == d.table.id != parent


def test_a_table_that_parted_from_ours_deals_ago_is_not_offered():
    home, a, b, c = gather("ABC", auto=False, rules={"deals": 3})
    play_until(home, played(a, 6))
    home.cut(c)
    home.run(10)
    c.act(intents.ContinueWithBots())
    home.run(1)
    home.mend()
    play_until(home, lambda: a.table.results)
    results = a.table.results
    b.freeze()
    home.run(6)
    assert a.table.continued_by == ""
    a.act(intents.ContinueWithBots())
    home.run(2)
    assert a.table.results == results and a.table.hold is None


def test_a_strangers_table_that_claims_our_match_is_left_again():
    home, a, b = gather("AB", auto=False)
    play_until(home, played(a, 6))
    ours, x = state(a), home.add("X")
    lifecycle = x.machine.lifecycle
    first = replace(ours.opened, match=ours.match, generation=9, wait_for=0)
    lifecycle._enter(0, JoinInfo(opening.open_table(lifecycle._world, x.machine.people, first)))
    b.freeze()
    home.run(6)
    assert a.table.continued_by == "X"
    a.act(intents.ContinueWithBots())
    home.run(5)
    assert a.table.id == ours.id.hex() and a.table.continued_by == ""


def test_a_successor_that_does_not_answer_does_not_bar_continuing_alone():
    home, a, b = parted()
    session(a).replica.send = lambda *_: None
    for _ in range(2):
        b.act(intents.ContinueWithBots())
        home.run(15)
    assert b.table.hold is None and b.table.id != a.table.id


def test_joining_the_continued_table_by_name_leaves_no_old_match_to_resume():
    home, a, b = parted()
    b.crash()
    b.boot()
    b.act(intents.Join("Kitchen"))
    play_until(home, in_phase("over", a, b))
    b.act(intents.Leave())
    home.run(5)
    assert b.view.stage == "lobby" and b.view.resumable is None


def test_a_disk_that_fails_on_the_way_back_is_reported():
    _, a, b = parted()
    b.machine.act(b.now, intents.ContinueWithBots())

    def damaged(*_):
        raise StoreError("damaged")

    b.disk.load = damaged
    b.machine.refused(b.now, "there", "wrong-password", a.key)
    assert b.view.failure.code == "disk-trouble"
