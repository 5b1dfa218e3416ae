"""What can happen to whom, and when."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

CHOICES = {
    "phase": (
        *("waiting", "start", "commit", "shuffle", "unmask"),
        *("pass", "play", "reveal", "between"),
    ),
    "victim": ("host", "guest"),
    "fault": ("cut", "freeze", "kill", "none"),
    "fate": ("returns", "moves", "stays-away"),
    "network": ("clean", "loss", "spikes"),
}


class Case(NamedTuple):
    phase: str  # "start" is the first deal's commit, and "commit" the second's
    victim: str
    fault: str
    fate: str  # "moves" is a return with a new address
    network: str = "clean"

    def __str__(self) -> str:
        words = self if self.fault != "none" else ("-", "-", "none", "-", self.network)
        return "{:9}{:7}{:8}{:12}{:8}".format(*words)


def cases(every_fate: bool) -> Iterator[Case]:
    """Unless `every_fate`, the fates take turns: each phase still meets all three."""
    yield Case("play", "host", "none", "returns", "loss")
    yield Case("play", "host", "cut", "returns", "loss")
    yield Case("play", "guest", "kill", "moves", "loss")
    yield Case("play", "host", "none", "returns", "spikes")
    yield Case("play", "host", "freeze", "returns", "spikes")
    yield Case("play", "guest", "kill", "moves", "spikes")
    fates = CHOICES["fate"]
    axes = CHOICES["phase"], CHOICES["victim"], CHOICES["fault"][:3]
    for (p, phase), (v, victim), (f, fault) in product(*map(enumerate, axes)):
        for fate in fates if every_fate else [fates[(p + v + f) % len(fates)]]:
            yield Case(phase, victim, fault, fate)
