"""Everything that one keeper derives from its seed for one deal."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from lanhearts.fair.sealing import shared_cipher, unseal

ORDER = 2**252 + 27742317777372353535851937790883648493  # of the curve's prime subgroup
SEED_BYTES = 32


def commitment(table_id: bytes, attempt: int, keeper: bytes, seed: bytes) -> bytes:
    parts = (b"lanhearts commitment", table_id, attempt.to_bytes(8, "big"), keeper, seed)
    return hashlib.sha256(b"".join(parts)).digest()


def xor(parts: Iterable[bytes]) -> bytes:
    total = 0
    for part in parts:
        if len(part) != SEED_BYTES:
            raise ValueError("a share has the length of a seed")
        total ^= int.from_bytes(part, "big")
    return total.to_bytes(SEED_BYTES, "big")


class Secret:
    """Methods that take points raise ValueError for one of low order."""

    def __init__(self, seed: bytes, parent: "Secret | None" = None) -> None:
        self.seed, self.parent = seed, parent

    def child(self) -> "Secret":
        """A secret that can be handed over without giving away this one."""
        return Secret(self._derive("child"), self)

    def _derive(self, purpose: str, length: int = 32) -> bytes:
        return HKDF(SHA256(), length, None, f"lanhearts {purpose}".encode()).derive(self.seed)

    @cached_property
    def _mask(self) -> int:
        drawn = int.from_bytes(self._derive("mask"), "little")
        return (drawn % 2**254 | 2**254) & ~7

    @cached_property
    def _inverse(self) -> int:
        # X25519 clamps its scalar to 8m with m in [2^251, 2^252). A point and its negative look
        # alike to it, so either sign of the inverse will do, and one of the two is in that range.
        m = pow(8 * self._mask, -1, ORDER)
        return 8 * (m if m >= 2**251 else ORDER - m)

    @cached_property
    def _private(self) -> X25519PrivateKey:
        return X25519PrivateKey.from_private_bytes(self._derive("deal key"))

    @cached_property
    def deal_key(self) -> bytes:
        return self._private.public_key().public_bytes_raw()

    def permutation(self, size: int) -> list[int]:
        """For each place, the place its card comes from. Sorting by random keys has no bias."""
        keys = self._derive("permutation", 16 * size)
        return sorted(range(size), key=lambda place: keys[16 * place : 16 * place + 16])

    def shuffle(self, deck: Sequence[bytes]) -> tuple[bytes, ...]:
        return _multiply(self._mask, tuple(deck[place] for place in self.permutation(len(deck))))

    def unmask(self, points: Sequence[bytes]) -> tuple[bytes, ...]:
        return _multiply(self._inverse, tuple(points))

    def shares(self, count: int) -> list[bytes]:
        """`count` shares whose XOR is the seed; any fewer tell nothing."""
        drawn = [self._derive(f"share {number}") for number in range(count - 1)]
        return [*drawn, xor([self.seed, *drawn])]

    def unseal(self, label: bytes, sealed: bytes) -> bytes:
        """Raises ValueError unless it was sealed to this deal key under this label."""
        return unseal(self._private, label, sealed)

    def seal_for(self, key: bytes, label: bytes, message: bytes) -> bytes:
        """The same bytes every time, so our seed alone audits them. One message for each label."""
        return shared_cipher(self._private, key, label).encrypt(bytes(12), message, None)

    def unseal_from(self, key: bytes, label: bytes, sealed: bytes) -> bytes:
        try:
            return shared_cipher(self._private, key, label).decrypt(bytes(12), sealed, None)
        except InvalidTag:
            raise ValueError("the sealed message does not open") from None


def is_usable(key: bytes) -> bool:
    """Whether anything can be sealed to this key."""
    try:
        _multiply(2**254, (key,))
    except ValueError:
        return False
    return True


@lru_cache(maxsize=16)  # a keeper's own steps come up again in the audit
def _multiply(scalar: int, points: tuple[bytes, ...]) -> tuple[bytes, ...]:
    key = X25519PrivateKey.from_private_bytes(scalar.to_bytes(32, "little"))
    return tuple(key.exchange(X25519PublicKey.from_public_bytes(point)) for point in points)
