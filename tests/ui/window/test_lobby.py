"""From the first run to a table."""

import pytest
from msgspec.structs import replace

from lanhearts import i18n, settings
from lanhearts.ui import doctor_words
from lanhearts.views import Notice
from lanhearts.views import intents as ask
from tests.ui.window.driver import Driver, at_table
from tests.ui.window.gallery import BALCONY, BUSY, LOBBY, SCREENS, sample

SEARCHING = replace(LOBBY, stage="searching")


def test_the_first_run_asks_for_a_name_before_it_does_what_the_command_line_said():
    window = Driver(ask_name=True, first_intent=ask.QuickMatch())
    window.type("  ").press("return")
    assert window.sent == []
    window.click("language:hy", "portrait:curls").type("Անի").press("return")
    assert window.sent == [ask.Rename("Անի", "curls"), ask.QuickMatch()]
    assert (settings.load()[0].name, settings.load()[0].language) == ("Անի", "hy")
    assert "Արագ խաղ" in window.text


def test_newcomers_who_choose_no_portrait_do_not_all_get_the_same():
    offered = {Driver(ask_name=True).app.screen.portrait for _laptop in range(12)}
    assert len(offered) > 1


def test_play_with_bots_deals_at_once_by_the_familys_rules():
    window = Driver(family_rules={"variant": "omnibus"}).click("Play with bots")
    assert window.sent == [ask.OpenTable(ask.Setup(rules={"variant": "omnibus"}, wait_for=1))]


def test_quick_match_does_not_keep_families_with_other_rules_apart():
    window = Driver(family_rules={"passing": "none"}).click("Quick match")
    assert window.sent == [ask.QuickMatch()]
    assert window.show(SEARCHING).click("Cancel").sent[-1] == ask.Leave()


@pytest.mark.parametrize(
    ("key", "intent"),
    [
        ("accept:t1", ask.Join("t1")),
        ("decline:t1", ask.Decline("t1")),
        ("join:t1", ask.Join("t1")),
        ("watch:t1", ask.Join("t1", watch=True)),
        ("Resume", ask.Resume(match="m1")),
    ],
)
def test_one_click_on_the_first_screen_is_enough(key, intent):
    assert Driver(BUSY).click(key).sent == [intent]


def test_a_latecomer_picks_a_bot_by_its_score_and_gives_the_password():
    window = Driver(BUSY).click("join:t2")
    assert "Score: 12" in window.text and not window.controls.find("sit:0")
    window.click("sit:1").type("plum").press("return")
    assert window.sent == [ask.Join("t2", "plum", seat=1)]
    window.show(SEARCHING).show(replace(BUSY, failure=Notice("wrong-password")))
    assert "not the table's password" in window.text
    assert window.type("pear").press("return").sent[-1] == ask.Join("t2", "pear", seat=1)


def test_a_full_table_offers_only_watching():
    full = replace(BALCONY, seats=(BALCONY.seats[0],) * 4, has_room=False)
    window = Driver(replace(LOBBY, tables=(full,)))
    assert window.controls.find("watch:t2") and not window.controls.find("join:t2")


def test_a_failed_address_is_explained_once_and_can_be_corrected():
    window = Driver().click("Join by address").type(" 192.0.2.9:41414 ").press("return")
    assert window.sent == [ask.Join("192.0.2.9:41414")]
    window.show(replace(LOBBY, failure=Notice("unreachable", "192.0.2.9")))
    assert "Nobody answers" in window.text and window.controls.find("Check the network")
    assert "192.0.2.9:41414" in window.click("OK", "Join by address").text


def test_a_click_in_a_field_moves_the_caret_and_submits_nothing():
    window = Driver().click("Join by address").type("192.0.2.9")
    left = window.controls.find("answer").rect.midleft
    window.click_at((left[0] + 3, left[1])).type("x")
    assert window.sent == [] and "x192.0.2.9" in window.text


def test_an_empty_neighbourhood_offers_the_doctor(monkeypatch):
    monkeypatch.setattr(doctor_words, "diagnose", lambda _interface: [("No Wi-Fi.", "Turn it on.")])
    window = Driver().click("Someone missing? Check the network")
    while "No Wi-Fi. Turn it on." not in window.text:
        assert window.app.woken.wait(60)
        window.draw()


def test_a_new_table_sends_and_remembers_only_the_rules_that_were_chosen():
    window = Driver().click("New table", "length:short", "variant:spot", "Q♠ breaks hearts")
    window.click("password").type("plum").click("fold", "moon:subtract", "bots:expert")
    window.click("Open the table")
    rules = {"variant": "spot", "target": 250, "queen_breaks_hearts": True, "moon": "subtract"}
    assert window.sent == [ask.OpenTable(ask.Setup(rules=rules, bots="expert", password="plum"))]
    again = Driver(family_rules=settings.load()[0].family_rules).click("New table")
    assert again.click("Quick match").sent[0].setup.rules == rules


