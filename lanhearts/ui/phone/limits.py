"""How much a visitor may ask for, and the counters that hold them to it."""

from typing import NamedTuple

from lanhearts.rate_limit import Bucket


class Rate(NamedTuple):
    burst: int
    per_s: float


CONNECTIONS = 192
CONNECTIONS_PER_ADDRESS = 48  # a browser opens six at once, and a router may hide several phones
IDLE_CONNECTION_S = 60.0
GUESTS = 32
PAGES_PER_GUEST = 4
MESSAGE_BYTES = 2048
HELLO_S = 5.0
SILENCE_S = 15.0
UNREAD_UPDATES = 4
ADDRESSES = 1024

REQUESTS = Rate(600, 50)  # per address
MESSAGES = Rate(40, 10)  # per page
CODE_TRIES = Rate(5, 1 / 60)  # per address
ALL_CODE_TRIES = Rate(20, 1 / 30)  # from everybody together


class ByAddress:
    """One limit, counted separately for each of the addresses heard from most recently."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}

    def take(self, address: str, now: float) -> bool:
        bucket = self._buckets.pop(address, None) or Bucket(*self._rate)
        self._buckets[address] = bucket
        if len(self._buckets) > ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return bucket.take(now)
