"""A position: one deal written down, as `judge` and `advise` read it."""

from dataclasses import dataclass, replace
from typing import Any

from lanhearts.rules.cards import Card, Hand, by_seat, cards
from lanhearts.rules.deal import Deal, Play
from lanhearts.rules.dealing import check_hands
from lanhearts.rules.errors import Malformed
from lanhearts.rules.house import Rules

KEYS = ("rules", "deal", "scores", "hands", "passes", "plays", "seat")


@dataclass(frozen=True)
class Position:
    """Cards may be given by name. Whether they make a possible deal is up to `replay`."""

    rules: Rules
    deal: int  # counts from 1
    scores: tuple[int, ...]  # before this deal
    hands: tuple[Hand | None, ...]  # as dealt; None is hidden
    passes: tuple[Hand | None, ...]  # what each seat gave; None is hidden or not yet chosen
    plays: tuple[Play, ...] = ()
    seat: int | None = None  # whose view this is

    def __post_init__(self) -> None:
        object.__setattr__(self, "hands", by_seat(self.hands))
        object.__setattr__(self, "passes", by_seat(self.passes))
        plays = tuple(self.plays)
        if not all(type(play) is Play and type(play.card) is Card for play in plays):
            plays = tuple(Play(seat, Card.parse(card)) for seat, card in plays)
        object.__setattr__(self, "plays", plays)

    def replay(self) -> Deal:
        """The deal after all the plays.

        Raises `Malformed` for impossible hands, and `IllegalMove` at the first wrong pass or play.
        """
        deal = Deal.start(self.rules, self.deal, self.hands, self.passes)
        for seat, card in self.plays:
            deal = deal.play(seat, card)
        return deal

    def seen_by(self, seat: int) -> "Position":
        """Only what one seat knows: its hand, its pass and, once it has given, the pass to it."""
        giver = (seat - self.rules.pass_offset(self.deal)) % self.rules.players
        known = () if self.passes[seat] is None else (seat, giver)
        return replace(
            self,
            hands=tuple(hand if s == seat else None for s, hand in enumerate(self.hands)),
            passes=tuple(gift if s in known else None for s, gift in enumerate(self.passes)),
            seat=seat,
        )

    def to_dict(self) -> dict[str, Any]:
        written = {
            "rules": self.rules.to_dict(),
            "deal": self.deal,
            "scores": list(self.scores),
            "hands": [None if hand is None else list(map(str, hand)) for hand in self.hands],
            "passes": [None if gift is None else list(map(str, gift)) for gift in self.passes],
            "plays": [[seat, str(card)] for seat, card in self.plays],
        }
        return written if self.seat is None else written | {"seat": self.seat}

    @classmethod
    def from_dict(cls, given: object) -> "Position":
        """Read parsed JSON. Raises `Malformed`; whether the moves are legal is up to `replay`."""
        if not isinstance(given, dict):
            raise Malformed("a position is a JSON object")
        for key in given:
            if key not in KEYS:
                raise Malformed(f"{key!r:.40} is not one of a position's keys: {', '.join(KEYS)}")
        given = {key: value for key, value in given.items() if value is not None}
        if not isinstance(given.get("hands"), list):
            raise Malformed("a position needs hands: a list with one for each seat")
        rules = _rules(given.get("rules", {}), len(given["hands"]))
        deal = given.get("deal", 1)
        if type(deal) is not int or deal < 1:
            raise Malformed("deal must be a whole number, counting from 1")
        plays = given.get("plays", [])
        if not isinstance(plays, list):
            raise Malformed("plays must be a list of [seat, card]")
        return cls(
            rules,
            deal,
            _scores(rules, given.get("scores", [0] * rules.players)),
            _hands(rules, given["hands"]),
            _card_lists(rules, "passes", given.get("passes") or [None] * rules.players),
            tuple(_play(rules, play) for play in plays),
            _seat(rules, given["seat"]) if "seat" in given else None,
        )


def _rules(given: object, players: int) -> Rules:
    if not isinstance(given, dict):
        raise Malformed("rules must be a JSON object")
    if given.get("players") not in (None, players):
        raise Malformed(f"the rules say {given['players']!r:.40} players, but {players} hold hands")
    return Rules.from_dict(given | {"players": players})


def _scores(rules: Rules, given: object) -> tuple[int, ...]:
    if not (
        isinstance(given, list)
        and len(given) == rules.players
        and all(type(score) is int and abs(score) < 2**31 for score in given)
    ):
        raise Malformed(f"scores must be a list of {rules.players} whole numbers")
    if any(score != given[rules.side(seat)[0]] for seat, score in enumerate(given)):
        raise Malformed("partners share one score")
    return tuple(given)


def _card_lists(rules: Rules, key: str, given: object) -> tuple[Hand | None, ...]:
    if not (
        isinstance(given, list)
        and len(given) == rules.players
        and all(each is None or isinstance(each, list) for each in given)
    ):
        raise Malformed(f"{key} must hold a list of cards, or null, for each seat")
    return tuple(None if each is None else cards(each) for each in given)


def _hands(rules: Rules, given: object) -> tuple[Hand | None, ...]:
    hands = _card_lists(rules, "hands", given)
    check_hands(rules, hands)
    return hands


def _seat(rules: Rules, given: object) -> int:
    if type(given) is not int or not 0 <= given < rules.players:
        raise Malformed(f"{given!r:.40} is not a seat; seats run from 0 to {rules.players - 1}")
    return given


def _play(rules: Rules, given: object) -> Play:
    if not isinstance(given, list) or len(given) != 2:
        raise Malformed(f"a play is [seat, card], not {given!r:.40}")
    return Play(_seat(rules, given[0]), Card.parse(given[1]))
