"""This machine's part in each deal: its seed, and the moves of the seats that it keeps."""

from dataclasses import dataclass
from math import inf
from typing import cast

from lanhearts.fair.secret import SEED_BYTES
from lanhearts.node.ports import World
from lanhearts.rules import Hand
from lanhearts.table import events as ev
from lanhearts.table import owed
from lanhearts.table.dealing import Dealing
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.state import State
from lanhearts.views import Notice
from lanhearts.views.notices import Code
from lanhearts.views.table import Level

# Pauses for human eyes, each scaled by the table's pace.
NEW_HAND_S = 1.6
CARD_S = 0.7
TRICK_S = 1.5
SETTLED_S = 0.2
SCORES_S = 7.0


@dataclass
class _Turn:
    """One seat's pending pass or card."""

    asked: bool = False
    bots_choice: Hand = ()
    chosen: Hand = ()
    hint_asked: bool = False
    hint: Hand = ()


class Keeper:
    def __init__(self, world: World) -> None:
        self._world, self._me = world, world.signer.key
        self.known: Knowledge | None = None
        self.seed_lost = False
        self.deadline = inf
        self._state: State | None = None
        self._attempt = -1
        self._promise: ev.Commit | None = None
        self._moment: object = None
        self._since = 0.0
        self._turns: dict[int, _Turn] = {}

    def follow(self, now: float, state: State) -> None:
        if state is self._state:
            return
        self._state, dealing = state, state.dealing
        if dealing and self._me in dealing.commits:
            if self._attempt != dealing.attempt:
                self._attempt, self.known = dealing.attempt, self._recall(dealing)
            if self.known:
                self.known.learn(dealing)
        else:
            self.known = None
        self.seed_lost = bool(state.live and self._me in state.live.commits and not self.known)
        moment = dealing and (dealing.attempt, dealing.stage, dealing.played)
        if moment != self._moment:
            self._moment, self._since, self._turns = moment, now, {}
        seats = owed.to_move(state, self.known) if self.known else []
        self._turns = {seat: self._turns.get(seat) or _Turn() for seat in seats}

    def _recall(self, dealing: Dealing) -> Knowledge | None:
        seed = self._world.disk.seed(dealing.table_id, dealing.attempt)
        if seed is None or not dealing.is_seed_of(self._me, seed):
            return None
        return Knowledge(self._me, dealing.attempt, seed)

    def owed(self, now: float, state: State) -> list[ev.Event]:
        self.deadline = inf
        if owed.owes_commitment(state, self._me):
            between = state.dealing is not None and state.live is None
            due = self._is_due(now, state, SCORES_S if between else 0.0)
            return [self._commit(state)] if due else []
        dealing, known = state.live, self.known
        if not (dealing and known):
            return []
        events = owed.owed(dealing, known)
        for seat, turn in self._turns.items():
            if chosen := turn.chosen or self._automatic(now, state, dealing, known, seat):
                events.append(owed.move(dealing, known, seat, chosen))
        return events

    def _commit(self, state: State) -> ev.Commit:
        if self._promise is None or self._promise.attempt != state.attempt:
            disk = self._world.disk
            seed = disk.seed(state.id, state.attempt)
            if seed is None:
                seed = self._world.rng.randbytes(SEED_BYTES)
                disk.put_seed(state.id, state.attempt, seed)
            self._promise = owed.commit(state, Knowledge(self._me, state.attempt, seed))
        return self._promise

    def _is_due(self, now: float, state: State, pause_s: float) -> bool:
        due = self._since + pause_s * state.opened.pace
        if now < due:
            self.deadline = min(self.deadline, due)
        return now >= due

    def _automatic(
        self, now: float, state: State, dealing: Dealing, known: Knowledge, seat: int
    ) -> Hand:
        level, turn = self._level(state, dealing, seat), self._turns[seat]
        if level is None or not state.anybody_there:
            return ()
        if not turn.asked:
            turn.asked = True
            deal = known.deal(dealing, seat)
            held = deal.hands[seat] or ()
            any_move = held[: dealing.rules.pass_size] if deal.passing else deal.legal()[:1]

            def done(cards: Hand) -> None:
                turn.bots_choice = cards or any_move

            if deal.settled or len(deal.legal()) == 1:
                done(any_move)
            else:
                seed = self._world.rng.getrandbits(32)
                self._world.think(known.position(dealing, seat), level, seed, done)
        return turn.bots_choice if self._is_due(now, state, _pause_s(dealing)) else ()

    def _level(self, state: State, dealing: Dealing, seat: int) -> Level | None:
        """The bot that moves for this seat; None if its person does."""
        config, person = self._world.config, state.seats[seat].person
        if person is None or state.bot_plays(seat):
            return state.seats[seat].level
        if config.auto and not person.guest:
            return config.level
        finishes = bool(person.guest) or config.finish_settled
        return "easy" if finishes and dealing.public.settled else None

    def must_move(self, state: State, seat: int | None) -> bool:
        if seat is None or seat not in self._turns or state.live is None:
            return False
        return not self._turns[seat].chosen and self._level(state, state.live, seat) is None

    def hint(self, seat: int | None) -> Hand:
        return self._turns[seat].hint if seat is not None and seat in self._turns else ()

    def ask_hint(self, state: State, seat: int) -> Notice | None:
        if not (self.must_move(state, seat) and self.known and state.live):
            return Notice("not-your-turn")
        turn = self._turns[seat]
        if not turn.hint_asked:
            turn.hint_asked = True
            position = self.known.position(state.live, seat)
            self._world.think(position, "expert", 0, lambda cards: setattr(turn, "hint", cards))
        return None

    def choose(self, state: State, seat: int, cards: Hand, passing: bool) -> Notice | None:
        """A person's move. A refusal changes nothing."""
        dealing, known = state.live, self.known
        name = "" if passing else str(cards[0])
        if state.break_by:
            return Notice("not-now")
        if not (dealing and known and self.must_move(state, seat)):
            return Notice("not-your-turn", name)
        deal = known.deal(dealing, seat)
        if passing:
            held = set(cards) & set(deal.hands[seat] or ())
            if not (deal.passing and len(held) == len(cards) == dealing.rules.pass_size):
                return Notice("bad-pass")
        elif code := deal.refusal(seat, cards[0]):
            return Notice(cast(Code, code), name)
        self._turns[seat].chosen = cards
        return None


def _pause_s(dealing: Dealing) -> float:
    if dealing.public.settled:
        return SETTLED_S
    if not dealing.played:
        return NEW_HAND_S
    return CARD_S if dealing.public.trick else TRICK_S
