"""Messages that only one other machine can open, by its key for this deal."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.CHACHA20_POLY1305)


def seal(deal_key: bytes, label: bytes, message: bytes) -> bytes:
    """`label` says what the message is for; it opens under no other. ValueError for a bad key."""
    return _SUITE.encrypt(message, X25519PublicKey.from_public_bytes(deal_key), info=label)


def unseal(private: X25519PrivateKey, label: bytes, sealed: bytes) -> bytes:
    try:
        return _SUITE.decrypt(sealed, private, info=label)
    except InvalidTag:
        raise ValueError("the sealed message does not open") from None


def shared_cipher(private: X25519PrivateKey, other: bytes, label: bytes) -> ChaCha20Poly1305:
    """The owners of the two keys each arrive at the same one."""
    shared = private.exchange(X25519PublicKey.from_public_bytes(other))
    return ChaCha20Poly1305(HKDF(SHA256(), 32, None, label).derive(shared))
