"""The settings that are chosen by picture, the volume, and the report."""

from unittest import mock

import pytest

from lanhearts import settings
from lanhearts.ui import report
from lanhearts.views.intents import Rename
from tests.ui.window.driver import Driver


def opened(**chosen):
    return Driver(**chosen).click("Settings")


def test_a_portrait_a_back_and_a_table_are_remembered():
    window = opened().click("portrait:bun", "back:pomegranate", "felt:carpet")
    assert window.sent == [Rename("Ani", "bun")]
    saved = settings.load()[0]
    assert (saved.portrait, saved.card_back, saved.felt) == ("bun", "pomegranate", "carpet")


def test_choices_from_a_newer_version_do_no_harm():
    assert "Card back" in opened(portrait="dragon", card_back="../x", felt="marble").text


def test_the_volume_follows_the_mouse_and_the_arrows_and_silence_mutes():
    window = opened().click("volume")
    assert (window.app.settings.muted, window.app.sounds.volume) == (False, 0.5)
    assert window.press("right").app.settings.volume == 0.6
    assert window.press(*["left"] * 9).app.settings.muted and "0%" in window.text
    assert window.app.settings.volume > 0


@pytest.mark.parametrize("folder", ["", "gone/away"])
def test_the_report_button_says_where_the_file_is_or_why_there_is_none(folder, tmp_path):
    window = opened()
    with (
        mock.patch.object(window.app, "background", lambda work, done: done(work())),
        mock.patch.object(report, "downloads_folder", lambda: tmp_path / folder),
        mock.patch.object(report, "_network", lambda _interface: []),
    ):
        window.click("Write a report")
    assert len(list(tmp_path.glob("hearts-report-*.txt"))) == (not folder)
    assert ("cannot be written" if folder else "The report is in") in window.text
