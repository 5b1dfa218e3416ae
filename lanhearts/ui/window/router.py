"""Keeps the right screen up for the node's latest view, and tells the player the news."""

from collections.abc import Callable

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.view_diff import Asked, News
from lanhearts.ui.window.app import App
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.chat import ChatDialog
from lanhearts.ui.window.screens.home import HomeScreen
from lanhearts.ui.window.screens.joining import SearchingScreen, explain_failure
from lanhearts.ui.window.screens.phones import PhonesScreen
from lanhearts.ui.window.screens.stopped import StoppedScreen
from lanhearts.ui.window.screens.waiting import WaitingScreen
from lanhearts.ui.window.screens.welcome import WelcomeScreen
from lanhearts.ui.window.table.screen import TableScreen
from lanhearts.views import AppView, ChatLine, Notice
from lanhearts.views.intents import Intent, OpenTable, Rename

_HARMLESS = ("new-host", "regrouped", "table-full", "second-instance", "dealt-again")


class Router:
    def __init__(self, app: App, first_intent: Intent | None = None, *, ask_name: bool = False):
        assert app.client is not None
        self.app, self.client = app, app.client
        self._first_intent = first_intent
        self._ask_name = ask_name
        self._news = News()
        self._place: object = None
        self._failure: Notice | None = None
        self._phones_shown: object = None
        self._invited_to: set[str] = set()
        self.client.subscribe(app.wake)
        app.before_frame = self.follow
        if not ask_name:
            self._begin()
        self.follow()

    def follow(self) -> None:
        app = self.app
        if self._place and not app.stack:
            return
        view = app.view = self.client.view
        moved = self._move(view)
        for item in self._news.since_last(view):
            if isinstance(item, Notice):
                self._notice(item, view)
            elif isinstance(item, ChatLine) and not moved:
                self._chat(item)
            elif isinstance(item, Asked):
                self._asked()
        if view.failure and view.failure != self._failure:
            explain_failure(app, view.failure)
        self._failure = view.failure
        self._offer_phones(view)
        invited_to = {invitation.table.id for invitation in view.invitations}
        for invitation in view.invitations:
            if invitation.table.id not in self._invited_to:
                self._call(_("{name} invites you to play").format(name=invitation.name), HomeScreen)
        self._invited_to = invited_to

    def _begin(self) -> None:
        if self._first_intent:
            self.app.send(self._first_intent)

    def _named(self, name: str) -> None:
        self.app.change(name=name)
        self.app.send(Rename(name))
        self._ask_name = False
        self._begin()

    def _move(self, view: AppView) -> bool:
        """Change the bottom screen if the stage has changed."""
        app, table = self.app, view.table
        make: Callable[[App], Screen]
        if failure := getattr(self.client, "failure", None):
            place, make = "stopped", lambda app: StoppedScreen(app, failure)
        elif self._ask_name:
            place, make = "welcome", lambda app: WelcomeScreen(app, self._named)
        elif table is None:
            place, make = view.stage, SearchingScreen if view.stage == "searching" else HomeScreen
        elif table.phase == "waiting" and self._deals_at_once:
            place, make = "searching", SearchingScreen
        elif table.phase == "waiting":
            place, make = "waiting", WaitingScreen
        else:
            place, make = f"match {table.match}", TableScreen
        if place == self._place:
            return False
        self._place = place
        above = [each for each in app.stack[1:] if not each.of_stage and place != "stopped"]
        app.stack = [make(app), *above]
        if place != "searching":
            if app.on_arrival and place == "waiting":
                app.open(app.on_arrival)
            app.on_arrival = None
        return True

    @property
    def _deals_at_once(self) -> bool:
        sought = self.app.sought
        return isinstance(sought, OpenTable) and sought.seated and sought.setup.wait_for == 1

    def _notice(self, notice: Notice, view: AppView) -> None:
        if not (view.failure and notice.code == view.failure.code):
            self.app.toast(words.notice(notice), warning=notice.code not in _HARMLESS)

    def _chat(self, line: ChatLine) -> None:
        app, table = self.app, self.app.table
        root = app.stack[0]
        if line.nudged is not None:
            app.toast(words.chat_line(line, table))
            if line.nudged == table.you:
                self._ring()
        elif isinstance(root, TableScreen) and line.seat is not None:
            root.hear(line)
        elif not isinstance(app.screen, ChatDialog):
            app.toast(words.chat_line(line, table))

    def _asked(self) -> None:
        if isinstance(self.app.screen, ChatDialog):
            self._call("", ChatDialog)
        else:
            self._call(_("It is your turn."), TableScreen)

    def _call(self, text: str, shown_by: type[Screen]) -> None:
        """Fetch a player who is in another window, or on a screen that does not show the news."""
        if not self.app.has_focus:
            self._ring()
        if not isinstance(self.app.screen, shown_by):
            self.app.toast(text)

    def _ring(self) -> None:
        self.app.wants_attention = not self.app.has_focus
        self.app.sounds.play("turn")

    def _offer_phones(self, view: AppView) -> None:
        """Put the QR code up when serving begins, and again if nobody manages to connect."""
        if view.phones is None or not isinstance(self.app.stack[0], WaitingScreen):
            return
        state = "stuck" if view.phones.nobody_came else "serving"
        if self._phones_shown not in (state, "stuck") and len(self.app.stack) == 1:
            self.app.open(PhonesScreen)
        self._phones_shown = state
