"""Keeps the right screen up for the node's latest view."""

import math
from collections.abc import Callable
from functools import partial
from itertools import chain

from lanhearts.ui.window import banners
from lanhearts.ui.window.announcer import Announcer
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Ui
from lanhearts.ui.window.level_advice import LevelAdvice
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens import leaving
from lanhearts.ui.window.screens.home import HomeScreen
from lanhearts.ui.window.screens.joining import SearchingScreen
from lanhearts.ui.window.screens.living_room import LivingRoomScreen, small_code
from lanhearts.ui.window.screens.phones import PhonesScreen
from lanhearts.ui.window.screens.profile import rename
from lanhearts.ui.window.screens.stopped import StoppedScreen
from lanhearts.ui.window.screens.waiting import WaitingScreen
from lanhearts.ui.window.screens.welcome import WelcomeScreen
from lanhearts.ui.window.table.screen import TableScreen
from lanhearts.views import AppView, TableView
from lanhearts.views.intents import Intent, MoveOn, OpenTable

RESULT_S = 25.0  # for which a living room shows who won, before the tally and the standings


class Router:
    def __init__(self, app: App, first_intent: Intent | None = None, *, ask_name: bool = False):
        assert app.client is not None
        self.app, self.client = app, app.client
        self._first_intent = first_intent
        self._ask_name = ask_name
        self._announcer, self._advice = Announcer(app), LevelAdvice(app)
        self._place = ""
        self._phones_shown: object = None
        self._result = ("", math.inf)  # the match that is over, and until when it is shown
        self.client.subscribe(app.wake)
        app.before_frame, app.may_close = self.follow, self._may_close
        app.room_below, app.draw_over = self._room_below, self._draw_over
        if not ask_name and first_intent:
            app.send(first_intent)
        self.follow()

    def follow(self) -> None:
        app = self.app
        if self._place and not app.stack:
            return
        view = app.view = self.client.view
        table = view.table
        if table and (table.you is not None or table.queued):
            app.living_room = False
        self._move(view)
        self._announcer.follow(view)
        self._advice.follow()
        self._offer_phones(view)
        self._follow_the_players(table)

    def _named(self, name: str, portrait: str) -> None:
        app, self._ask_name = self.app, False
        rename(app, name, portrait)
        if self._first_intent:
            app.send(self._first_intent)
        elif not app.settings.taught:
            from lanhearts.ui.window.learning.offer import offer_lessons  # It loads the coach.

            app.open(offer_lessons)

    def _move(self, view: AppView) -> None:
        """Change the bottom screen if the stage has changed."""
        app, table = self.app, view.table
        make: Callable[[App], Screen]
        if failure := getattr(self.client, "failure", None):
            place, make = "stopped", partial(StoppedScreen, sentence=failure)
        elif self._ask_name:
            place, make = "welcome", partial(WelcomeScreen, named=self._named)
        elif table is None:
            place, make = view.stage, SearchingScreen if view.stage == "searching" else HomeScreen
        elif table.phase != "waiting":
            place, make = f"match {table.match}", TableScreen
        elif self._deals_at_once(table):
            place, make = "searching", SearchingScreen
        elif app.living_room:
            place, make = f"living room {table.match_number}", LivingRoomScreen
        else:
            place, make = "waiting", WaitingScreen
        if place == self._place:
            return
        self._place = place
        above = [s for s in app.stack[1:] if not s.of_stage or (table and s.outlasts_match)]
        app.stack = [make(app), *(above if place != "stopped" else ())]
        app.put_off.clear()
        if place != "searching":
            if app.on_arrival and place == "waiting":
                app.open(app.on_arrival)
            app.on_arrival = None

    def _deals_at_once(self, table: TableView) -> bool:
        sought = self.app.sought
        alone = isinstance(sought, OpenTable) and sought.seated and sought.setup.wait_for == 1
        return alone and not table.needs_ready

    def _offer_phones(self, view: AppView) -> None:
        """Put the QR code up when serving begins, and again if nobody manages to connect."""
        if view.phones is None or view.table is None:
            return
        state = "stuck" if view.phones.nobody_came else "serving"
        is_news = self._phones_shown not in (state, "stuck")
        known = view.table.tally or any(seat and seat.phone for seat in view.table.seats)
        came_back = state == "serving" and known  # their pages need no code
        if is_news and not came_back and self._place == "waiting" and len(self.app.stack) == 1:
            self.app.open(PhonesScreen)
        self._phones_shown = state

    def _follow_the_players(self, table: TableView | None) -> None:
        """A living room leaves each result by itself."""
        app = self.app
        if not (app.living_room and table and table.actions.move_on):
            self._result = "", math.inf
            return
        if self._result[0] != table.match:
            self._result = table.match, app.clock() + RESULT_S
        until, begun = self._result[1], table.next_match and table.next_match.started
        if until < math.inf and (begun or app.clock() >= until):
            self._result = table.match, math.inf
            app.send(MoveOn())

    @property
    def _banner(self) -> banners.Banner | None:
        if self._place in ("stopped", "welcome") or not self.app.stack:
            return None
        return next(chain(banners.pending(self.app), self._advice.pending()), None)

    def _room_below(self, ui: Ui) -> float:
        return banners.banner_room(self.app, ui, banner) if (banner := self._banner) else 0

    def _draw_over(self, ui: Ui, screen: Screen) -> float:
        app, top = self.app, screen.toast_top
        ui.wake_in(self._result[1] - ui.now)
        if app.living_room and isinstance(screen, TableScreen) and app.stack[-1:] == [screen]:
            small_code(app, ui)
        if (banner := self._banner) and screen.own_background:
            return banners.draw_banner(app, ui, banner, top)
        if banner:
            banners.draw_banner(app, ui, banner, None)
        return top

    def _may_close(self) -> bool:
        return self._place == "stopped" or leaving.may_close(self.app)
