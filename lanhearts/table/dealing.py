"""What the log says about one deal: all that is public from commit to reveal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from lanhearts.fair import CARD_POINTS, Secret, commitment
from lanhearts.rules import Card, Deal, Hand, Position, Rules, cards
from lanhearts.table.events import Commit, Commit2, Shuffle, Step
from lanhearts.views import Player

Stage = Literal["commit", "shuffle", "unmask", "pass", "play", "reveal", "done"]
_CARDS = dict(zip(CARD_POINTS, Card, strict=True))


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
class Loan:
    """A seat's cards, shown by their keeper to the machine of the person who plays them."""

    machine: bytes
    key: bytes | None  # None: that machine does without them
    sealed: bytes = b""
    whole: bool = False


@dataclass(frozen=True)
class Dealing:
    format: int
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
    steps: tuple[tuple[Signed, Step], ...] = ()
    handovers: tuple[Handover, ...] = ()
    seeds: Mapping[bytes, bytes] = field(default_factory=dict)
    accuser: Signed | None = None
    loans: Mapping[int, Loan] = field(default_factory=dict)  # by seat
    seedless: frozenset[bytes] = frozenset()  # the keepers who said that they lost theirs
    claimed: int | None = None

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

    def has_own_seed(self, keeper: bytes) -> bool:
        return self.holders.get(keeper) == keeper and keeper not in self.seedless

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

    def giver(self, seat: int) -> int:
        return (seat - self.pass_offset) % self.rules.players

    def has_received(self, seat: int) -> bool:
        return not self.pass_offset or self.giver(seat) in self.pass_sealed

    def escrow_key(self, keeper: bytes) -> bytes:
        """What shares and handovers for this keeper are sealed to."""
        commit = self.commits[keeper]
        return commit.escrow_key if isinstance(commit, Commit2) else commit.deal_key

    def escrow_secret(self, secret: Secret | None) -> Secret | None:
        """What opens them. From format 2 on, a seed that was handed over does not."""
        return secret.parent if secret and self.format > 1 else secret

    def is_seed_of(self, keeper: bytes, seed: bytes) -> bool:
        promised = self.commits[keeper].commitment
        return commitment(self.table_id, self.attempt, keeper, seed) == promised

    def label(self, purpose: Literal["share", "handover", "pass", "loan"], about: bytes) -> bytes:
        """Ties a sealed message to its place, so that it cannot be replayed into another."""
        attempt = self.attempt.to_bytes(8, "big")
        return b"".join((b"lanhearts ", purpose.encode(), self.table_id, attempt, about))


def own_secret(table_format: int, seed: bytes) -> Secret:
    """The secret that a keeper plays with, from the seed that it stores and reveals."""
    return Secret(seed).child() if table_format > 1 else Secret(seed)


def hidden_position(dealing: Dealing) -> Position:
    nothing = (None,) * dealing.rules.players
    return Position(dealing.rules, dealing.number, dealing.scores, nothing, nothing)


def unmasked_hand(dealing: Dealing, seat: int, secret: Secret) -> Hand:
    """In the order of its slots. ValueError if a point is no card, or a card comes twice."""
    points = secret.unmask([dealing.deck[slot] for slot in dealing.slots(seat)])
    hand = tuple(_CARDS[point] for point in points if point in _CARDS)
    if len(set(hand) & set(dealing.rules.deck)) != len(points):
        raise ValueError("a point is no card, or a card is dealt twice")
    return hand


def unsealed_pass(dealing: Dealing, seat: int, secret: Secret) -> Hand:
    """What a seat gave, opened with the secret of the receiver's keeper. Raises ValueError."""
    names = secret.unseal(dealing.label("pass", bytes([seat])), dealing.pass_sealed[seat]).decode()
    return cards(Card(names[n : n + 2]) for n in range(0, len(names), 2))
