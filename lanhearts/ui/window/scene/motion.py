"""Moves the cards from wherever they are to wherever they belong.

There is no queue of animations: a new arrangement sends each card off from where it is now, so the
picture is never more than one flight behind the game.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import NamedTuple

from lanhearts.rules import Card
from lanhearts.ui.window.scene.arrangement import Layer, Spot
from lanhearts.ui.window.scene.camera import Pose

# Seconds at normal speed.
PLAY_S = 0.36
_SHIFT_S, _SWING_S = 0.14, 0.07
_PASS_S, _IN_TURN_S = 0.5, 0.022
_SLIDE_S, _GATHER_S = 0.16, 0.36
_SWEEP_S, _DEALING_S, _DEALT_S = 0.26, 0.95, 0.32


class Leg(NamedTuple):
    start: Spot
    end: Spot
    leaves_at: float
    lands_at: float
    arc: float = 0.0  # how high it goes, in card heights


class Snapshot(NamedTuple):
    """A card as it is at one instant."""

    piece: "Piece"
    pose: Pose
    depth: tuple[int, int]  # its layer, and its order within that
    altitude: float = 0.0
    moving: bool = False
    buried: bool = False


@dataclass
class Piece:
    """One physical card, whether or not we know which."""

    spot: Spot
    face: Card | None  # outlasts `spot.card` while the card turns face down
    legs: list[Leg] = field(default_factory=list)
    key: int = field(default_factory=count().__next__)

    @property
    def lands_at(self) -> float:
        return self.legs[-1].lands_at if self.legs else -math.inf

    def sight(self, now: float) -> Snapshot:
        leg = next((leg for leg in self.legs if now < leg.lands_at), None)
        if leg is None or now <= leg.leaves_at:
            spot = leg.start if leg else self.spot
            return Snapshot(self, spot.pose, (spot.layer, spot.order), buried=spot.buried)
        share = (now - leg.leaves_at) / (leg.lands_at - leg.leaves_at)
        # It sets off briskly and settles gently.
        eased = 1 - (1 - share) ** 3 * (1 + 3 * share)
        pose = leg.start.pose.towards(leg.end.pose, eased)
        altitude = leg.arc * pose.height * math.sin(math.pi * eased)
        pose = pose._replace(z=pose.z + altitude)
        buried = leg.start.buried and leg.end.buried
        return Snapshot(self, pose, _depth(leg, eased), altitude, True, buried)


def _depth(leg: Leg, share: float) -> tuple[int, int]:
    if not leg.arc or share > 0.9 or (leg.end.layer == Layer.HAND and share > 0.25):
        return leg.end.layer, leg.end.order
    if share < (0.4 if leg.start.layer == Layer.HAND else 0.1):
        return leg.start.layer, leg.start.order
    return Layer.AIR, leg.end.order


class Cards:
    """All the cards on the table. `tempo` stretches every flight; at 0 nothing flies."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.tempo = 1.0

    @property
    def lands_at(self) -> float:
        return max((piece.lands_at for piece in self.pieces), default=-math.inf)

    def find(self, card: Card) -> Piece | None:
        return next((piece for piece in self.pieces if piece.spot.card is card), None)

    def put(self, spots: Sequence[Spot]) -> None:
        """Without any motion."""
        self.pieces = [Piece(spot, spot.card) for spot in spots]

    def move(self, spots: Sequence[Spot], now: float) -> None:
        pairs = list(_matched(self.pieces, spots))
        lying = {p.spot.zone.seat: p.spot for p in self.pieces if p.spot.zone.kind == "trick"}
        self.pieces = [piece for piece, _spot in pairs]
        for piece, spot in pairs:
            if piece.spot.pose != spot.pose:
                piece.legs = self._route(piece, spot, lying, now) if self.tempo else []
            elif piece.legs:
                piece.legs[-1] = piece.legs[-1]._replace(end=spot)
            piece.spot, piece.face = spot, spot.card or piece.face

    def deal(self, deck: Sequence[Spot], spots: Sequence[Spot], now: float) -> None:
        """Sweep everything into the deck, then hand it out a card at a time, round the table."""
        self.move(deck, now)
        if not self.tempo or len(spots) != len(deck):
            self.put(spots)
            return
        start = max(now, self.lands_at)
        firsts = {spot.zone: spot.order for spot in reversed(spots)}
        in_turn = sorted(spots, key=lambda spot: (spot.order - firsts[spot.zone], spot.zone.seat))
        from_top = sorted(self.pieces, key=lambda piece: -piece.spot.order)
        for index, (piece, spot) in enumerate(zip(from_top, in_turn, strict=True)):
            leaves_at = start + _DEALING_S * self.tempo * index / len(spots)
            piece.legs.append(
                Leg(piece.spot, spot, leaves_at, leaves_at + _DEALT_S * self.tempo, 0.4)
            )
            piece.spot, piece.face = spot, spot.card

    def shake(self, card: Card, now: float) -> None:
        """A card says no."""
        piece = self.find(card)
        if piece and self.tempo and piece.lands_at <= now:
            spot, pose = piece.spot, piece.spot.pose
            swings = [
                spot._replace(pose=pose._replace(x=pose.x + pose.height * swing))
                for swing in (0, -0.04, 0.04, -0.025, 0)
            ]
            piece.legs = [
                Leg(start, end, now + index * _SWING_S, now + (index + 1) * _SWING_S)
                for index, (start, end) in enumerate(pairwise(swings))
            ]

    def _route(self, piece: Piece, end: Spot, lying: dict[int, Spot], now: float) -> list[Leg]:
        def legs(*steps: tuple[Spot, float, float]) -> list[Leg]:
            route, last, at = [], start, now
            for spot, seconds, arc in steps:
                route.append(Leg(last, spot, at, at + seconds * self.tempo, arc))
                last, at = spot, route[-1].lands_at
            return route

        seen = piece.sight(now)
        start = piece.spot._replace(pose=seen.pose, buried=seen.buried)
        if end.layer == Layer.DRAGGED:
            return []
        if start.zone == end.zone:
            if piece.lands_at > now and piece.legs[-1].arc:
                return [*piece.legs[:-1], piece.legs[-1]._replace(end=end)]
            return legs((end, _SHIFT_S, 0))
        if (start.zone.kind, end.zone.kind) == ("pile", "hand"):
            # One by one: drawing a whole deck's faces in the same frame would stall it.
            leaves_at = now + end.order * _IN_TURN_S * self.tempo
            return [Leg(start, end, leaves_at, leaves_at + _DEALT_S * self.tempo, 0.4)]
        if end.zone.kind == "deck":
            return legs((end, _SWEEP_S, 0))
        if end.zone.kind == "trick":
            return legs((end, PLAY_S, 0.1 if start.layer == Layer.DRAGGED else 0.5))
        if end.zone.kind == "pile" and start.zone.kind == "trick" and end.zone.seat in lying:
            squared = start._replace(pose=lying[end.zone.seat].pose._replace(spin=start.pose.spin))
            return legs((squared, _SLIDE_S, 0), (end, _GATHER_S, 0.55))
        return legs((end, _PASS_S, 0.6))


