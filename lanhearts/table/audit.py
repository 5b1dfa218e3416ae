"""The audit: with the seeds in the open, do the whole deal again and find the first wrong event."""

from contextlib import suppress
from dataclasses import dataclass, replace

from lanhearts.fair import CARD_POINTS, Secret
from lanhearts.rules import Deal, Hand, IllegalMove, Play, Position, cards
from lanhearts.table import escrow
from lanhearts.table import events as ev
from lanhearts.table.dealing import Dealing, Handover, Signed
from lanhearts.table.state import Fault
from lanhearts.views.table import Cheat


@dataclass(frozen=True)
class Finding:
    position: Position  # as far as it could be made out
    fault: Fault | None = None
    unknown: tuple[bytes, ...] = ()  # the keepers whose seeds never came


def audit(dealing: Dealing) -> Finding:
    secrets = _all_secrets(dealing)
    unknown = tuple(keeper for keeper in dealing.keepers if keeper not in secrets)
    finding = _without_seeds(dealing, unknown) if unknown else _Rerun(dealing, secrets).run()
    faults = [finding.fault, *(_false_handover(dealing, h, secrets) for h in dealing.handovers)]
    faults += _false_deal_keys(dealing, secrets)
    faults += [_false_shares(dealing, keeper, secrets) for keeper in unknown]
    first = min(filter(None, faults), key=lambda fault: fault.by.index, default=None)
    if first is None and dealing.accuser and not unknown:
        first = Fault(dealing.accuser, "groundless-reveal")
    return replace(finding, fault=first)


def hidden_position(dealing: Dealing) -> Position:
    nothing = (None,) * dealing.rules.players
    return Position(dealing.rules, dealing.number, dealing.scores, nothing, nothing)


def _all_secrets(dealing: Dealing) -> dict[bytes, Secret]:
    revealed = {keeper: Secret(seed) for keeper, seed in dealing.seeds.items()}
    secrets = escrow.with_handed_over(dealing, revealed)
    for keeper in dealing.keepers:
        if keeper not in secrets and (seed := _from_shares(dealing, keeper, secrets)):
            secrets[keeper] = Secret(seed)
    return secrets


def _shares_can_be_read(dealing: Dealing, keeper: bytes, secrets: escrow.Secrets) -> bool:
    holders = dealing.shareholders(keeper)
    return bool(holders) and dealing.has_shuffled(keeper) and all(h in secrets for h in holders)


def _from_shares(dealing: Dealing, keeper: bytes, secrets: escrow.Secrets) -> bytes | None:
    """One seed withheld hides nothing: the other keepers' seeds open its shares."""
    if _shares_can_be_read(dealing, keeper, secrets):
        with suppress(ValueError):
            seed = escrow.combined_shares(dealing, keeper, dealing.shareholders(keeper), secrets)
            if dealing.is_seed_of(keeper, seed):
                return seed
    return None


def _false_deal_keys(dealing: Dealing, secrets: escrow.Secrets) -> list[Fault]:
    """Checked even when a seed is missing: what others sealed to a false key will not open."""
    return [
        Fault(by, "false-seed")
        for by, event in dealing.steps
        if isinstance(event, ev.Commit)
        and by.author in secrets
        and event.deal_key != secrets[by.author].deal_key
    ]


def _false_shares(dealing: Dealing, keeper: bytes, secrets: escrow.Secrets) -> Fault | None:
    if not _shares_can_be_read(dealing, keeper, secrets) or _from_shares(dealing, keeper, secrets):
        return None
    shuffles = (by for by, event in dealing.steps if isinstance(event, ev.Shuffle))
    return Fault(next(by for by in shuffles if by.author == keeper), "false-escrow")


def _false_handover(dealing: Dealing, handover: Handover, secrets: escrow.Secrets) -> Fault | None:
    if handover.caretaker not in secrets or escrow.handed_seed(dealing, handover, secrets):
        return None
    for part in handover.parts:
        if not part.shares_of:
            return Fault(part.by, "false-escrow")
        if not _from_shares(dealing, handover.keeper, secrets):
            return None  # the shares themselves were false, or cannot be checked
        with suppress(ValueError):
            owed = escrow.combined_shares(dealing, handover.keeper, part.shares_of, secrets)
            if escrow.open_part(dealing, handover, part.sealed, secrets) == owed:
                continue
        return Fault(part.by, "false-escrow")
    return None


