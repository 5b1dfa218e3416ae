"""The game's window. Importing this package does not import pygame; opening the window does."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lanhearts.ui.window.app import App
    from lanhearts.ui.window.screen import Screen
    from lanhearts.views.intents import Intent, Setup
    from lanhearts.views.ports import Client

__all__ = ["NoDisplay", "explain_firewall", "run", "show"]

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# The bots ask for the same, but the table loads numpy long before a review loads them.
for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")


class NoDisplay(Exception):
    """No window can be opened. The message is a sentence for the player."""


def explain_firewall(interface: str | None) -> bool:
    """Call before anything listens. False if the player closed the window instead of going on."""
    from lanhearts import settings
    from lanhearts.ui import firewall

    if not firewall.will_ask(settings.load()[0], interface):
        return True
    from lanhearts.ui.window.screens.firewall import FirewallScreen

    shown: list[App] = []

    def make_screen(app: App) -> Screen:
        shown.append(app)
        return FirewallScreen(app)

    with suppress(NoDisplay):  # `run` will say so
        show(make_screen)
    return all(app.settings.firewall_explained for app in shown)


def run(
    client: Client,
    *,
    first_intent: Intent | None,
    setup: Setup,
    interface: str | None,
    ask_name: bool,
) -> int:
    """Play until the window is closed. Returns the exit code."""
    from lanhearts.ui.window.loop import open_window
    from lanhearts.ui.window.router import Router

    return open_window(
        lambda app: Router(app, first_intent, ask_name=ask_name),
        client,
        setup=setup,
        interface=interface,
    )


def show(make_screen: Callable[[App], Screen]) -> int:
    """Open the window on one screen, with no node, until that screen is closed."""
    from lanhearts.ui.window.loop import open_window

    return open_window(lambda app: app.push(make_screen(app)))
