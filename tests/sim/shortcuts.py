"""Makes the cryptography repeatable and quick enough for thousands of matches."""

import hashlib
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from cryptography.exceptions import InvalidTag

from lanhearts.fair import sealing, secret
from lanhearts.table import envelope


class RepeatableSuite:
    """Stands in for HPKE, which draws from the system's randomness. It opens only for the right
    key and label, but keeps nothing secret: tests/table/test_secrecy.py uses the real one."""

    def encrypt(self, message, public, info):
        stream = hashlib.shake_128(public.public_bytes_raw() + info).digest(16 + len(message))
        return bytes(a ^ b for a, b in zip(bytes(16) + message, stream, strict=True))

    def decrypt(self, sealed, private, info):
        stream = hashlib.shake_128(private.public_key().public_bytes_raw() + info)
        opened = bytes(a ^ b for a, b in zip(sealed, stream.digest(len(sealed)), strict=True))
        if opened[:16] != bytes(16):
            raise InvalidTag
        return opened[16:]


@contextmanager
def remembered():
    """Every machine checks the same signatures and masks, so each is worked out only once."""
    with (
        patch.object(secret, "_multiply", cache(secret._multiply)),
        patch.object(envelope, "is_signed", cache(envelope.is_signed)),
    ):
        yield


@contextmanager
def shortcuts():
    with remembered(), patch.object(sealing, "_SUITE", RepeatableSuite()):
        yield
