"""The system's question about the network is explained once, before it comes."""

from types import SimpleNamespace

import pygame
import pytest

from lanhearts import i18n, settings
from lanhearts.ui import firewall, window
from lanhearts.ui.window.screens.firewall import FirewallScreen
from lanhearts.ui.words.phones import firewall_steps
from tests.ui.window.driver import Driver


def pretend(monkeypatch, system, is_download=False):
    monkeypatch.setattr(firewall, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(firewall, "_is_download", lambda: is_download)


@pytest.mark.parametrize(
    ("system", "is_download", "interface", "asks"),
    [
        ("win32", False, None, True),
        ("win32", True, "127.0.0.1", False),
        ("darwin", True, None, True),
        ("darwin", False, None, False),
        ("linux", True, None, False),
    ],
)
def test_the_note_is_due_only_where_the_system_asks(
    system, is_download, interface, asks, monkeypatch
):
    pretend(monkeypatch, system, is_download)
    assert firewall.will_ask(settings.Settings(), interface) == asks


def test_closing_the_note_stops_the_start_and_going_on_is_remembered(monkeypatch):
    pretend(monkeypatch, "win32")
    monkeypatch.setattr(pygame, "quit", lambda: None)
    pygame.display.init()
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert not window.explain_firewall(None)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
    assert window.explain_firewall(None)
    assert not firewall.will_ask(settings.load()[0], None)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_the_note_names_the_program_as_the_system_does(system, language, monkeypatch):
    pretend(monkeypatch, system, is_download=True)
    i18n.set_language(language)
    shown = Driver()
    shown.app.stack = [FirewallScreen(shown.app, system)]
    assert shown.draw().text.count("Hearts") == 2
    assert firewall_steps(system) in shown.text
    assert not shown.app.ui.clipped
