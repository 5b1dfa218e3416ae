"""How much a visitor may ask for, and the counters that hold them to it."""

import time
from collections.abc import Callable
from typing import NamedTuple

Clock = Callable[[], float]


class Rate(NamedTuple):
    burst: int
    per_second: float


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
CODE_TRIES = Rate(5, 1 / 60)  # wrong ones, per address
ALL_CODE_TRIES = Rate(20, 1 / 60)  # wrong ones, from everybody together


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate, clock: Clock = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._left, self._at = float(rate.burst), clock()

    def available(self) -> bool:
        now = self._clock()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second)
        self._at = now
        return self._left >= 1

    def spend(self) -> bool:
        if not self.available():
            return False
        self._left -= 1
        return True


class Allowances:
    """An allowance for each of the addresses heard from most recently."""

    def __init__(self, rate: Rate, clock: Clock = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._known: dict[str, Allowance] = {}

    def of(self, address: str) -> Allowance:
        allowance = self._known.pop(address, None) or Allowance(self._rate, self._clock)
        self._known[address] = allowance
        if len(self._known) > ADDRESSES:
            del self._known[next(iter(self._known))]
        return allowance
