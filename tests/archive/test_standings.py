"""The household's table, and who counts as one person in it."""

from msgspec.structs import replace

from lanhearts.archive import Archive, Game, Rival
from lanhearts.views import Player
from tests.archive.matches import ANI, ARAM, EASY, EXPERT, NARE, file_all, random_match
from tests.archive.test_statistics import CLASSIC, moon_by, record_of

ARAM_AGAIN = Player(name="Aram", person="aram's new phone")


def seated(view, *players):
    return replace(view, results=tuple(replace(each, players=players) for each in view.results))


def table(home, game=None):
    return {row.name: row for row in Archive(home).standings(game)}


def test_matches_wins_and_head_to_head_over_all_games_and_in_one(home):
    file_all(home, [moon_by(0, "a"), moon_by(0, "b"), moon_by(1, "c", variant="spot")])
    ani, aram = Archive(home).standings()
    assert (ani.name, ani.matches, ani.wins, aram.matches, aram.wins) == ("Ani", 3, 2, 3, 1)
    assert ani.rivals == (Rival(name="Aram", bot=False, ahead=2, level=0, behind=1),)
    assert list(table(home, Game("spot", 4))) == ["Aram", "Ani"]


def test_a_win_over_stronger_opponents_is_worth_more_and_a_loss_to_them_costs_less(home):
    people = [Player(name=name, person=name) for name in ("a", "b", "c", "d")]
    outcomes = zip(people, (0, 0, 1, 1), (EXPERT, EASY, EXPERT, EASY), strict=True)
    file_all(home, [seated(moon_by(seat, p.name), p, *[bot] * 3) for p, seat, bot in outcomes])
    a, b, c, d = (table(home)[person.name].rating for person in people)
    assert a > b > 1000 and c > d < 1000


def test_partners_win_together_and_are_not_rivals(home):
    file_all(home, [seated(moon_by(0, variant="teams"), ANI, ARAM, NARE, EASY)])
    rows = table(home)
    assert rows["Ani"].rating == rows["Նարե"].rating > rows["Aram"].rating
    assert [rival.name for rival in rows["Ani"].rivals] == ["Aram"] and rows["Նարե"].wins == 1


def test_one_match_against_three_bots_is_one_meeting(home):
    file_all(home, [seated(moon_by(2), ANI, EASY, EASY, EASY)])
    assert record_of(home)[CLASSIC].rivals == (
        Rival(name="easy", bot=True, ahead=0, level=0, behind=1),
    )


def test_only_matches_alone_with_one_level_speak_for_that_level(home):
    alone = [seated(moon_by(seat, str(seat)), ANI, EASY, EASY, EASY) for seat in (0, 1)]
    file_all(home, [*alone, moon_by(0), seated(moon_by(0, "mixed"), ANI, EASY, EASY, EXPERT)])
    assert Archive(home).against_bots() == [("easy", 1, 4), ("easy", 2, 4)]


def test_a_guest_who_leaves_early_keeps_their_deals(home):
    view = random_match(3)
    last = replace(view.results[1], players=(ANI, EASY, EASY, EXPERT))
    file_all(home, [replace(view, results=(view.results[0], last))], [ANI])
    record = record_of(home, "Aram")[CLASSIC]
    assert (record.deals, record.points_per_deal) == (1, view.results[0].scores[1])
    assert table(home)["Aram"].matches == 1 and table(home)["Aram"].rating != 1000


def test_two_ids_in_one_match_merge_into_one_match_with_all_its_deals(home):
    view = random_match(3)
    last = replace(view.results[1], players=(ANI, ARAM_AGAIN, EASY, EXPERT))
    file_all(home, [replace(view, results=(view.results[0], last)), moon_by(1)])
    archive = Archive(home)
    [alike] = archive.namesakes()
    assert [person.name for person in alike] == ["Aram (1)", "Aram (2)"]
    archive.merge(alike)
    record = record_of(home, "Aram")[CLASSIC]
    assert (record.matches, record.deals, archive.namesakes()) == (2, 3, [])
    assert table(home)["Aram"].matches == table(home)["Ani"].rivals[0].met == 2
    assert [r.met for r in record_of(home)[CLASSIC].rivals if not r.bot] == [2]


def test_a_third_record_is_offered_though_two_were_kept_apart(home):
    file_all(home, [moon_by(0, "a"), seated(moon_by(0, "b"), ANI, ARAM_AGAIN, EASY, EASY)])
    archive = Archive(home)
    archive.keep_apart(*archive.namesakes())
    assert archive.namesakes() == []
    third = Player(name="Aram (2)", person="a third")
    file_all(home, [seated(moon_by(0, "c"), ANI, third, EASY, EASY)])
    assert [p.ids[0] for p in archive.namesakes()[0]] == ["aram", ARAM_AGAIN.person, "a third"]


def test_a_damaged_file_of_merges_is_kept_and_hides_nothing(home):
    file_all(home, [moon_by(0)])
    (home / "people.json").write_bytes(b"{junk")
    archive = Archive(home)
    archive.merge(archive.people())
    assert [(person.name, person.own) for person in archive.people()] == [("Ani", True)]
    assert (home / "people.damaged-1.json").read_bytes() == b"{junk"
