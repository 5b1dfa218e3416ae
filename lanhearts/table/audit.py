"""The audit: gather the seeds that can be had, and find the first wrong event of a deal."""

from contextlib import suppress
from dataclasses import dataclass, replace

from lanhearts.fair import Secret
from lanhearts.rules import IllegalMove, Position, cards
from lanhearts.table import escrow
from lanhearts.table import events as ev
from lanhearts.table.dealing import Dealing, Handover, hidden_position, own_secret
from lanhearts.table.rerun import Rerun
from lanhearts.table.state import Fault


@dataclass(frozen=True)
class Finding:
    position: Position  # as far as it could be made out
    fault: Fault | None = None
    unknown: tuple[bytes, ...] = ()  # the keepers whose seeds never came


def audit(dealing: Dealing) -> Finding:
    secrets = _all_secrets(dealing)
    unknown = tuple(keeper for keeper in dealing.keepers if keeper not in secrets)
    if unknown and dealing.format == 1:
        finding = _without_seeds(dealing, unknown)
    else:
        position, fault = Rerun(dealing, secrets).run()
        finding = Finding(position, fault, unknown)
    faults = [finding.fault, *(_false_handover(dealing, h, secrets) for h in dealing.handovers)]
    faults += _false_deal_keys(dealing, secrets)
    faults += [_false_shares(dealing, keeper, secrets) for keeper in unknown]
    first = min(filter(None, faults), key=lambda fault: fault.by.index, default=None)
    if first is None and dealing.accuser and not unknown:
        first = Fault(dealing.accuser, "groundless-reveal")
    return replace(finding, fault=first)


def _all_secrets(dealing: Dealing) -> dict[bytes, Secret]:
    revealed = {keeper: own_secret(dealing.format, seed) for keeper, seed in dealing.seeds.items()}
    secrets = escrow.with_handed_over(dealing, revealed)
    for keeper in dealing.keepers:
        if keeper not in secrets and (seed := _from_shares(dealing, keeper, secrets)):
            secrets[keeper] = Secret(seed)
    return secrets


def _shares_can_be_read(dealing: Dealing, keeper: bytes, secrets: escrow.Secrets) -> bool:
    holders = dealing.shareholders(keeper)
    readable = all(escrow.can_open(dealing, holder, secrets) for holder in holders)
    return bool(holders) and dealing.has_shuffled(keeper) and readable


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
        and not _has_its_keys(dealing, by.author, secrets[by.author])
    ]


def _has_its_keys(dealing: Dealing, keeper: bytes, secret: Secret) -> bool:
    opener = dealing.escrow_secret(secret)
    true_escrow_key = opener is None or opener.deal_key == dealing.escrow_key(keeper)
    return true_escrow_key and secret.deal_key == dealing.commits[keeper].deal_key


def _false_shares(dealing: Dealing, keeper: bytes, secrets: escrow.Secrets) -> Fault | None:
    if not _shares_can_be_read(dealing, keeper, secrets) or _from_shares(dealing, keeper, secrets):
        return None
    shuffles = (by for by, event in dealing.steps if isinstance(event, ev.Shuffle))
    return Fault(next(by for by in shuffles if by.author == keeper), "false-escrow")


def _false_handover(dealing: Dealing, handover: Handover, secrets: escrow.Secrets) -> Fault | None:
    readable = escrow.can_open(dealing, handover.caretaker, secrets)
    if not readable or escrow.handed_seed(dealing, handover, secrets):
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
    """Format 1 scores such a deal. One that was played out shows the hands after the pass."""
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
