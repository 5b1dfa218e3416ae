"""Limits on how often something may happen. The caller tells the time."""

from typing import Generic, NamedTuple, TypeVar

K = TypeVar("K")


class Rate(NamedTuple):
    per_s: float
    burst: int


class Bucket:
    """A token bucket, which starts full."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._filled_at: float | None = None

    def has(self, now: float, cost: float = 1) -> bool:
        earned = 0 if self._filled_at is None else (now - self._filled_at) * self._rate.per_s
        self._tokens, self._filled_at = min(self._rate.burst, self._tokens + earned), now
        return self._tokens >= cost

    def take(self, now: float, cost: float = 1) -> bool:
        enough = self.has(now, cost)
        if enough:
            self._tokens -= cost
        return enough

    def give_back(self) -> None:
        self._tokens += 1


class Buckets(Generic[K]):
    """One bucket for each of the keys seen lately."""

    def __init__(self, rate: Rate, most: int = 256) -> None:
        self._rate, self._most = rate, most
        self._buckets: dict[K, Bucket] = {}

    def __getitem__(self, key: K) -> Bucket:
        bucket = self._buckets.pop(key) if key in self._buckets else Bucket(self._rate)
        self._buckets[key] = bucket
        if len(self._buckets) > self._most:
            del self._buckets[next(iter(self._buckets))]
        return bucket
