"""How a seed gets from a keeper who has gone to the caretaker who plays on."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from lanhearts.fair import Secret, seal, xor
from lanhearts.table.dealing import Dealing, Handover

Secrets = Mapping[bytes, Secret]  # by keeper


def can_open(dealing: Dealing, keeper: bytes, secrets: Secrets) -> bool:
    """Whether these secrets open the shares and handovers that were sealed to this keeper."""
    return dealing.escrow_secret(secrets.get(keeper)) is not None


def _opener(dealing: Dealing, keeper: bytes, secrets: Secrets) -> Secret:
    if secret := dealing.escrow_secret(secrets.get(keeper)):
        return secret
    raise ValueError("it is sealed to a key that we do not have")


def sealed_shares(dealing: Dealing, keeper: bytes, secret: Secret) -> tuple[bytes, ...]:
    others, label = dealing.shareholders(keeper), dealing.label("share", keeper)
    shares = secret.shares(len(others)) if others else []
    return tuple(
        seal(dealing.escrow_key(other), label, share)
        for other, share in zip(others, shares, strict=True)
    )


def combined_shares(
    dealing: Dealing, keeper: bytes, holders: Iterable[bytes], secrets: Secrets
) -> bytes:
    """The XOR of these holders' shares of a keeper's seed. ValueError if one does not open."""
    shuffle = dealing.shuffles[dealing.keepers.index(keeper)]
    sealed = dict(zip(dealing.shareholders(keeper), shuffle.shares, strict=True))
    label = dealing.label("share", keeper)
    return xor(
        _opener(dealing, holder, secrets).unseal(label, sealed[holder]) for holder in holders
    )


def seal_part(dealing: Dealing, keeper: bytes, caretaker: bytes, part: bytes) -> bytes:
    return seal(dealing.escrow_key(caretaker), dealing.label("handover", keeper), part)


def open_part(dealing: Dealing, handover: Handover, sealed: bytes, secrets: Secrets) -> bytes:
    label = dealing.label("handover", handover.keeper)
    return _opener(dealing, handover.caretaker, secrets).unseal(label, sealed)


def handed_seed(dealing: Dealing, handover: Handover, secrets: Secrets) -> bytes | None:
    """The seed in a handover, unless it is not the one that its keeper committed to."""
    with suppress(ValueError):
        seed = xor(open_part(dealing, handover, part.sealed, secrets) for part in handover.parts)
        if dealing.is_seed_of(handover.keeper, seed):
            return seed
    return None


def with_handed_over(dealing: Dealing, secrets: Secrets) -> dict[bytes, Secret]:
    """These secrets and all that were handed to their owners."""
    known = dict(secrets)
    for _ in dealing.handovers:
        for handover in dealing.handovers:
            readable = can_open(dealing, handover.caretaker, known) and handover.keeper not in known
            if readable and (seed := handed_seed(dealing, handover, known)):
                known[handover.keeper] = Secret(seed)
    return known