def test_an_unplayable_table_says_why_and_cannot_be_opened():
    window = Driver().click("New table", "variant:teams", "players:5", "Open the table")
    assert "needs four players" in window.text
    window.click("players:4", "fold", "deals").type("0x").click("Open the table")
    assert "at least 1" in window.text and window.sent == []


def test_settings_apply_at_once_and_are_remembered():
    window = Driver().click("Settings", "Four-colour deck", "speed:1.6", "name").type("ta")
    window.click("language:hy")
    saved = settings.load()[0]
    assert (saved.four_colours, saved.speed, saved.name) == (True, 1.6, "Anita")
    assert window.sent == [ask.Rename("Anita")]
    assert i18n.language() == "hy" and "Կարգավորումներ" in window.text


def test_settings_that_cannot_be_saved_still_apply_and_say_so(home):
    home.write_text("a file where the folder should be")
    window = Driver().click("Settings", "Large indices")
    assert window.app.settings.large_indices and "cannot be saved" in window.text


def test_a_notice_is_shown_once():
    window = Driver(replace(LOBBY, notices=(Notice("no-discovery", serial=1),)))
    assert "may not show up" in window.text
    window.wait(30).show(replace(BUSY, notices=(Notice("no-discovery", serial=1),)))
    assert "may not show up" not in window.text


def test_the_lobby_says_that_there_is_no_network_and_a_game_against_bots_does_not():
    offline = {"offline": True, "notices": (Notice("no-network", serial=1),)}
    assert "There is no network" in Driver(replace(LOBBY, **offline)).wait(30).text
    assert "no network" not in Driver(at_table(sample(bots=(1, 2, 3)).dealing(), **offline)).text


def test_when_the_node_dies_the_window_says_why_and_closes_on_request():
    window = Driver().click("Settings")
    window.client.failure = "The disk is full."
    assert "The disk is full." in window.draw().text
    assert window.click("Close").app.stack == []


def test_the_first_run_offers_the_lessons_once():
    window = Driver(ask_name=True).type("Ani").press("return")
    assert "New to Hearts?" in window.text and settings.load()[0].taught
    assert type(window.click("Teach me").app.screen).__name__ == "LessonsScreen"
    taught = Driver(ask_name=True, taught=True).type("Ani").press("return")
    assert "New to Hearts?" not in taught.text


@pytest.mark.parametrize(
    ("key", "screen"),
    [("Learn to play", "Lessons"), ("Practice", "Practice"), ("Standings", "Standings")],
)
def test_learning_and_the_standings_are_on_the_first_screen(key, screen):
    window = Driver().click(key)
    assert type(window.app.screen).__name__ == f"{screen}Screen" and window.sent == []


def test_the_bots_level_is_chosen_beside_play_with_bots_and_remembered():
    window = Driver().click("bots:expert", "Play with bots")
    assert window.sent == [ask.OpenTable(ask.Setup(bots="expert", wait_for=1))]
    assert settings.load()[0].bots == "expert"


def test_inviting_shows_the_rules_before_it_opens_a_table():
    window = Driver(BUSY, family_rules={"variant": "spot"}).click("invite:p3")
    assert window.sent == [] and "Spot · to 500" in window.text
    window.click("variant:omnibus", "fold", "Allow hints and tips", "Invite Grandma Rose")
    assert window.sent == [ask.Invite("p3", ask.Setup(rules={"variant": "omnibus"}, hints=False))]


def test_of_several_saved_matches_any_can_be_resumed_or_deleted():
    window = SCREENS["saved"](Driver)
    assert "Ani: 9 · Aram: 31" in window.text and "2026-09-2" in window.text
    assert window.click("forget:m1").sent == []
    assert window.click("Delete", "resume:m2").sent == [ask.Forget("m1"), ask.Resume(match="m2")]


def test_the_lobby_says_who_must_update_and_hands_the_game_to_an_older_laptop():
    window = SCREENS["versions"](Driver)
    assert "192.168.1.8 has an older version" in window.text and "needs a newer" in window.text
    assert not (window.controls.find("join:t1") or window.controls.find("watch:t1"))
    assert window.click("Get the game", "Show the QR code").sent == [ask.ServePhones()]


def test_two_tables_of_one_name_are_told_apart_and_one_is_chosen():
    window = SCREENS["which-table"](Driver)
    assert "192.168.1.7" in window.text and "192.168.1.9" in window.text
    assert window.click("table:t2").sent[-1] == ask.Join("t2")


def test_an_invitation_is_accepted_from_any_screen():
    window = Driver().click("Settings").show(BUSY)
    assert "Aram invites you to play Classic · to 100 · Q♠ breaks hearts" in window.text
    assert window.click("invitation:t1:0").sent == [ask.Join("t1")]
    assert "Settings" not in window.show(SEARCHING).text
