"""What the log says about one deal: all that is public from commit to reveal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from lanhearts.fair import commitment
from lanhearts.rules import Deal, Rules
from lanhearts.table.events import Commit, PassCards, PlayCard, Shuffle, Unmask
from lanhearts.views import Player

Stage = Literal["commit", "shuffle", "unmask", "pass", "play", "reveal", "done"]


@dataclass(frozen=True)
class Signed:
    """Where an event stands in the log, and who answers for it."""

    index: int
    author: bytes


@dataclass(frozen=True)
class Part:
    """A piece of a seed, sealed to a caretaker."""

    by: Signed
    sealed: bytes
    shares_of: tuple[bytes, ...]  # whose escrow shares it combines; none if it is the whole seed


@dataclass(frozen=True)
class Handover:
    keeper: bytes
    caretaker: bytes
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Dealing:
    table_id: bytes
    attempt: int
    number: int
    scores: tuple[int, ...]  # before it
    players: tuple[Player, ...]
    seat_keepers: tuple[bytes, ...]  # who was dealt each seat's cards
    keepers: tuple[bytes, ...]  # in the order in which they shuffle
    holders: Mapping[bytes, bytes]  # who acts with each keeper's seed now; no entry if nobody
    deck: tuple[bytes, ...]  # by slot: seat 0's slots first
    public: Deal  # with every hand hidden
    stage: Stage = "commit"
    commits: Mapping[bytes, Commit] = field(default_factory=dict)
    shuffles: tuple[Shuffle, ...] = ()
    unmasked: int = 0
    pass_slots: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    pass_sealed: Mapping[int, bytes] = field(default_factory=dict)
    steps: tuple[tuple[Signed, Commit | Shuffle | Unmask | PassCards | PlayCard], ...] = ()
    handovers: tuple[Handover, ...] = ()
    seeds: Mapping[bytes, bytes] = field(default_factory=dict)
    accuser: Signed | None = None

    @property
    def rules(self) -> Rules:
        return self.public.rules

    @property
    def pass_offset(self) -> int:
        return self.rules.pass_offset(self.number)

    @property
    def played(self) -> int:
        return len(self.public.tricks) * self.rules.players + len(self.public.trick)

    def holder_of(self, seat: int) -> bytes | None:
        """The seat's present keeper."""
        return self.holders.get(self.seat_keepers[seat])

    def held_by(self, machine: bytes) -> tuple[bytes, ...]:
        """The keepers whose seeds this machine acts with."""
        return tuple(keeper for keeper in self.keepers if self.holders.get(keeper) == machine)

    def slots(self, seat: int) -> range:
        size = self.rules.hand_size
        return range(seat * size, (seat + 1) * size)

    def slots_of_others(self, keeper: bytes) -> list[int]:
        others = (seat for seat, kept_by in enumerate(self.seat_keepers) if kept_by != keeper)
        return [slot for seat in others for slot in self.slots(seat)]

    def shareholders(self, keeper: bytes) -> tuple[bytes, ...]:
        """Who gets a share of this keeper's seed. With two keepers a share would be the seed."""
        others = tuple(other for other in self.keepers if other != keeper)
        return others if len(others) > 1 else ()

    def has_shuffled(self, keeper: bytes) -> bool:
        return self.keepers.index(keeper) < len(self.shuffles)

    def receiver(self, seat: int) -> int:
        return (seat + self.pass_offset) % self.rules.players

    def is_seed_of(self, keeper: bytes, seed: bytes) -> bool:
        promised = self.commits[keeper].commitment
        return commitment(self.table_id, self.attempt, keeper, seed) == promised

    def label(self, purpose: Literal["share", "handover", "pass"], about: bytes) -> bytes:
        """Ties a sealed message to its place, so that it cannot be replayed into another."""
        attempt = self.attempt.to_bytes(8, "big")
        return b"".join((b"lanhearts ", purpose.encode(), self.table_id, attempt, about))
