"""This machine's part in each deal: its seed, and the moves of the seats that it plays."""

from dataclasses import dataclass
from math import inf
from typing import cast

from lanhearts.fair.secret import SEED_BYTES, Secret
from lanhearts.node.people import OWN
from lanhearts.node.ports import World
from lanhearts.rules import Hand
from lanhearts.rules.claim import holds_only_winners
from lanhearts.table import events as ev
from lanhearts.table import owed
from lanhearts.table.dealing import Dealing, own_secret
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.state import State
from lanhearts.views import Notice, intents
from lanhearts.views.advice import Reason
from lanhearts.views.notices import Code
from lanhearts.views.table import Level

# Pauses for human eyes, each scaled by the table's pace.
NEW_HAND_S = 1.6
CARD_S = 0.7
TRICK_S = 1.5
SETTLED_S = 0.2
SCORES_S = 7.0
READING_S = 20.0  # the longest that the next deal waits for someone's Continue

Move = intents.PassCards | intents.PlayCard | intents.Claim | intents.AskHint


@dataclass
class Turn:
    """One seat's pending pass or card."""

    id: str
    asked: bool = False
    bots_choice: Hand = ()
    chosen: Hand = ()
    claims: bool = False
    hint_asked: bool = False
    hint: Hand = ()
    reason: Reason | None = None


