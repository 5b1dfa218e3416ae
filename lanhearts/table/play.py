"""The fold of a deal's events, from the first commitment to the last seed."""

import hashlib
from dataclasses import replace

import msgspec

from lanhearts.fair import CARD_POINTS, is_usable
from lanhearts.rules import Deal, IllegalMove, outcome
from lanhearts.table import events as ev
from lanhearts.table import lending
from lanhearts.table.dealing import Dealing, Signed, Stage, own_secret
from lanhearts.table.errors import Stale, require
from lanhearts.table.settling import settle, settle_if_all_revealed
from lanhearts.table.state import Fault, State


def apply(state: State, by: Signed, event: ev.DealEvent) -> State:
    require(state.started and event.attempt == state.attempt, "belongs to another deal")
    if state.live is None and isinstance(event, ev.Commit):
        state = _begin(state)
    dealing = state.live
    if dealing is None:
        raise Stale("comes before the deal has begun")
    match event:
        case ev.Reveal():
            return _reveal(state, dealing, by, event)
        case ev.PassSlots():
            require(not state.break_by, "comes during a break")
            return replace(state, dealing=_pass_slots(state, dealing, by.author, event))
        case ev.AskCards():
            after = lending.ask(state, dealing, by.author, event)
            return replace(state, dealing=_play_once_passed(after))
        case ev.ShowCards():
            after = _play_once_passed(lending.show(dealing, by.author, event))
        case ev.Claim():
            require(not state.break_by, "comes during a break")
            after = _claim(state, dealing, by.author, event)
        case ev.Commit():
            after = _commit(dealing, by.author, event)
        case ev.Shuffle():
            after = _shuffle(dealing, by.author, event)
        case ev.Unmask():
            after = _unmask(dealing, by.author, event)
        case ev.PassCards():
            after = _pass_cards(dealing, by.author, event)
        case ev.PlayCard():
            require(not state.break_by, "comes during a break")
            after = _play(state, dealing, by.author, event)
    state = replace(state, dealing=replace(after, steps=(*after.steps, (by, event))))
    # A shuffle brings escrow shares, and the reveal ends their use.
    changes_recovery = isinstance(event, ev.Shuffle) or after.stage == "reveal"
    return state.next_epoch() if changes_recovery else state


def digest(dealing: Dealing, early: bool) -> bytes:
    """What an engine makes of this deal. An early reveal can race with moves, so it omits them."""
    facts: list[object] = [dealing.number, dealing.scores, dealing.seat_keepers]
    if not early and dealing.public.phase == "over":
        result = outcome(dealing.public, dealing.number, dealing.scores)
        facts += [dealing.public.points, result.scores, result.winners]
    return hashlib.sha256(msgspec.msgpack.encode(facts)).digest()


def _begin(state: State) -> State:
    seat_keepers = state.next_keepers()
    keepers = tuple(dict.fromkeys(seat_keepers))
    rules = state.rules
    dealing = Dealing(
        format=state.format,
        table_id=state.id,
        attempt=state.attempt,
        number=len(state.results) + 1,
        scores=state.scores,
        players=tuple(state.player(seat) for seat in range(rules.players)),
        seat_keepers=seat_keepers,
        keepers=keepers,
        holders={keeper: keeper for keeper in keepers},
        deck=tuple(CARD_POINTS[card.number] for card in rules.deck),
        public=Deal(rules, (None,) * rules.players),
    )
    if state.format > 1:  # only now, so that a cheat cannot take another name before the audit
        own = {person.machine: person.name for person in state.people if not person.guest}
        state = replace(state, names={**state.names, **own})
    return replace(state, dealing=dealing).next_epoch()


def _commit(dealing: Dealing, author: bytes, event: ev.Commit) -> Dealing:
    require(author in dealing.keepers, "comes from a machine that keeps no seat")
    require(author not in dealing.commits, "repeats a commitment")
    usable = isinstance(event, ev.Commit2) and is_usable(event.escrow_key)
    require(usable or dealing.format == 1, "gives no key for the others' shares")
    commits = {**dealing.commits, author: event}
    stage: Stage = "shuffle" if len(commits) == len(dealing.keepers) else "commit"
    return replace(dealing, commits=commits, stage=stage)


def _shuffle(dealing: Dealing, author: bytes, event: ev.Shuffle) -> Dealing:
    require(dealing.stage == "shuffle", "comes outside the shuffle")
    require(author == dealing.keepers[len(dealing.shuffles)], "is out of turn")
    dealing = replace(dealing, deck=event.points, shuffles=(*dealing.shuffles, event))
    whole = len(set(event.points)) == len(event.points) == len(dealing.rules.deck)
    if not whole or len(event.shares) != len(dealing.shareholders(author)):
        return replace(dealing, stage="reveal")
    return replace(dealing, stage="unmask") if author == dealing.keepers[-1] else dealing


