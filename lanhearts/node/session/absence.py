"""Who is at a table and who is not: pings, grace times, and the events that absences call for."""

from collections.abc import Callable
from math import ceil, inf

from lanhearts.node.messages import MOST_NAMES, Ping
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.session.presence import PING_S, SILENT_S, Presence, Stopwatches
from lanhearts.node.session.replica import Replica
from lanhearts.table import absence, owed
from lanhearts.table import events as ev
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.state import State, person_id
from lanhearts.text import NAME_LIMIT, is_plain

PHONE_GRACE = 4  # times the table's


class AbsenceMonitor:
    def __init__(
        self, world: World, replica: Replica, people: People, presence: Presence, now: float
    ) -> None:
        self._world, self._replica, self._people, self._me = world, replica, people, replica.me
        self.presence = presence
        self._machines, self._phones = Stopwatches(), Stopwatches()
        self._now = self._hosted_at = now
        self._ping_at = -inf
        self._silent: list[bytes] = []

    @property
    def hostless_s(self) -> float:
        return self._now - self._hosted_at

    @property
    def majority_in_reach(self) -> bool:
        voters, state = self._replica.raft.voters, self._replica.state
        away = state.away if state else frozenset()
        unheard = {m for m in away if m != self._me and not self.presence.hears(self._now, m)}
        return 2 * len(voters - unheard - set(self._silent)) > len(voters)

    def ping_soon(self) -> None:
        self._ping_at = -inf

    def step(
        self, now: float, state: State | None, about_us: Callable[[Ping, bytes], Ping]
    ) -> None:
        before, self._now, host = self._now, now, self._replica.raft.host
        if host is not None:
            self._hosted_at = now
        if state:
            self._count(before, now, state)
        if now >= self._ping_at + PING_S:  # on the next heartbeat's step: it saves a wake-up
            self._ping_at = now
            self._ping(now, state, about_us)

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

    def _ping(
        self, now: float, state: State | None, about_us: Callable[[Ping, bytes], Ping]
    ) -> None:
        replica, log, host = self._replica, self._replica.log, self._replica.raft.host
        everyone = state is None or state.closed or host in (None, self._me)
        members = state.members if state and self._me in state.members else ()
        watching = self.spectators(state) if host == self._me else self._watching_here(state)
        awaited = tuple(self._awaited_here(state).items()) if state else ()
        for peer in replica.peers:
            if everyone or peer == host or peer in members:
                hears = self.presence.hears(now, peer)
                basics = hears, True, len(log), log.hashes[-1], host
                ping = Ping(*basics, self._people.phone_page, watching, awaited)
                replica.send(peer, about_us(ping, peer))
                if not hears and (peer == host or peer in self._silent):
                    self._world.network.redial(peer)

    def _watching_here(self, state: State | None) -> tuple[str, ...]:
        people = self._people
        return tuple(
            name
            for guest, name in people.names.items()
            if state and state.seat_of(people.id(guest)) is None
            if not people.only_hosts(state, guest)
        )[:MOST_NAMES]

    def spectators(self, state: State | None) -> tuple[str, ...]:
        host, pings = self._replica.raft.host, self.presence.pings
        if host == self._me:
            names = [*self._watching_here(state), *(n for p in pings.values() for n in p.watching)]
        else:
            names = list(pings[host].watching) if host in pings else []
        return tuple(name for name in names if is_plain(name, NAME_LIMIT))[:MOST_NAMES]

    def _awaited_here(self, state: State) -> dict[str, int]:
        limit_s, waited = grace_s(state), self._machines.waited_s
        machines = [m for m in waited if m in self._silent or waited[m] >= SILENT_S]
        awaited = {person_id(m): ceil(limit_s - waited[m]) for m in machines}
        for guest, waited_s in self._phones.waited_s.items():
            awaited[self._people.id(guest)] = ceil(PHONE_GRACE * limit_s - waited_s)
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

    def owed(self, state: State, known: Knowledge | None, able: bool) -> list[ev.Event]:
        """The events that absences call for."""
        events = self._about_phones(state)
        if not state.started:
            if self._me == state.creator:
                gone = self._machines.past(grace_s(state))
                freed = [ev.SendAway(p.id, False) for p in state.people if p.machine in gone]
                # Ours were ready to play with them. Or a blip would start a match on each side.
                if freed and self._world.config.matches is None:
                    self._people.ready.clear()
                events += freed
            return events
        if self._me in state.away or absence.is_doubted(state, self._me):
            return [ev.Back(state.epoch)] if able else []
        if self._me not in state.present:
            return events
        if state.adjourned_by == self._me:
            events.append(ev.TeaBreak(OWN, False))
        if state.keep_waiting and self._replica.hosting and not self.awaited(state):
            events.append(ev.KeepWaiting(False))
        if who := self._to_call_missing(state):
            events.append(owed.vote(state, known, who))
        return events

    def _about_phones(self, state: State) -> list[ev.Event]:
        events: list[ev.Event] = []
        gone = self._phones.past(PHONE_GRACE * grace_s(state))
        for seat in state.seats:
            person = seat.person
            if not (person and person.guest and person.machine == self._me):
                continue
            if person.guest in gone and not state.started and state.format == 1:
                self._people.seat_requests.pop(person.guest, None)
                events.append(ev.Stand(person.guest))
            elif person.guest in gone and not seat.asleep:
                events.append(ev.Asleep(person.guest, True))
            elif person.guest in self._people.names and seat.asleep:
                events.append(ev.Asleep(person.guest, False))
        return events

    def _to_call_missing(self, state: State) -> tuple[bytes, ...]:
        """The host proposes; each of the others agrees only on its own evidence."""
        past, absence_vote = self._machines.past(grace_s(state)), state.absence_vote
        unable = [machine for machine in absence.unable(state) if machine != self._me]
        # One without its seed can still vote, so those who are really gone are called first.
        past = ([] if state.break_by or state.keep_waiting else past) or unable
        if not past:
            return ()
        if self._replica.hosting or (past == unable and not absence_vote):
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
        cut_off = self._replica.hosting and not self.majority_in_reach
        if voted or cut_off or not absence.enough_remain(state, who):
            return ()
        return who


def grace_s(state: State) -> float:
    return max(state.opened.grace_s, SILENT_S)