# Ways to tell which card on the table a spot means, from the surest to the last resort.
_Likeness = tuple[Callable[[Spot], Hashable], Callable[[Spot], Hashable]]
_LIKENESSES: tuple[_Likeness, ...] = (
    (lambda old: old.card, lambda new: new.card or "unknown"),
    (lambda old: (old.zone, old.card), lambda new: (new.zone, new.card)),
    (lambda old: (old.zone.seat, old.zone.kind == "pile"), lambda new: (new.source, False)),
    (lambda old: 0, lambda new: 0),
)


def _matched(pieces: Sequence[Piece], spots: Sequence[Spot]) -> Iterator[tuple[Piece, Spot]]:
    spare, open_spots = list(pieces), list(spots)
    for of_old, of_new in _LIKENESSES:
        alike: dict[Hashable, list[Piece]] = {}
        for piece in sorted(spare, key=lambda piece: -piece.spot.order):
            alike.setdefault(of_old(piece.spot), []).append(piece)
        unmatched = []
        for spot in open_spots:
            if found := alike.get(of_new(spot)):
                yield found.pop(), spot
            else:
                unmatched.append(spot)
        spare, open_spots = [piece for group in alike.values() for piece in group], unmatched
    for spot in open_spots:
        yield Piece(spot, spot.card), spot
