"""Messages that only one keeper can open: HPKE to its key for this deal."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.CHACHA20_POLY1305)


def seal(deal_key: bytes, label: bytes, message: bytes) -> bytes:
    """`label` says what the message is for; it opens under no other. ValueError for a bad key."""
    return _SUITE.encrypt(message, X25519PublicKey.from_public_bytes(deal_key), info=label)


def unseal(private: X25519PrivateKey, label: bytes, sealed: bytes) -> bytes:
    try:
        return _SUITE.decrypt(sealed, private, info=label)
    except InvalidTag:
        raise ValueError("the sealed message does not open") from None
