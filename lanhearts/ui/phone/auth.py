"""Who is let in: the key, the typed code, and where a request says it comes from."""

import hmac
from typing import Literal

from lanhearts.rate_limit import Bucket, Buckets
from lanhearts.ui.phone import limits
from lanhearts.ui.phone.keyring import Keys


class Auth:
    def __init__(self, keys: Keys) -> None:
        self.key, self._code = keys.key, keys.code
        self._tries = Buckets[str](limits.CODE_TRIES, limits.ADDRESSES)
        self._all_tries = Bucket(limits.ALL_CODE_TRIES)

    def opens_to(self, key: str) -> bool:
        return _same(key, self.key)

    def try_code(
        self, code: str, address: str, now: float
    ) -> Literal["right", "wrong", "too-many"]:
        # In this order, so that one address which keeps trying cannot use up everyone's tries.
        if not (self._tries[address].take(now) and self._all_tries.take(now)):
            return "too-many"
        return "right" if _same(code, self._code) else "wrong"


def names_us(host: str, address: str, port: int) -> bool:
    """Whether a Host header names the socket it came in on.

    Any other name could be a web site's, pointed at this laptop to get past the same-origin rule.
    """
    return host == f"{address}:{port}" or (host == f"localhost:{port}" and address == "127.0.0.1")


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