def _without_seeds(dealing: Dealing, unknown: tuple[bytes, ...]) -> Finding:
    """A deal that was played out shows the hands as they were after the pass."""
    position, plays = hidden_position(dealing), dealing.public.plays
    if dealing.public.phase != "over":
        return Finding(position, unknown=unknown)
    seats = range(dealing.rules.players)
    hands = tuple(cards(card for player, card in plays if player == seat) for seat in seats)
    rules = replace(dealing.rules, passing="none")
    position = replace(position, rules=rules, hands=hands, plays=plays)
    try:
        position.replay()
    except IllegalMove as error:
        signers = [by for by, event in dealing.steps if isinstance(event, ev.PlayCard)]
        fault = Fault(signers[error.at or 0], "illegal-play")
        return Finding(replace(position, plays=plays[: error.at]), fault, unknown)
    return Finding(position, unknown=unknown)


class _Rerun:
    """Each check trusts the events before it, which have passed theirs."""

    def __init__(self, dealing: Dealing, secrets: escrow.Secrets) -> None:
        self.dealing, self.secrets, self.rules = dealing, secrets, dealing.rules
        self.points = [CARD_POINTS[card.number] for card in self.rules.deck]
        self.cards = list(self.rules.deck)  # by slot
        self.position = hidden_position(dealing)
        self.deal: Deal | None = None

    def run(self) -> Finding:
        for by, event in self.dealing.steps:
            cheat: Cheat | None = None
            match event:
                case ev.Shuffle():
                    cheat = self._shuffle(by, event)
                case ev.Unmask():
                    cheat = self._unmask(event)
                case ev.PassCards():
                    cheat = self._pass(event)
                case ev.PlayCard():
                    cheat = self._play(event)
            if cheat:
                return Finding(self.position, Fault(by, cheat))
        return Finding(self.position)

    def _shuffle(self, by: Signed, event: ev.Shuffle) -> Cheat | None:
        secret = self.secrets[by.author]
        if event.points != secret.shuffle(self.points):
            return "false-shuffle"
        self.points = list(event.points)
        self.cards = [self.cards[place] for place in secret.permutation(len(self.cards))]
        counted = len(event.shares) == len(self.dealing.shareholders(by.author))
        if not counted or _false_shares(self.dealing, by.author, self.secrets):
            return "false-escrow"
        return None

    def _unmask(self, event: ev.Unmask) -> Cheat | None:
        keeper = self.dealing.keepers[event.step]
        slots = self.dealing.slots_of_others(keeper)
        if event.points != self.secrets[keeper].unmask([self.points[slot] for slot in slots]):
            return "false-unmask"
        for slot, point in zip(slots, event.points, strict=True):
            self.points[slot] = point
        seats = range(self.rules.players)
        hands = tuple(cards(self.cards[s] for s in self.dealing.slots(seat)) for seat in seats)
        self.position = replace(self.position, hands=hands)
        return None

    def _pass(self, event: ev.PassCards) -> Cheat | None:
        dealing = self.dealing
        owed: Hand = cards(self.cards[slot] for slot in dealing.pass_slots[event.seat])
        secret = self.secrets[dealing.seat_keepers[dealing.receiver(event.seat)]]
        with suppress(ValueError):
            message = secret.unseal(dealing.label("pass", bytes([event.seat])), event.sealed)
            if message == "".join(owed).encode():
                passes = list(self.position.passes)
                passes[event.seat] = owed
                self.position = replace(self.position, passes=tuple(passes))
                return None
        return "false-pass"

    def _play(self, event: ev.PlayCard) -> Cheat | None:
        deal = self.deal or self.position.replay()
        if event.card not in (deal.hands[event.seat] or ()):
            return "card-not-held"
        if deal.refusal(event.seat, event.card):
            return "illegal-play"
        self.deal = deal.play(event.seat, event.card)
        plays = (*self.position.plays, Play(event.seat, event.card))
        self.position = replace(self.position, plays=plays)
        return None
