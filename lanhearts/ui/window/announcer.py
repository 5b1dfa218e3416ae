"""Tells the player the news, once, and fetches one who is looking elsewhere."""

from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui import words
from lanhearts.ui.view_diff import Asked, Joined, News, Reported
from lanhearts.ui.window.app import App
from lanhearts.ui.window.screens.chat import ChatDialog
from lanhearts.ui.window.screens.dialogs import Answer, Question
from lanhearts.ui.window.screens.joining import explain_failure
from lanhearts.ui.window.screens.living_room import LivingRoomScreen
from lanhearts.ui.window.screens.new_table import remember_rules
from lanhearts.ui.window.table.screen import TableScreen
from lanhearts.views import AppView, ChatLine, Notice, TableView
from lanhearts.views.intents import Join

_HARMLESS = (
    "regrouped",
    "table-full",
    "second-instance",
    "dealt-again",
    "reunited",
    "history-rebuilt",
)
# The first is machinery; the lobby and the waiting room show the others while they last.
_UNSAID = ("new-host", "other-version", "no-network")
_KNOWN_OF_ONESELF = ("sat-down", "renamed", "came-back", "left-seat")


class Announcer:
    def __init__(self, app: App) -> None:
        self.app = app
        self._news = News()
        self._before = AppView(name="")

    def follow(self, view: AppView) -> None:
        before, self._before = self._before, view
        if view is before:
            return
        items = self._news.since_last(view)
        arrived = before.table is None and any(isinstance(item, Joined) for item in items)
        for item in items:
            if isinstance(item, Notice):
                self._notice(item, view)
            elif isinstance(item, Reported):
                self._report(item.news, before.table)
            elif isinstance(item, Asked):
                self._asked()
            elif isinstance(item, ChatLine) and not arrived:
                self._chat(item)
        if view.failure and view.failure != before.failure:
            explain_failure(self.app, view.failure)
        if view.table and before.table:
            self._table(view.table, before.table)
        invited_to = {each.table.id for each in before.invitations}
        if any(each.table.id not in invited_to for each in view.invitations):
            self._call()

    @property
    def _visiting(self) -> bool:
        return isinstance(self.app.sought, Join)

    def _asked(self) -> None:
        self._call()
        if not isinstance(self.app.screen, ChatDialog | TableScreen):
            self.app.toast(_("It is your turn."))

    def _report(self, news: Notice, before: TableView | None) -> None:
        table = before if news.code == "left-seat" else self.app.table
        own = table.seats[table.you] if table and table.you is not None else None
        known = news.code in _KNOWN_OF_ONESELF and own and news.name == own.name
        plain_to_see = news.code == "sat-down" and isinstance(self.app.screen, LivingRoomScreen)
        if not (known or plain_to_see):
            self.app.toast(words.news(news))

    def _table(self, table: TableView, before: TableView) -> None:
        app = self.app
        rules, earlier = _coming_rules(table), _coming_rules(before)
        if rules and earlier and rules != earlier and not self._visiting:
            remember_rules(app, rules.chosen())  # whoever changed them
        if table.unseated and not before.unseated:
            app.toast(_("Your seat was given up, so you are watching."), warning=True)
        if table.other_table and not (table.other_table.ahead or before.other_table):
            app.toast(words.other_table(table))
        if len(table.browser_moves) > len(before.browser_moves):
            self._ring()

    def _notice(self, notice: Notice, view: AppView) -> None:
        if notice.code == "second-instance" and self.app.sought is None:
            self._opened_twice()
        elif notice.code not in (*_UNSAID, view.failure and view.failure.code):
            self.app.toast(words.notice(notice), warning=notice.code not in _HARMLESS)

    def _opened_twice(self) -> None:
        """Most likely by accident, and this window hides the one with the saved matches."""
        text = _(
            "Your matches are in the other window. This one would be another player, with a "
            "history of its own."
        )
        answers = Answer(_("Close this window"), self.app.close, "primary"), Answer(_("Stay"))
        self.app.push(Question(self.app, _("Hearts is already open"), text, answers))

    def _chat(self, line: ChatLine) -> None:
        app, table = self.app, self.app.table
        root = app.stack[0]
        if line.nudged is not None:
            app.toast(words.chat_line(line, table))
            if line.nudged == table.you:
                self._ring()
            return
        if isinstance(root, TableScreen) and line.seat in range(len(table.seats)):
            root.hear(line)
            if all(screen.overlay for screen in app.stack[1:]):  # so the bubble is in sight
                return
        if not isinstance(app.screen, ChatDialog):
            app.toast(words.chat_line(line, table))

    def _call(self) -> None:
        if not self.app.has_focus:
            self._ring()

    def _ring(self) -> None:
        self.app.wants_attention = not self.app.has_focus
        self.app.sounds.play("turn")


def _coming_rules(table: TableView) -> Rules | None:
    """None while a match is under way."""
    if table.next_match and table.next_match.rules:
        return table.next_match.rules
    return table.rules if table.phase in ("waiting", "over") else None
