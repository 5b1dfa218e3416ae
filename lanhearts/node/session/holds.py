"""Why a table stands still, as far as this machine can tell."""

from math import ceil

from msgspec.structs import replace

from lanhearts.node.ports import Network
from lanhearts.node.session.absence import AbsenceMonitor, grace_s
from lanhearts.node.session.replica import Replica
from lanhearts.table import absence
from lanhearts.table.state import State
from lanhearts.views import Hold

ELECTION_S = 3.0  # without a host for longer, the table is stuck
OVERDUE_S = 8  # this long past the grace time, the others evidently do not agree


class Holds:
    def __init__(self, network: Network, replica: Replica, monitor: AbsenceMonitor) -> None:
        self._network, self._replica, self._monitor = network, replica, monitor
        self._troubled_since: float | None = None
        self._audit = (-1, 0.0)  # the attempt, and since when its seeds have been due

    def hold(self, now: float, state: State, awaited: dict[str, int]) -> Hold | None:
        hold = self._why(now, state, awaited) if state.started and not state.closed else None
        if hold is None or hold.kind in ("break", "nobody"):
            self._troubled_since = None
        elif self._troubled_since is None:
            self._troubled_since = now - max(
                self._replica.ignored_s(now), self._audit_s(now, state)
            )
        if hold is None:
            return None
        me, adjourner = self._replica.me, state.adjourned_by
        stopped_by = state.names[adjourner] if adjourner and adjourner != me else ""
        if hold.kind != "stuck" or self._troubled_since is None:
            return replace(hold, stopped_by=stopped_by)
        others = [machine for machine in state.present if machine != me]
        heard = any(self._monitor.presence.hears(now, machine) for machine in others)
        left_s = ceil(self._troubled_since + grace_s(state) - now)
        return replace(
            hold,
            stopped_by=stopped_by,
            offline=self._network.offline,
            cut_off=len(others) > 1 and not heard and not stopped_by,
            go_on_in_s=0 if stopped_by else max(0, left_s),
            drops_deal=state.live is not None,
        )

    def _audit_s(self, now: float, state: State) -> float:
        if state.live is None or state.live.stage != "reveal":
            return 0.0
        if self._audit[0] != state.attempt:
            self._audit = state.attempt, now
        return now - self._audit[1]

    def _why(self, now: float, state: State, awaited: dict[str, int]) -> Hold | None:
        raft, me = self._replica.raft, self._replica.me
        gone = [machine for machine in state.present if machine.hex() in awaited]
        if raft.host is None:
            if self._monitor.hostless_s < ELECTION_S and self._monitor.majority_in_reach:
                return Hold(kind="electing")
            needed = [machine for machine in state.names if machine in raft.voters - {me}]
            return Hold(kind="stuck", names=tuple(state.names[m] for m in gone or needed))
        names = tuple(state.names[machine] for machine in gone)
        left_s = [awaited[machine.hex()] for machine in gone]
        if gone and (not absence.enough_remain(state, gone) or max(left_s) < -OVERDUE_S):
            return Hold(kind="stuck", names=names)
        if raft.host != me and self._replica.ignored_s(now) > grace_s(state) + OVERDUE_S:
            return Hold(kind="stuck", names=(state.names.get(raft.host, "?"),))
        owing = [machine for machine in absence.owing_seeds(state) if machine != me]
        if self._audit_s(now, state) > grace_s(state) + OVERDUE_S and not state.keep_waiting:
            return Hold(
                kind="stuck", names=tuple(state.names.get(m, "?") for m in owing or [raft.host])
            )
        if state.break_by:
            return Hold(kind="break", names=(state.break_by,))
        for number, seat in enumerate(state.seats):
            phone = seat.person
            if phone and phone.guest and phone.id in awaited and _holds_up(state, number):
                names, left_s = (*names, phone.name), [*left_s, awaited[phone.id]]
        if names:
            seconds = None if state.keep_waiting else max(0, *left_s)
            return Hold(kind="absent", names=names, seconds_left=seconds)
        return None if state.anybody_there else Hold(kind="nobody")


def _holds_up(state: State, seat: int) -> bool:
    dealing = state.live
    if dealing is None or state.bot_plays(seat):
        return False
    if dealing.stage == "pass":
        return seat not in dealing.pass_slots
    return dealing.stage == "play" and dealing.public.turn in (None, seat)
