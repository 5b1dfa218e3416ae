"""The statistics and history screens."""

import platformdirs
import pytest
from msgspec.structs import replace

from lanhearts import i18n
from lanhearts.rules import VARIANTS, Rules
from lanhearts.ui.window.archive import HistoryScreen, ReplayScreen, StandingsScreen, StatsScreen
from lanhearts.views import Player
from tests.archive.matches import ANI, ARAM, EASY, file_all, random_match, real_record
from tests.release.evenings import thaw
from tests.ui.window.archive.waiting import until

BOTH = pytest.mark.parametrize("screen", [StatsScreen, HistoryScreen, StandingsScreen])


@BOTH
def test_an_empty_home_says_how_to_fill_it(window, screen):
    driver = window(screen)
    until(driver, lambda: "No finished matches yet" in driver.text)


@BOTH
def test_a_damaged_database_is_rebuilt_from_the_records(window, screen, home):
    thaw("three_laptops", "Ani", home)
    (home / "lanhearts.db").write_bytes(b"junk" * 2000)
    driver = window(screen)
    until(driver, lambda: "Chen" in driver.text and "matches found: 1" in driver.text)


def test_mistakes_are_worked_out_once_while_the_statistics_are_open(window, home):
    thaw("phones", "Ani", home)
    driver = window(StatsScreen)
    until(driver, lambda: "Mistakes cost" in driver.text)
    assert "Mistakes cost" in window(StatsScreen).text


def test_standings_switch_between_games_and_open_a_head_to_head(window, home):
    file_all(home, [random_match(1), random_match(2), random_match(3, Rules("spot", deals=1))])
    driver = window(StatsScreen).click("Standings")
    until(driver, lambda: "vs Aram" in driver.text)
    assert [row.matches for row in driver.app.screen.rows] == [3, 3]
    until(driver.click("Classic"), lambda: [r.matches for r in driver.app.screen.rows] == [2, 2])
    assert "Ahead" in driver.click("standing 1").text


def test_namesakes_are_offered_for_merging_until_someone_decides(window, home):
    again = Player(name="Aram", person="new phone")
    file_all(home, [random_match(1), random_match(2, players=(ANI, again, EASY, EASY))])
    driver = window(StatsScreen)
    assert "Are Aram (1) and Aram (2) the same person?" in driver.text
    driver.click("Merge…#2", "Merge", "Aram")
    assert "Matches 2" in driver.text and "same person" not in driver.text
    assert "same person" in driver.click("Merge…", "Undo merging").text
    assert "same person" not in driver.click("No").text + window(StatsScreen).text


@BOTH
@pytest.mark.parametrize("language", ["en", "hy"])
def test_no_word_is_cut_short_at_any_size(window, screen, language, home):
    games = [Rules(variant, deals=1) for variant in VARIANTS] + [Rules("spot", 6, deals=1)] * 7
    file_all(home, [random_match(*each) for each in enumerate(games)], [ANI, ARAM])
    i18n.set_language(language)
    for size in ((800, 600), (1920, 1080)):
        driver = window(screen, size=size)
        assert until(driver, lambda d=driver: len(d.app.ui.written) > 20).app.ui.clipped == []


def test_statistics_switch_between_games_and_people(window, home):
    file_all(home, [random_match(1), random_match(2), random_match(3, Rules("teams"))], [ANI, ARAM])
    driver = window(StatsScreen, size=(800, 900))
    assert "Matches 2" in driver.text and "4th" in driver.text and "Easy bots" in driver.text
    driver.click("Teams")
    assert "Matches 1" in driver.text and "4th" not in driver.text
    assert "Easy bots" not in driver.text
    assert "Easy bots" in driver.click("Aram").text and "Matches 1" in driver.text


def test_the_history_scrolls_to_its_oldest_match(window, home):
    view = random_match(1, Rules(deals=1))
    file_all(home, [replace(view, match=str(n), name=f"Table {n}") for n in range(120)])
    driver = window(HistoryScreen)
    assert "Table 119" in driver.text and "Table 0" not in driver.text
    assert "Table 0" in driver.press("end").text


def test_a_match_in_the_history_opens_its_replay(window, home):
    file_all(home, [random_match(1)], record=real_record().read_bytes())
    driver = window(HistoryScreen).press("return")
    until(driver, lambda: isinstance(driver.app.screen, ReplayScreen))
    assert "Deal 1 of 2" in driver.text
    assert isinstance(driver.press("escape").app.screen, HistoryScreen)


@pytest.mark.parametrize(("lost", "words"), [(False, "be replayed"), (True, "be read")])
def test_a_damaged_or_lost_record_is_explained(window, home, lost, words):
    file_all(home, [random_match(1)], record=real_record().read_bytes()[:-9])
    if lost:
        next((home / "records").iterdir()).unlink()
    driver = window(HistoryScreen).click("replay 1")
    until(driver, lambda: words in driver.text)
    assert isinstance(driver.app.screen, HistoryScreen)


def test_export_saves_the_record_and_says_where(window, home, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path)
    file_all(home, [random_match(1)], record=b"the record")
    assert "The record is saved" in window(HistoryScreen).click("export 1").text
    assert [path.read_bytes() for path in tmp_path.glob("*.lanhearts")] == [b"the record"]