def _unmask(dealing: Dealing, author: bytes, event: ev.Unmask) -> Dealing:
    require(dealing.stage == "unmask" and event.step == dealing.unmasked, "is out of turn")
    keeper = dealing.keepers[event.step]
    require(author == dealing.holders.get(keeper), "is out of turn")
    slots = dealing.slots_of_others(keeper)
    if not len(set(event.points)) == len(event.points) == len(slots):
        return replace(dealing, stage="reveal")
    deck = list(dealing.deck)
    for slot, point in zip(slots, event.points, strict=True):
        deck[slot] = point
    dealing = replace(dealing, deck=tuple(deck), unmasked=event.step + 1)
    if keeper != dealing.keepers[-1]:
        return dealing
    return replace(dealing, stage="pass" if dealing.pass_offset else "play")


def _require_mover(state: State, dealing: Dealing, author: bytes, seat: int, stage: Stage) -> None:
    require(dealing.stage == stage, f"comes outside the {stage}")
    kept = seat < dealing.rules.players and state.mover(seat) == author
    require(kept, "is for a seat that its author does not keep")


def _pass_slots(state: State, dealing: Dealing, author: bytes, event: ev.PassSlots) -> Dealing:
    _require_mover(state, dealing, author, event.seat, "pass")
    require(event.seat not in dealing.pass_slots, "repeats a pass")
    own = set(event.slots) & set(dealing.slots(event.seat))
    require(len(own) == len(event.slots) == dealing.rules.pass_size, "names the wrong slots")
    return replace(dealing, pass_slots={**dealing.pass_slots, event.seat: event.slots})


def _pass_cards(dealing: Dealing, author: bytes, event: ev.PassCards) -> Dealing:
    require(dealing.stage == "pass", "comes outside the pass")
    kept = event.seat < dealing.rules.players and dealing.holder_of(event.seat) == author
    require(kept, "is for a seat that its author does not keep")
    require(len(dealing.pass_slots) == dealing.rules.players, "comes before all have chosen")
    require(event.seat not in dealing.pass_sealed, "repeats a pass")
    sealed = {**dealing.pass_sealed, event.seat: event.sealed}
    return _play_once_passed(replace(dealing, pass_sealed=sealed))


def _play_once_passed(dealing: Dealing) -> Dealing:
    passed = len(dealing.pass_sealed) == dealing.rules.players and not lending.unserved(dealing)
    return replace(dealing, stage="play") if dealing.stage == "pass" and passed else dealing


def _claim(state: State, dealing: Dealing, author: bytes, event: ev.Claim) -> Dealing:
    _require_mover(state, dealing, author, event.seat, "play")
    leads = dealing.public.turn == event.seat and not dealing.public.trick
    require(leads and event.step == dealing.played, "is out of turn")
    require(dealing.claimed is None, "repeats a claim")
    return replace(dealing, claimed=event.seat)


def _play(state: State, dealing: Dealing, author: bytes, event: ev.PlayCard) -> Dealing:
    _require_mover(state, dealing, author, event.seat, "play")
    on_turn = event.step == dealing.played and dealing.public.turn in (None, event.seat)
    require(on_turn, "is out of turn")
    try:
        public = dealing.public.play(event.seat, event.card)
    except IllegalMove:
        # The lie may be an earlier one, such as the first claim to this card: the audit decides.
        return replace(dealing, stage="reveal")
    return replace(dealing, public=public, stage="reveal" if public.phase == "over" else "play")


def _reveal(state: State, dealing: Dealing, by: Signed, event: ev.Reveal) -> State:
    require(dealing.stage != "commit", "comes before all have committed")
    require(event.early or dealing.stage == "reveal", "comes before the deal is over")
    require(dealing.holders.get(by.author) == by.author, "comes from a machine without a seed")
    require(by.author not in dealing.seeds, "repeats a seed")
    if not dealing.is_seed_of(by.author, own_secret(dealing.format, event.seed).seed):
        return settle(state, dealing, Fault(by, "false-seed"))
    if event.digest != digest(dealing, event.early):
        state = replace(state, disagreeing=state.disagreeing or by.author)
    if dealing.stage != "reveal":
        dealing = replace(dealing, stage="reveal", accuser=by)
        state = state.next_epoch()
    elif state.absence_vote and by.author in state.absence_vote.who:
        state = state.next_epoch()
    dealing = replace(dealing, seeds={**dealing.seeds, by.author: event.seed})
    return settle_if_all_revealed(replace(state, dealing=dealing))
