"""The ways to leave a table, and what each owes to those who stay."""

from enum import Enum

from lanhearts.node.people import OWN, People
from lanhearts.table import events as ev
from lanhearts.table import owed
from lanhearts.table.absence import caretaker_for
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.views import Leaving, intents


class Farewell(Enum):
    QUIET = "keeps its seats, and is waited for"
    STOP = "keeps its seats, and stops for tonight"
    PLAY_ON = "keeps its seats, and hands its cards over"
    GIVE_UP = "gives up its player's seat"


def prospects(state: State, people: People, voters: frozenset[bytes], stuck: bool) -> Leaving:
    me, running = people.machine, state.started and not state.winners
    guests = (state.person(people.id(guest)) for guest in people.placed(state) if guest != OWN)
    others = tuple(p.name for p in state.people if p.machine != me and p.machine in state.present)
    company = running and not stuck and me in state.present and len(state.present) > 1
    return Leaving(
        strands=tuple(guest.name for guest in guests if guest),
        holds_up=others if company and 2 * len(voters - state.away - {me}) <= len(voters) else (),
        resumable=running and state.involves(me),
        play_on=company,
        redeals=company and _would_void(state, me),
        stop=company and state.format > 1,
    )


def _would_void(state: State, me: bytes) -> bool:
    """Only a machine that shuffled this deal can take over another's cards."""
    dealing = state.live
    in_play = dealing and dealing.stage in ("pass", "play") and dealing.held_by(me)
    return bool(in_play) and caretaker_for(state, me) is None


def chosen(state: State, me: bytes, leave: intents.Leave, may: Leaving) -> Farewell:
    # A chair in a waiting room is not kept: it would only hold the others up.
    if not (state.started and (leave.keep_seat or leave.play_on or leave.stop)):
        return Farewell.GIVE_UP
    if leave.stop:
        return Farewell.STOP if may.stop else Farewell.QUIET
    seats = [seat for seat in state.seats if seat.person and seat.person.machine == me]
    left_to_bots = bool(seats) and all(seat.autopilot for seat in seats)
    return Farewell.PLAY_ON if may.play_on and (leave.play_on or left_to_bots) else Farewell.QUIET


def keeps_match(state: State, me: bytes, how: Farewell) -> bool:
    """Phones keep a seat that they have played, and so keep the match."""
    phones = any(person.guest and person.machine == me for person in state.people)
    return state.started and (phones or how is not Farewell.GIVE_UP)


def owed_events(
    log: Log, state: State, me: bytes, known: Knowledge | None, how: Farewell
) -> list[ev.Event]:
    """Give up the seat, then hand over the seed."""
    if how is Farewell.STOP:
        return [] if log.objection(me, ev.Adjourn()) else [ev.Adjourn()]
    if how is Farewell.GIVE_UP:
        stays_host = keeps_match(state, me, how) and not state.has_place(me.hex())
        if not (stays_host or log.objection(me, ev.Stand(OWN))):
            return [ev.Stand(OWN)]
        waiting = (seat.claim if state.started else seat.person for seat in state.seats)
        if phones := [person for person in waiting if person and person.machine == me]:
            return [ev.Stand(phones[0].guest)]
    alone_for_now = state.present == (me,) and keeps_match(state, me, how)
    if how is Farewell.QUIET or me not in state.present or not state.started or alone_for_now:
        return []
    if state.live and me in state.live.commits and state.live.held_by(me) and not known:
        lost = ev.SeedLost(state.epoch)  # to depart with no seed would look like cheating
        return [] if log.objection(me, lost) else [lost]
    return own_reveal(state, known) or [owed.departure(state, known, me)]


def own_reveal(state: State, known: Knowledge | None) -> list[ev.Event]:
    dealing = state.live
    due = dealing and known and (dealing.stage == "reveal" or known.saw_the_impossible)
    return owed.owed(dealing, known) if dealing and known and due else []
