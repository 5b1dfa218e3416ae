"""Who is let in: the key, the typed code, and where a request says it comes from."""

import hmac
import time
from typing import Literal

from lanhearts.ui.phone import limits
from lanhearts.ui.phone.keyring import Keys
from lanhearts.ui.phone.limits import Allowance, Allowances, Clock


class Door:
    def __init__(self, keys: Keys, clock: Clock = time.monotonic) -> None:
        self.key, self._code = keys.key, keys.code
        self._tries = Allowances(limits.CODE_TRIES, clock)
        self._all_tries = Allowance(limits.ALL_CODE_TRIES, clock)

    def opens_to(self, key: str) -> bool:
        return _same(key, self.key)

    def try_code(self, code: str, address: str) -> Literal["right", "wrong", "too-many"]:
        allowances = (self._tries.of(address), self._all_tries)
        if not all(allowance.available() for allowance in allowances):
            return "too-many"
        if _same(code, self._code):
            return "right"
        for allowance in allowances:
            allowance.spend()
        return "wrong"


def names_us(host: str, address: str, port: int) -> bool:
    """Whether a Host header names the socket it came in on.

    Any other name could be a web site's, pointed at this laptop to get past the same-origin rule.
    """
    return host == f"{address}:{port}" or (host == f"localhost:{port}" and address == "127.0.0.1")


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