class Keeper:
    def __init__(self, world: World) -> None:
        self._world, self._me = world, world.signer.key
        self.known: Knowledge | None = None
        self.seed_lost = False  # and the table still counts on it
        self.deadline = inf
        self._attempt: int | None = None
        self._recalled: bool | None = None  # None until we have committed to this deal
        self._promise: ev.Commit | None = None
        self._moment: object = None
        self._since = 0.0
        self._turns: dict[int, Turn] = {}

    def follow(self, now: float, state: State) -> None:
        dealing = state.dealing
        self._know(state, dealing)
        if dealing is None:
            self._moment, self._turns = None, {}
            return
        moment = dealing.attempt, dealing.stage, dealing.played, dealing.claimed
        if moment != self._moment:
            self._moment, self._since, self._turns = moment, now, {}
        seats = owed.to_move(state, self.known) if self.known else []
        turn_id = f"{state.id.hex()[:8]}-{dealing.attempt}-{dealing.stage}-{dealing.played}"
        self._turns = {seat: self._turns.get(seat) or Turn(turn_id) for seat in seats}

    def _know(self, state: State, dealing: Dealing | None) -> None:
        me, attempt = self._me, dealing.attempt if dealing else None
        if attempt != self._attempt:
            self._attempt, self.known, self._recalled = attempt, None, None
        if dealing and me in dealing.commits and self._recalled is None:
            self.known = self._recall(dealing)
            self._recalled = self.known is not None
        live = state.live
        excused = live and (me in live.seeds or (me in live.seedless and not live.held_by(me)))
        self.seed_lost = live is not None and self._recalled is False and not excused
        seedless = live and (me not in live.keepers or (self._recalled is False and excused))
        if (
            live
            and seedless
            and not self.known
            and me in map(state.borrower, range(len(state.seats)))
        ):
            # Only a key to be shown cards under. After a restart we simply ask again.
            self.known = Knowledge(me, live.attempt, Secret(self._world.rng.randbytes(SEED_BYTES)))
        if dealing and self.known:
            self.known.learn(dealing)

    def _recall(self, dealing: Dealing) -> Knowledge | None:
        seed = self._world.disk.seed(dealing.table_id, dealing.attempt)
        secret = None if seed is None else own_secret(dealing.format, seed)
        if secret is None or not dealing.is_seed_of(self._me, secret.seed):
            return None
        return Knowledge(self._me, dealing.attempt, secret)

    def owed(self, now: float, state: State) -> list[ev.Event]:
        self.deadline = inf
        dealing, known = state.live, self.known
        events = self._proceeding(now, state)
        if owed.owes_commitment(state, self._me):
            due = self._is_due(now, state, _pause_between_s(state))
            return [self._commit(state)] if due else events
        if dealing and self.seed_lost and state.format > 1 and self._me not in dealing.seedless:
            return [ev.SeedLost(state.epoch)]
        if not (dealing and known):
            return events
        events = owed.owed(dealing, known) + owed.requests_for_cards(state, known)
        for seat, turn in self._turns.items():
            chosen = turn.chosen or self._automatic(now, state, dealing, known, seat)
            if turn.claims or (chosen and not turn.chosen and self._may_claim(state, seat)):
                events.append(ev.Claim(dealing.attempt, dealing.played, seat))
            elif chosen:
                events.append(owed.move(dealing, known, seat, chosen))
        return events

    def _proceeding(self, now: float, state: State) -> list[ev.Event]:
        """A script, or a bot that plays for our player, has nothing to read."""
        config = self._world.config
        awaited = state.opened.pace and state.seat_of(self._me.hex()) in state.reading
        if (
            awaited
            and (config.auto or not config.reads_scores)
            and self._is_due(now, state, SCORES_S)
        ):
            return [ev.Proceed(OWN, state.attempt)]
        return []

    def _commit(self, state: State) -> ev.Commit:
        if self._promise is None or self._promise.attempt != state.attempt:
            disk = self._world.disk
            seed = disk.seed(state.id, state.attempt)
            if seed is None:
                seed = self._world.rng.randbytes(SEED_BYTES)
                disk.put_seed(state.id, state.attempt, seed)
            known = Knowledge(self._me, state.attempt, own_secret(state.format, seed))
            self._promise = owed.commit(state, known)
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

            if _plays_itself(dealing) or len(deal.legal()) == 1 or self._may_claim(state, seat):
                done(any_move)
            else:
                seed = self._world.rng.getrandbits(32)
                self._world.think(known.position(dealing, seat), level, seed, done)
        due = self._is_due(now, state, _pause_s(dealing))
        return turn.bots_choice if due and not _kept_for_a_friend(state, dealing, seat) else ()

    def _level(self, state: State, dealing: Dealing, seat: int) -> Level | None:
        """The bot that moves for this seat; None if its person does."""
        config, person = self._world.config, state.seats[seat].person
        if person is None or state.bot_plays(seat):
            return state.seats[seat].level
        if config.auto and not person.guest:
            return config.level
        finishes = bool(person.guest) or config.finish_settled or dealing.claimed == seat
        return "easy" if finishes and _plays_itself(dealing) else None

    def _may_claim(self, state: State, seat: int) -> bool:
        dealing = state.live
        if state.format == 1 or not (dealing and self.known) or _plays_itself(dealing):
            return False
        leads = (
            not dealing.public.trick and len(dealing.public.tricks) < dealing.rules.hand_size - 1
        )
        return leads and holds_only_winners(self.known.deal(dealing, seat), seat)

    def turn(self, state: State, seat: int | None) -> Turn | None:
        """If this seat's person must move."""
        turn = None if seat is None else self._turns.get(seat)
        if seat is None or turn is None or state.live is None or turn.chosen or turn.claims:
            return None
        return turn if self._level(state, state.live, seat) is None else None

    def refusal(self, state: State, seat: int, move: Move) -> Notice | None:
        dealing, known = state.live, self.known
        name = str(move.card) if isinstance(move, intents.PlayCard) else ""
        if state.break_by and not isinstance(move, intents.AskHint):
            return Notice("not-now")
        if not (dealing and known and self.turn(state, seat)):
            return Notice("not-your-turn", name)
        match move:
            case intents.AskHint():
                return None if state.opened.hints else Notice("no-hints")
            case intents.Claim():
                return None if self._may_claim(state, seat) else Notice("not-now")
            case intents.PassCards(cards):
                deal = known.deal(dealing, seat)
                held = set(cards) & set(deal.hands[seat] or ())
                fits = deal.passing and len(held) == len(cards) == dealing.rules.pass_size
                return None if fits else Notice("bad-pass")
            case intents.PlayCard(card):
                code = known.deal(dealing, seat).refusal(seat, card)
                return Notice(cast(Code, code), name) if code else None

    def choose(self, state: State, seat: int, move: Move) -> None:
        """Only what `refusal` lets through."""
        turn = self._turns[seat]

        def advised(cards: Hand, reason: Reason | None) -> None:
            turn.hint, turn.reason = cards, reason

        match move:
            case intents.PassCards(cards):
                turn.chosen = cards
            case intents.PlayCard(card):
                turn.chosen = (card,)
            case intents.Claim():
                turn.claims = True
            case intents.AskHint() if self.known and state.live and not turn.hint_asked:
                turn.hint_asked = True
                self._world.advise(self.known.position(state.live, seat), advised)


def _plays_itself(dealing: Dealing) -> bool:
    return dealing.claimed is not None or dealing.public.settled


def _kept_for_a_friend(state: State, dealing: Dealing, seat: int) -> bool:
    """In the first deal bots pass last: until a seat has passed, a latecomer can take it."""
    if state.format == 1 or state.results or dealing.stage != "pass" or state.seats[seat].person:
        return False
    return any(
        n not in dealing.pass_slots and not state.bot_plays(n) for n in range(len(state.seats))
    )


def _pause_between_s(state: State) -> float:
    if state.live or not state.dealing:
        return 0.0
    return READING_S if state.reading else 0.0 if state.proceeded else SCORES_S


def _pause_s(dealing: Dealing) -> float:
    if _plays_itself(dealing):
        return SETTLED_S
    if not dealing.played:
        return NEW_HAND_S
    return CARD_S if dealing.public.trick else TRICK_S
