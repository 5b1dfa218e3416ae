"""A table keeps the format that it was opened in, and names only the rules that were changed."""

import pytest
from msgspec.structs import asdict, replace

from lanhearts.node.lobby import opening
from lanhearts.rules import Rules
from lanhearts.table import events as ev
from lanhearts.table import formats, read_record
from lanhearts.table.errors import Unknown
from lanhearts.table.log import Log
from lanhearts.views import intents
from tests.sim.home import Home
from tests.sim.tables import finishes, gather, mid_deal, play_until, played, state, told


def test_plain_classic_names_no_rule_and_the_unnamed_ones_are_todays_defaults():
    assert formats.rule_changes(Rules()) == () and formats.rules_from(()) == Rules()


@pytest.mark.parametrize(
    "rule", [{"moon": "safe"}, {"no_tricks_bonus": True}, {"players": 3}, {"target": 50}]
)
def test_one_changed_rule_is_all_that_is_named(rule):
    changes = formats.rule_changes(Rules(**rule))
    assert dict(changes) == rule and formats.rules_from(changes) == Rules(**rule)


@pytest.mark.parametrize(
    "later", [{"format": 3}, {"rules": (("jokers", True),)}, {"rules": (("variant", "pinochle"),)}]
)
def test_what_a_later_version_opens_needs_a_newer_version(later):
    signer, log = Home(1).add("A").signer, Log()
    first = replace(opening.from_setup(intents.Setup(), "A", quick=False), **later)
    with pytest.raises(Unknown, match="needs a newer version"):
        log.append(log.sign(signer, first))


@pytest.fixture
def format_1(monkeypatch):
    """Tables open as the first release opened them."""
    store = opening._store

    def as_released(world, log, first):
        if isinstance(first, ev.Open2) and not first.previous:
            first = ev.Open(**{key: asdict(first)[key] for key in ev.Open.__struct_fields__})
        return store(world, log, first)

    monkeypatch.setattr(opening, "_store", as_released)


def test_a_format_1_match_holds_only_events_that_its_release_reads_and_the_next_is_new(format_1):
    home, a, b, c = mid_deal("ABC", rules={"deals": 2}, matches=None)
    assert not (a.table.actions.leave.stop or a.table.actions.send_away)
    b.act(intents.Rename("Bea"))
    c.act(intents.Leave(play_on=True))
    assert finishes(home, a, b)
    record = a.filed[0][1]
    log = a.machine.lifecycle.last_match._ours
    assert record.startswith(b"lanhearts record 1\n") and len(read_record(record).results) == 2
    assert {formats.format_for(log.read(data).body.event) for data in log.events[1:]} == {1}
    home.run(1)
    assert state(a).format == state(b).format == formats.NEWEST


def test_quick_match_takes_no_newcomer_to_a_format_1_table(format_1):
    home, a = gather("A", auto=False)
    b = home.add("B")
    b.act(intents.QuickMatch(intents.Setup()))
    home.run(3)
    assert b.table.id != a.table.id


def test_a_stored_event_that_no_longer_folds_stops_the_resume_and_deletes_nothing(monkeypatch):
    home, a = gather("A", auto=False)
    play_until(home, played(a, 9))
    a.crash()
    stored = dict(a.disk.rows)
    monkeypatch.setitem(formats._EVENTS_SINCE, ev.PlayCard, 99)
    a.boot()
    a.act(intents.Resume())
    home.run(1)
    assert (
        a.view.failure.code == "cannot-resume"
        and a.view.resumable
        and "forged-event" not in told(a)
    )
    monkeypatch.undo()
    a.act(intents.Resume())
    home.run(1)
    assert a.disk.rows.keys() == stored.keys() and len(a.table.deal.position.plays) >= 9
