"""Proves a shared password without showing it (SPAKE2), and rations the tries."""

import hmac
import time
import unicodedata
from hashlib import sha256

from lanhearts.net import limits
from lanhearts.net.framing import BadFrame, pack
from lanhearts.rate_limit import Bucket, Buckets

Party = tuple[bytes, bytes]  # a key, and the nonce with which it entered the room


class Exchange:
    """One try, bound to the room and to both machines."""

    def __init__(self, password: str, room: bytes, us: Party, them: Party) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B  # Slow to import, and most tables are open.

        first, second = (pack(("lanhearts room", room, *party)) for party in sorted((us, them)))
        secret = unicodedata.normalize("NFC", password).encode("utf-8", "surrogatepass")
        self._spake = (SPAKE2_A if us < them else SPAKE2_B)(secret, idA=first, idB=second)
        self._us, self._them = us[0], them[0]
        self._key: bytes | None = None
        self.offer: bytes = self._spake.start()

    def finish(self, offer: bytes) -> bytes:
        """Take the peer's offer, and return our confirmation."""
        try:
            self._key = key = self._spake.finish(offer)
        except Exception as error:  # spake2 raises anything from ValueError to bare Exception.
            raise BadFrame("not a SPAKE2 offer") from error
        return hmac.digest(key, self._us, sha256)

    def is_confirmed_by(self, confirmation: bytes) -> bool:
        return self._key is not None and hmac.compare_digest(
            confirmation, hmac.digest(self._key, self._them, sha256)
        )


class Tries:
    """Strangers share one ration, since keys cost nothing. Each known peer has its own."""

    def __init__(self) -> None:
        self._strangers = Bucket(limits.TRIES)
        self._by_host = Buckets[str](limits.TRIES_PER_HOST)
        self._by_key = Buckets[bytes](limits.TRIES_PER_KNOWN_PEER)

    def take(self, key: bytes, host: str, *, known: bool) -> list[Bucket]:
        """The buckets that paid for a try, to be repaid if it succeeds; none if it must wait."""
        buckets = [self._by_key[key]] if known else [self._by_host[host], self._strangers]
        if not all(bucket.has(time.monotonic()) for bucket in buckets):
            return []
        return [bucket for bucket in buckets if bucket.take(time.monotonic())]
