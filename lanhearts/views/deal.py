"""One deal as one person sees it."""

from collections.abc import Sequence

from msgspec import Struct

from lanhearts.rules import Card, Deal, Hand, Play, Position, Trick


class DealView(Struct, frozen=True, kw_only=True):
    number: int
    attempt: int  # differs between any two deals of a table, also when one is dealt again
    pass_offset: int  # seats to the left; below zero, to the right; 0 is no pass
    passing: bool
    passed: tuple[bool, ...]  # who has chosen their pass
    hands: tuple[Hand | None, ...]  # as held now, without a chosen pass; None is hidden
    counts: tuple[int, ...]  # cards in each hand
    gave: Hand
    received: Hand
    turn: int | None  # None in the pass, at the end, and while a hidden hand must open
    legal: Hand  # empty unless the viewer must move; in the pass, the whole hand
    refusals: dict[Card, str]  # on the viewer's turn, why each other card may not be played
    trick: tuple[Play, ...]
    tricks: tuple[Trick, ...]
    points: tuple[int, ...]
    hearts_broken: bool
    settled: bool  # no card left can change the score
    position: Position  # all that the viewer knows, as `advise` takes it

    @classmethod
    def of(
        cls,
        position: Position,
        *,
        attempt: int = 0,
        passed: Sequence[bool] | None = None,
        passing: bool | None = None,
        deal: Deal | None = None,
    ) -> "DealView":
        """The view of `position.seat`, showing every hand that is open in the position."""
        rules, seat = position.rules, position.seat
        deal = deal or position.replay()
        offset = rules.pass_offset(position.deal)
        passing = deal.passing if passing is None else passing
        if passed is None:
            passed = [bool(gift) or (offset != 0 and not passing) for gift in position.passes]
        hands = deal.hands
        if passing:
            hands = tuple(
                hand and tuple(card for card in hand if card not in (gift or ()))
                for hand, gift in zip(position.hands, position.passes, strict=True)
            )
        gave: Hand = ()
        received: Hand = ()
        legal: Hand = ()
        refusals = {}
        if seat is not None:
            hand, gave = hands[seat] or (), position.passes[seat] or ()
            if passing:
                legal = () if passed[seat] else hand
            else:
                received = position.passes[(seat - offset) % rules.players] or ()
                if deal.turn == seat:
                    refusals = {card: why for card in hand if (why := deal.refusal(seat, card))}
                    legal = tuple(card for card in hand if card not in refusals)
        return cls(
            number=position.deal,
            attempt=attempt,
            pass_offset=offset,
            passing=passing,
            passed=tuple(passed),
            hands=hands,
            counts=tuple(
                rules.hand_size
                - len(deal.tricks)
                - any(play.seat == each for play in deal.trick)
                - (rules.pass_size if passing and passed[each] else 0)
                for each in range(rules.players)
            ),
            gave=gave,
            received=received,
            turn=None if passing else deal.turn,
            legal=legal,
            refusals=refusals,
            trick=deal.trick,
            tricks=deal.tricks,
            points=deal.points,
            hearts_broken=deal.hearts_broken,
            settled=deal.settled,
            position=position,
        )
