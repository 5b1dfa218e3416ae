"""Machines that we know of but keep no link to. Each is forgotten soon after its last sign."""

from collections.abc import Callable
from typing import Generic, TypeVar

from lanhearts.net import limits
from lanhearts.net.pacing import remember

K = TypeVar("K")
V = TypeVar("V")


class Sightings(Generic[K, V]):
    """`changed` is told who came or changed, or with None, who went."""

    def __init__(self, changed: Callable[[K, V | None], None]) -> None:
        self.present: dict[K, V] = {}
        self._silent_ticks: dict[K, int] = {}
        self._changed = changed

    def see(self, who: K, what: V) -> None:
        before = self.present.get(who)
        remember(self.present, who, what)
        remember(self._silent_ticks, who, 0)
        if what != before:
            self._changed(who, what)

    def forget(self, who: K) -> None:
        del self.present[who], self._silent_ticks[who]
        self._changed(who, None)

    def tick(self) -> None:
        for who in list(self.present):
            self._silent_ticks[who] += 1
            if self._silent_ticks[who] > limits.DEAD_TICKS:
                self.forget(who)
