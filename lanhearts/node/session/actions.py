"""What a person may do at a table. One check both accepts an intent and offers it."""

from lanhearts.node.messages import Chat
from lanhearts.node.people import OWN
from lanhearts.node.session import farewell
from lanhearts.node.session.keeper import Move
from lanhearts.node.session.session import TableSession
from lanhearts.table.seating import seat_for
from lanhearts.table.state import State
from lanhearts.text import CHAT_LIMIT, plain
from lanhearts.views import Actions, Leaving, Notice, TableView, intents

Intent = intents.TableIntent | intents.Ready


def refusal(session: TableSession, state: State, guest: bytes, intent: Intent) -> Notice | None:
    if isinstance(intent, intents.Say):
        return None
    if not isinstance(intent, Move | intents.Nudge):
        return session.requests.refusal(state, guest, intent)
    seat = state.seat_of(session.people.id(guest))
    if seat is None or session.people.placed(state).get(guest) != seat:
        return Notice("not-seated")
    if isinstance(intent, intents.Nudge):
        return None if intent.seat in range(len(state.seats)) else Notice("not-now")
    return session.keeper.refusal(state, seat, intent)


def act(
    now: float, session: TableSession, state: State, guest: bytes, intent: Intent
) -> Notice | None:
    """A refusal changes nothing."""
    seat = state.seat_of(session.people.id(guest))
    if isinstance(intent, intents.PassCards | intents.PlayCard) and intent.turn_id:
        turn = session.keeper.turn(state, seat)
        if turn is None or turn.id != intent.turn_id:
            return None
    if why := refusal(session, state, guest, intent):
        return why
    if isinstance(intent, intents.Say | intents.Nudge):
        said = intent if isinstance(intent, intents.Say) else intents.Say()
        nudged = intent.seat if isinstance(intent, intents.Nudge) else None
        name = session.people.names.get(guest, "")
        chat = Chat(guest, name, plain(said.text, CHAT_LIMIT), said.emote, nudged)
        return None if session.chat.say(now, state, chat) else Notice("too-fast")
    if not isinstance(intent, Move):
        session.requests.ask(state, guest, intent)
    elif seat is not None:
        session.keeper.choose(state, seat, intent)
    return None


def may_go_on(session: TableSession, state: State, guest: bytes) -> Notice | None:
    """A phone that only watches must not move the whole laptop to another table."""
    if guest != OWN and guest not in session.people.placed(state):
        return Notice("not-seated")
    if not session.stuck:
        return Notice("not-now")
    return None if state.involves(session.me) else Notice("not-seated")


def leaving(session: TableSession, state: State, guest: bytes) -> Leaving:
    if guest != OWN:
        return Leaving()
    return farewell.prospects(state, session.people, session.replica.raft.voters, session.stuck)


def offered(session: TableSession, state: State, guest: bytes, view: TableView) -> Actions:
    """All that would be accepted and would have an effect now."""

    def may(intent: Intent) -> bool:
        return not session.stuck and refusal(session, state, guest, intent) is None

    people, hold, seats = session.people, session.hold, range(len(state.seats))
    person, waiting = people.id(guest), not state.started
    placed, is_ready = state.has_place(person), guest in people.ready
    hosts_only = people.only_hosts(state, guest)
    sits = not placed and may(intents.Sit())
    starts = waiting and may(intents.Start()) and (state.anybody_there or placed)
    unready = (seat.person for seat in state.seats if state.needs_ready and not seat.ready)
    waits = hold is not None and hold.kind == "absent"
    return Actions(
        sit=tuple(n for n in seats if sits and seat_for(state, person, n) == n),
        sit_out=state.needs_ready and waiting and may(intents.SitOut()),
        swap_seats=waiting and may(intents.SwapSeats(0, 1)),
        set_bot=tuple(
            n
            for n in seats
            if waiting and not state.seats[n].person and may(intents.SetBot(n, "easy"))
        ),
        send_away=tuple(
            n
            for n in seats
            if (who := state.seats[n].person) and who.id != person and may(intents.SendAway(n))
        ),
        set_rules=waiting and may(intents.SetRules(state.rules.to_dict())),
        start=starts,
        starts_without=tuple(who.name for who in unready if starts and who and who.id != person),
        ready=state.needs_ready and not (is_ready or hosts_only) and may(intents.Ready()),
        unready=state.needs_ready and is_ready and may(intents.Ready(on=False)),
        hint=view.must_move and may(intents.AskHint()),
        claim=view.must_move and may(intents.Claim()),
        proceed=view.you in state.reading and may(intents.Proceed()),
        call_break=may(intents.TeaBreak()),
        end_break=may(intents.TeaBreak(on=False)),
        keep_waiting=waits and may(intents.KeepWaiting()),
        stop_waiting=waits and may(intents.KeepWaiting(on=False)),
        autopilot=may(intents.Autopilot()),
        take_over=may(intents.Autopilot(on=False)),
        go_on=hold is not None and not hold.go_on_in_s and not may_go_on(session, state, guest),
        nudge=tuple(n for n in _slow_people(view) if may(intents.Nudge(n))),
        say=True,
        leave=leaving(session, state, guest),
    )


def _slow_people(view: TableView) -> list[int]:
    """The other people whose move may be awaited. Only its holder knows who has the opener."""
    deal = view.deal
    if deal is None or view.phase not in ("pass", "play") or view.hold:
        return []
    return [
        seat
        for seat, player in enumerate(view.seats)
        if player and not player.bot and seat != view.you
        if (not deal.passed[seat] if deal.passing else deal.turn in (seat, None))
    ]
