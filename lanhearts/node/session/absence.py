"""Keeps watch over who is at a table: pings, grace times, and why the table stands still."""

from math import ceil, inf

from lanhearts.node.messages import MOST_NAMES, Ping
from lanhearts.node.people import People
from lanhearts.node.ports import World
from lanhearts.node.session.presence import PING_S, SILENT_S, Presence, Stopwatches
from lanhearts.node.session.replica import Replica
from lanhearts.table import absence, owed
from lanhearts.table import events as ev
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.state import State, person_id
from lanhearts.text import NAME_LIMIT, is_plain
from lanhearts.views import Hold

ELECTION_S = 3.0  # without a host for longer, the table is stuck
OVERDUE_S = 8  # this long past the grace time, the others evidently do not agree
STRANGER_S = 5.0
PHONE_GRACE = 4  # times the table's


class AbsenceMonitor:
    def __init__(self, world: World, replica: Replica, people: People, now: float) -> None:
        self._world, self._replica, self._people, self._me = world, replica, people, replica.me
        self.presence = Presence()
        self._machines, self._phones = Stopwatches(), Stopwatches()
        self._now = self._hosted_at = self._known_heard_at = now
        self._ping_at = -inf
        self._silent: list[bytes] = []

    @property
    def hostless_s(self) -> float:
        return self._now - self._hosted_at

    @property
    def _majority_in_reach(self) -> bool:
        voters = self._replica.raft.voters
        return 2 * sum(voter not in self._silent for voter in voters) > len(voters)

    def ping_soon(self) -> None:
        self._ping_at = -inf

    def knows(self, machine: bytes, introducer: bytes | None) -> bool:
        state = self._replica.log.state
        seated = state is not None and machine in state.names
        return seated or machine == introducer or machine in self._replica.raft.voters

    def may_lead(self, now: float, peer: bytes, introducer: bytes | None) -> bool:
        """A spectator must not make itself host; yet a log that lags may not know the true one."""
        if self.knows(peer, introducer):
            self._known_heard_at = now
            return True
        witnesses = [ping for by, ping in self.presence.pings.items() if self.knows(by, introducer)]
        vouched = any(ping.host == peer for ping in witnesses)
        lonely = not self._replica.hosting and now - self._known_heard_at > STRANGER_S
        return vouched or lonely

    def step(self, now: float, state: State | None) -> None:
        before, self._now, host = self._now, now, self._replica.raft.host
        if host is not None:
            self._hosted_at = now
        if state:
            self._count(before, now, state)
        if now >= self._ping_at + PING_S:  # on the next heartbeat's step: it saves a wake-up
            self._ping_at = now
            self._ping(now, state)

    def _count(self, before: float, now: float, state: State) -> None:
        host, present = self._replica.raft.host, state.present
        others = [m for m in present if m != self._me]
        expected = others if self._me in present or host in (None, self._me) else []
        self.presence.expect(now, expected)
        silent = [m for m in expected if self.presence.is_silent(now, m)]
        if silent != self._silent:
            self._silent = silent
            self.ping_soon()
        late = [m for m in expected if self.presence.is_late(before, now, m)]
        # Whoever withholds a seed is waited for like someone who has gone.
        late += [m for m in self._replica.withholding(state) if m in expected and m not in late]
        counting = host is not None and not (state.break_by or state.keep_waiting)
        self._machines.run(now, late, counting)
        guests = [p.guest for p in state.people if p.machine == self._me and p.guest]
        self._phones.run(now, [g for g in guests if g not in self._people.names], counting)

    def _ping(self, now: float, state: State | None) -> None:
        replica, log, host = self._replica, self._replica.log, self._replica.raft.host
        everyone = state is None or state.closed or host in (None, self._me)
        members = state.members if state and self._me in state.members else ()
        watching = self.spectators(state) if host == self._me else self._watching_here(state)
        awaited = tuple(self._awaited_here(state).items()) if state else ()
        for peer in replica.peers:
            if everyone or peer == host or peer in members:
                hears = self.presence.hears(now, peer)
                basics = hears, replica.able, len(log), log.hashes[-1], host
                replica.send(peer, Ping(*basics, self._people.phone_page, watching, awaited))
                if not hears and (peer == host or peer in self._silent):
                    self._world.network.redial(peer)

    def _watching_here(self, state: State | None) -> tuple[str, ...]:
        people = self._people
        return tuple(
            name
            for guest, name in people.names.items()
            if state and state.seat_of(people.id(guest)) is None
        )[:MOST_NAMES]

    def spectators(self, state: State | None) -> tuple[str, ...]:
        host, pings = self._replica.raft.host, self.presence.pings
        if host == self._me:
            names = [*self._watching_here(state), *(n for p in pings.values() for n in p.watching)]
        else:
            names = list(pings[host].watching) if host in pings else []
        return tuple(name for name in names if is_plain(name, NAME_LIMIT))[:MOST_NAMES]

    def _awaited_here(self, state: State) -> dict[str, int]:
        grace_s, waited = _grace_s(state), self._machines.waited_s
        machines = [m for m in waited if m in self._silent or waited[m] >= SILENT_S]
        awaited = {person_id(m): ceil(grace_s - waited[m]) for m in machines}
        for guest, waited_s in self._phones.waited_s.items():
            awaited[self._people.id(guest)] = ceil(PHONE_GRACE * grace_s - waited_s)
        return awaited

    def awaited(self, state: State) -> dict[str, int]:
        """The machines and phones that the table waits for, with the seconds of grace left."""
        host, pings = self._replica.raft.host, self.presence.pings
        own = self._awaited_here(state)
        if not own and not any(ping.awaited for ping in pings.values()):
            return {}
        reports = {peer: dict(ping.awaited) for peer, ping in pings.items()} | {self._me: own}
        # About machines the host's word counts, since all that matters is that it reaches them.
        by_host = own if host is None else reports.get(host, {})
        awaited = {m.hex(): by_host[m.hex()] for m in state.present if m.hex() in by_host}
        for seat in state.seats:
            if (person := seat.person) and person.guest and not state.is_away(seat):
                report = reports.get(person.machine, {})
                if person.id in report:
                    awaited[person.id] = report[person.id]
        awaited.pop(self._me.hex(), None)
        return awaited

    def hold(self, state: State, awaited: dict[str, int]) -> Hold | None:
        if state.closed or not state.started:
            return None
        gone = [m for m in state.present if m.hex() in awaited]
        if self._replica.raft.host is None:
            if self.hostless_s < ELECTION_S and self._majority_in_reach:
                return Hold(kind="electing")
            needed = [m for m in state.names if m in self._replica.raft.voters and m != self._me]
            return Hold(kind="stuck", names=tuple(state.names[m] for m in gone or needed))
        names = tuple(state.names[machine] for machine in gone)
        left_s = [awaited[machine.hex()] for machine in gone]
        if gone and (not absence.enough_remain(state, gone) or max(left_s) < -OVERDUE_S):
            return Hold(kind="stuck", names=names)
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

    def owed(self, state: State, known: Knowledge | None) -> list[ev.Event]:
        """The events that absences call for."""
        events = self._about_phones(state)
        if not state.started:
            if self._me == state.creator:
                gone = self._machines.past(_grace_s(state))
                events += [ev.SendAway(p.id, False) for p in state.people if p.machine in gone]
            return events
        if self._me in state.away or absence.is_doubted(state, self._me):
            return [ev.Back(state.epoch)] if self._replica.able else []
        if self._me not in state.present:
            return events
        if state.keep_waiting and self._replica.hosting and not self.awaited(state):
            events.append(ev.KeepWaiting(False))
        if who := self._to_call_missing(state):
            events.append(owed.vote(state, known, who))
        return events

    def _about_phones(self, state: State) -> list[ev.Event]:
        events: list[ev.Event] = []
        gone = self._phones.past(PHONE_GRACE * _grace_s(state))
        for seat in state.seats:
            person = seat.person
            if not (person and person.guest and person.machine == self._me):
                continue
            if person.guest in gone and not state.started:
                self._people.seat_requests.pop(person.guest, None)
                events.append(ev.Stand(person.guest))
            elif person.guest in gone and not seat.asleep:
                events.append(ev.Asleep(person.guest, True))
            elif person.guest in self._people.names and seat.asleep:
                events.append(ev.Asleep(person.guest, False))
        return events

    def _to_call_missing(self, state: State) -> tuple[bytes, ...]:
        """The host proposes; each of the others agrees only on its own evidence."""
        past, absence_vote = self._machines.past(_grace_s(state)), state.absence_vote
        if not past or state.break_by or state.keep_waiting:
            return ()
        if self._replica.hosting:
            who = tuple(machine for machine in state.present if machine in past)
        elif absence_vote:
            who = absence_vote.who if all(machine in past for machine in absence_vote.who) else ()
        else:
            who = tuple(
                m for m in self._replica.withholding(state) if m in past and m not in self._silent
            )
        voted = (
            absence_vote is not None and absence_vote.who == who and self._me in absence_vote.votes
        )
        # A vote that could not be committed now might be on their return, when it is untrue.
        cut_off = self._replica.hosting and not self._majority_in_reach
        if voted or cut_off or not absence.enough_remain(state, who):
            return ()
        return who


def _grace_s(state: State) -> float:
    return max(state.opened.grace_s, SILENT_S)


def _holds_up(state: State, seat: int) -> bool:
    dealing = state.live
    if dealing is None or state.bot_plays(seat):
        return False
    if dealing.stage == "pass":
        return seat not in dealing.pass_slots
    return dealing.stage == "play" and dealing.public.turn in (None, seat)
