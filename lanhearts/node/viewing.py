"""What each person at this machine sees and may do, wherever the machine is in its lifecycle."""

from msgspec.structs import replace

from lanhearts.node.evening import Evening
from lanhearts.node.lifecycle import Lifecycle
from lanhearts.node.people import OWN
from lanhearts.node.session import actions
from lanhearts.node.session.session import Company
from lanhearts.node.states import AtTable
from lanhearts.table.state import State
from lanhearts.views import Actions, Hold, Notice, TableView, intents

_Choice = intents.Ready | intents.SitOut | intents.MoveOn
TableIntent = intents.TableIntent | _Choice | intents.ContinueWithBots | intents.Rejoin
_MOVES = ("reunited", "regrouped")  # the laptop's own player has these as notices


class Viewing:
    def __init__(self, lifecycle: Lifecycle, company: Company, evening: Evening) -> None:
        self._lifecycle, self._company, self._evening = lifecycle, company, evening
        self._people = company.people

    def view(self, guest: bytes) -> TableView | None:
        table, state = self._lifecycle.shown, self._lifecycle.state
        if not (table and state):
            return None
        settled, backlog = table is self._lifecycle.stage, self._company.backlog
        result = self._evening.result(guest, state)
        news = tuple(each for each in backlog.news if guest != OWN or each.code not in _MOVES)
        view = replace(result or table.views.view(state, guest), chat=backlog.lines, news=news)
        if result or state.closed:
            after = self._evening.next_match(guest, state)
            offered = self._after_a_match(table, state, guest, settled)
            return replace(
                view, next_match=after, rematch=after.ready if after else (), actions=offered
            )
        if not settled:
            hold = Hold(kind="electing") if self._lifecycle.table is not table else view.hold
            deal = view.deal and replace(view.deal, legal=(), refusals={})
            return replace(
                view, hold=hold if state.started else None, deal=deal, must_move=False, turn_id=""
            )
        offered, other = (
            actions.offered(table.session, state, guest, view),
            table.reunion.other_table,
        )
        if other and other.ahead:
            offered = replace(
                offered, go_on=False, rejoin=not self._may_rejoin(table, state, guest)
            )
        continued_by = other.names[0] if other and other.ahead else ""
        return replace(view, actions=offered, other_table=other, continued_by=continued_by)

    def _after_a_match(self, table: AtTable, state: State, guest: bytes, settled: bool) -> Actions:
        def may(choice: _Choice) -> bool:
            return self._may_choose(table, state, guest, choice) is None

        is_ready = guest in self._people.ready
        hosts_only = self._people.only_hosts(state, guest)
        return Actions(
            ready=not (is_ready or hosts_only) and may(intents.Ready()),
            unready=is_ready and may(intents.Ready(on=False)),
            sit_out=guest not in self._people.standing and may(intents.SitOut()),
            move_on=not state.closed and may(intents.MoveOn()),
            say=settled,
            leave=actions.leaving(table.session, state, guest),
        )

    def _may_choose(
        self, table: AtTable, state: State, guest: bytes, choice: _Choice
    ) -> Notice | None:
        if isinstance(choice, intents.MoveOn):
            return None
        if not state.closed:
            return actions.refusal(table.session, state, guest, choice)
        hosts = isinstance(choice, intents.Ready) and self._people.only_hosts(state, guest)
        if not (hosts or guest in self._people.placed(state)):
            return Notice("not-seated")
        return None if self._evening.goes_on else Notice("not-now")

    def _may_rejoin(self, table: AtTable, state: State, guest: bytes) -> Notice | None:
        other = table.reunion.other_table
        if guest != OWN and guest not in self._people.placed(state):
            return Notice("not-seated")
        return None if other and other.ahead else Notice("not-now")

    def act(self, now: float, guest: bytes, intent: TableIntent) -> Notice | None:
        table, state = self._lifecycle.shown, self._lifecycle.state
        if not (table and state):
            return Notice("not-now")
        if isinstance(intent, _Choice):
            return self._choose(table, state, guest, intent)
        if table is not self._lifecycle.stage:
            return Notice("not-now")
        if not isinstance(intent, intents.ContinueWithBots | intents.Rejoin):
            return actions.act(now, table.session, state, guest, intent)
        if (why := self._may_rejoin(table, state, guest)) is None:
            table.reunion.agree()
        elif isinstance(intent, intents.ContinueWithBots):
            why = actions.may_go_on(table.session, state, guest)
            if why is None:
                self._lifecycle.go_on(now, table, state)
        return why

    def _choose(self, table: AtTable, state: State, guest: bytes, choice: _Choice) -> Notice | None:
        """These are wishes, so they hold even while the next waiting room is yet to open."""
        if why := self._may_choose(table, state, guest, choice):
            return why
        if not isinstance(choice, intents.MoveOn):
            table.session.requests.ask(state, guest, choice)
        if choice != intents.Ready(on=False):
            self._evening.move_on(guest)
        return None
