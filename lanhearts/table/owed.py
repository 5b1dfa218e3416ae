"""Given the committed state and this machine's secrets: which events does it owe?"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar, cast

from msgspec.structs import replace

from lanhearts.fair import commitment, seal
from lanhearts.rules import Hand
from lanhearts.table import absence, escrow, lending
from lanhearts.table import events as ev
from lanhearts.table.dealing import Dealing
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.play import digest
from lanhearts.table.state import State

_Made = TypeVar("_Made", bytes, tuple[bytes, ...])


def owes_commitment(state: State, me: bytes) -> bool:
    if state.live:
        return me in state.live.keepers and me not in state.live.commits
    ready = state.started and not (state.winners or state.break_by) and state.anybody_there
    return ready and me in state.next_keepers()


def commit(state: State, known: Knowledge) -> ev.Commit:
    promise = commitment(state.id, state.attempt, known.me, known.secret.seed)
    if state.format == 1:
        return ev.Commit(state.attempt, promise, known.secret.deal_key)
    return ev.Commit2(state.attempt, promise, known.secret.deal_key, known.unshared.deal_key)


def requests_for_cards(state: State, known: Knowledge) -> list[ev.Event]:
    """Our people's cards that others keep. If those were false, their keepers play them."""
    dealing = state.live
    if dealing is None or dealing.stage == "reveal":
        return []
    key = None if known.saw_the_impossible else known.unshared.deal_key
    asked = {seat: (loan.machine, loan.key) for seat, loan in dealing.loans.items()}
    return [
        ev.AskCards(dealing.attempt, seat, key)
        for seat in range(dealing.rules.players)
        if state.borrower(seat) == known.me and asked.get(seat) != (known.me, key)
    ]


def owed(dealing: Dealing, known: Knowledge) -> list[ev.Event]:
    """The steps of a deal that need no decision by anyone."""
    me = known.me
    if dealing.stage == "commit" or not dealing.has_own_seed(me) or me in dealing.seeds:
        return []
    if dealing.stage != "reveal" and not known.saw_the_impossible:
        try:
            return list(_steps(dealing, known))
        except ValueError:
            known.saw_the_impossible = True
    early = dealing.stage != "reveal"
    return [ev.Reveal(dealing.attempt, known.unshared.seed, digest(dealing, early), early)]


def to_move(state: State, known: Knowledge) -> list[int]:
    """The seats played from here that must choose a pass or a card."""
    dealing = state.live
    if not dealing or state.break_by or known.saw_the_impossible:
        return []
    kept = [seat for seat in known.dealt if state.mover(seat) == known.me]
    if dealing.stage == "pass":
        return [seat for seat in kept if seat not in dealing.pass_slots]
    if dealing.stage != "play":
        return []
    on_turn = [seat for seat in kept if dealing.public.turn in (None, seat)]
    return [seat for seat in on_turn if known.deal(dealing, seat).turn == seat]


def move(dealing: Dealing, known: Knowledge, seat: int, chosen: Hand) -> ev.Event:
    if dealing.stage == "pass":
        return ev.PassSlots(dealing.attempt, seat, known.slots(dealing, seat, chosen))
    return ev.PlayCard(dealing.attempt, dealing.played, seat, chosen[0])


def vote(state: State, known: Knowledge | None, who: tuple[bytes, ...]) -> ev.Missing:
    """Call these machines missing, releasing our shares if that can save the deal."""
    dealing, recovery = state.live, absence.recoverable(state, who)
    held = absence.released_shares(state, known.me) if known else ()
    if not (dealing and known and recovery and held):
        return ev.Missing(state.epoch, who, b"")
    keeper, caretaker = recovery

    def release() -> bytes:
        part = escrow.combined_shares(dealing, keeper, held, known.secrets)
        return escrow.seal_part(dealing, keeper, caretaker, part)

    return ev.Missing(state.epoch, who, _part(known, ("share", recovery, held), release))


def departure(state: State, known: Knowledge | None, me: bytes) -> ev.Depart:
    dealing, caretaker = state.live, absence.caretaker_for(state, me)

    def handed(keeper: bytes) -> bytes:
        if not (dealing and known and caretaker):
            return b""
        return _part(
            known,
            (keeper, caretaker),
            lambda: escrow.seal_part(dealing, keeper, caretaker, known.secrets[keeper].seed),
        )

    if state.format == 1:
        return ev.Depart(state.epoch, handed(me))
    return ev.Depart2(state.epoch, handed(me), tuple(map(handed, absence.entrusted(state, me))))


def _steps(dealing: Dealing, known: Knowledge) -> Iterator[ev.Event]:
    me, secret, attempt = known.me, known.secret, dealing.attempt
    if dealing.stage == "shuffle" and dealing.keepers[len(dealing.shuffles)] == me:
        points = _once(known, "shuffle", lambda: secret.shuffle(dealing.deck))
        shares = _once(known, "shares", lambda: escrow.sealed_shares(dealing, me, secret))
        yield ev.Shuffle(attempt, points, shares)
    if dealing.stage == "unmask":
        keeper = dealing.keepers[dealing.unmasked]
        if dealing.holders.get(keeper) == me:
            masked = [dealing.deck[slot] for slot in dealing.slots_of_others(keeper)]
            points = _once(known, ("unmask", keeper), lambda: known.secrets[keeper].unmask(masked))
            yield ev.Unmask(attempt, dealing.unmasked, points)
    if dealing.stage == "pass" and len(dealing.pass_slots) == dealing.rules.players:
        for seat in known.dealt:
            if dealing.holder_of(seat) == me and seat not in dealing.pass_sealed:
                yield ev.PassCards(attempt, seat, _sealed_pass(dealing, known, seat))
    for seat in lending.unserved(dealing):
        if dealing.holder_of(seat) == me and (key := dealing.loans[seat].key):
            yield _shown_cards(dealing, known, seat, key)


def _shown_cards(dealing: Dealing, known: Knowledge, seat: int, key: bytes) -> ev.ShowCards:
    event = ev.ShowCards(dealing.attempt, seat, key, dealing.has_received(seat), b"")
    received = known.gift(dealing.giver(seat)) if event.whole and dealing.pass_offset else ()
    secret = known.secrets[dealing.seat_keepers[seat]]
    make = partial(lending.sealed_hand, dealing, secret, event, known.dealt[seat], received)
    return replace(event, sealed=_once(known, event, make))


def _sealed_pass(dealing: Dealing, known: Knowledge, seat: int) -> bytes:
    deal_key = dealing.commits[dealing.seat_keepers[dealing.receiver(seat)]].deal_key
    label, names = dealing.label("pass", bytes([seat])), "".join(known.gift(seat))
    return _once(known, ("pass", seat), lambda: seal(deal_key, label, names.encode()))


def _once(known: Knowledge, purpose: object, make: Callable[[], _Made]) -> _Made:
    """Sealing is randomised and masking is slow, yet asking again must give the same event."""
    if purpose not in known.sealed:
        known.sealed[purpose] = make()
    return cast(_Made, known.sealed[purpose])


def _part(known: Knowledge, purpose: object, make: Callable[[], bytes]) -> bytes:
    """Another's false share or key leaves nothing to hand over; the audit will name them."""
    try:
        return _once(known, purpose, make)
    except (ValueError, KeyError):
        known.saw_the_impossible = True
        return b""
