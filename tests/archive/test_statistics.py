"""What a filed match adds to a person's record."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from lanhearts.archive import Archive, Game, Rival, file_match
from lanhearts.rules import VARIANTS, Card, Position, Rules, Suit, cards
from lanhearts.store import Store
from lanhearts.views import Player, TallyRow
from tests.archive.matches import (
    ANI,
    ARAM,
    EASY,
    EXPERT,
    MORNING,
    NARE,
    file_all,
    played_out,
    random_match,
    result_of,
    view_of,
)

CLASSIC = Game("classic", 4)
TABLE = (ANI, ARAM, EASY, EXPERT)


def moon_by(seat, match="moon", **rules):
    """One deal in which this seat holds every club, and so takes every trick."""
    suits = [cards(card for card in Card if card.suit is suit) for suit in Suit]
    hands = tuple(suits[(each - seat) % 4] for each in range(4))
    position = Position(Rules(passing="none", deals=1, **rules), 1, (0,) * 4, hands, (None,) * 4)
    result, winners = result_of(played_out(position, min), TABLE)
    return view_of([result], winners, match)


def record_of(home, name="Ani"):
    archive = Archive(home)
    return archive.statistics(next(each for each in archive.people() if each.name == name))


def test_an_empty_home_has_no_matches_and_is_not_created(home):
    archive = Archive(home)
    assert (archive.statistics(), archive.matches(), archive.count()) == ({}, [], 0)
    assert not home.exists()


def test_a_moon_costs_the_shooter_nothing_and_is_no_clean_deal_for_the_others(home):
    file_all(home, [moon_by(0)], [ANI, ARAM])
    ani, aram = record_of(home)[CLASSIC], record_of(home, "Aram")[CLASSIC]
    assert (ani.wins, ani.moons, ani.queens, ani.points_per_deal) == (1, 1, 1, 0)
    assert (aram.wins, aram.moons, aram.clean_deals, aram.points_per_deal) == (0, 0, 0, 26)
    assert (ani.places, aram.places) == ((1, 0, 0, 0), (0, 1, 0, 0))


def test_an_exact_reset_does_not_flatter_the_points_per_deal(home):
    view = moon_by(1, target=26, exact_reset=True)
    file_all(home, [view])
    assert view.results[0].scores[0] == 13 and record_of(home)[CLASSIC].points_per_deal == 26


def test_streaks_and_the_trend_follow_the_order_of_the_matches(home):
    file_all(home, [moon_by(seat, f"match {n}") for n, seat in enumerate([0, 0, 0, 1, 0, 0])])
    record = record_of(home)[CLASSIC]
    assert (record.matches, record.wins, record.streak, record.best_streak) == (6, 5, 2, 3)
    assert [point.points_per_deal for point in record.trend] == [0, 0, 0, 26, 0, 0]


def test_the_record_against_each_person_and_each_level_of_bot(home):
    file_all(home, [moon_by(0, "won"), moon_by(1, "lost")])
    assert set(record_of(home)[CLASSIC].rivals) == {
        Rival(name="Aram", bot=False, ahead=1, level=0, behind=1),
        Rival(name="easy", bot=True, ahead=1, level=1, behind=0),
        Rival(name="expert", bot=True, ahead=1, level=1, behind=0),
    }


def test_partners_share_a_place_and_are_not_rivals(home):
    file_all(home, [moon_by(1, variant="teams")])
    record = record_of(home)[Game("teams", 4)]
    assert (record.places, record.points_per_deal) == ((0, 1), 52)
    assert {rival.name for rival in record.rivals} == {"Aram", "expert"}


def test_every_variant_and_size_of_table_is_a_game_of_its_own(home):
    games = [Rules(variant, deals=3) for variant in VARIANTS]
    games += [Rules("black-maria", players, deals=3) for players in (3, 5, 6)]
    views = [random_match(1, rules) for rules in games]
    file_all(home, views)
    records = record_of(home)
    assert {"classic", "black-maria", "black-maria-5"} < {game.key for game in records}
    for view in views:
        record = records[Game.of(view.rules)]
        assert (record.matches, sum(record.places), record.deals) == (1, 1, 3)
        assert record.points_per_deal == pytest.approx(view.results[-1].scores[0] / 3, abs=0.01)


def test_queens_and_clean_deals_agree_with_the_points_taken(home):
    views = [random_match(seed) for seed in range(20)]
    file_all(home, views)
    results = [result for view in views for result in view.results]
    record = record_of(home)[CLASSIC]
    assert record.clean_deals == sum(r.points[0] == 0 and r.shooter is None for r in results) > 0
    assert record.queens == sum(Card.SQ in r.position.replay().taken(0) for r in results) > 0


def test_a_match_counts_once_however_often_it_is_continued_or_filed(home):
    first = moon_by(0)
    file_all(home, [first, first, replace(moon_by(1), id="continued")])
    record, archive = record_of(home)[CLASSIC], Archive(home)
    assert (record.matches, record.wins, archive.count()) == (1, 1, 1)
    assert [rival.met for rival in record.rivals] == [1, 1, 1]


def test_a_watched_match_is_in_the_history_but_not_the_statistics(home):
    file_all(home, [moon_by(0)], [NARE])
    [match] = Archive(home).matches()
    assert (match.you, match.place, Archive(home).statistics()) == (None, None, {})


def test_a_latecomer_answers_only_for_the_deals_they_played(home):
    view = random_match(3)
    first = replace(view.results[0], players=(EASY, *TABLE[1:]))
    file_all(home, [replace(view, results=(first, view.results[1]))])
    record = record_of(home)[CLASSIC]
    gained = view.results[1].scores[0] - first.scores[0]
    assert (record.matches, record.deals, record.points_per_deal) == (1, 1, gained)


def test_a_deal_spoilt_by_cheating_counts_for_the_match_alone(home):
    view = moon_by(0)
    file_all(home, [replace(view, results=(replace(view.results[0], cheat="false-pass"),))])
    record = record_of(home)[CLASSIC]
    assert (record.matches, record.deals, record.trend) == (1, 0, ())


def test_a_returning_guest_keeps_their_record_under_their_latest_name(home):
    file_all(home, [moon_by(1, "first")], [ANI, ARAM, NARE])
    file_all(home, [moon_by(1, "second")], [ANI, Player(name="Aramik", person="aram")])
    assert [(p.name, p.own) for p in Archive(home).people()] == [("Ani", True), ("Aramik", False)]
    assert record_of(home, "Aramik")[CLASSIC].wins == 2


def test_a_second_instance_reads_its_own_record_beside_the_running_nodes(home):
    with closing(Store.open(home)) as first, closing(Store.open(home)) as second:
        file_match(first, moon_by(0), b"", [("ani", "Ani")], 1.0)
        file_match(second, moon_by(0), b"", [("aram", "Aram")], 1.0)
        assert Archive.of(home, "ani").statistics()[CLASSIC].wins == 1
        assert Archive.of(home, "aram").statistics()[CLASSIC].wins == 0


def test_a_match_id_never_steers_where_its_record_is_written(home):
    file_all(home, [moon_by(0, "../../outside")])
    [match] = Archive(home).matches()
    assert Archive(home).record(match) == b"../../outside"
    assert [path.parent for path in home.parent.rglob("*.lanhearts")] == [home / "records"]


def test_the_statistics_survive_a_damaged_database(home):
    file_all(home, [moon_by(0)])
    before, path = record_of(home), home / "lanhearts.db"
    path.write_bytes(bytes(200) + path.read_bytes()[200:])
    Store.open(home).close()
    assert record_of(home) == before and Archive(home).count() == 1


def test_tonights_tally_outlasts_a_game_against_bots_but_not_a_long_pause(home):
    ani, aram = (TallyRow(person=p.person, name=p.name, matches=2, wins=1) for p in (ANI, ARAM))
    together, alone = replace(moon_by(0, "a"), tally=(ani, aram)), moon_by(0, "b")
    file_all(home, [together, replace(alone, tally=(ani,))])
    tallies = [Archive(home).tonight(MORNING + hours * 3600) for hours in (-1, 2, 3)]
    assert tallies == [(), (ani, aram), ()]
