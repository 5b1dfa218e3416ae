"""Does a deal again, step by step, as far as the seeds at hand allow."""

from contextlib import suppress
from dataclasses import replace

from lanhearts.fair import CARD_POINTS
from lanhearts.rules import Deal, Hand, Play, Position, cards
from lanhearts.rules.claim import holds_only_winners
from lanhearts.table import escrow, lending
from lanhearts.table import events as ev
from lanhearts.table.dealing import Dealing, hidden_position, unmasked_hand, unsealed_pass
from lanhearts.table.state import Fault
from lanhearts.views.table import Cheat


class Rerun:
    """Each check trusts the events before it. One that lacks a seed blames nobody."""

    def __init__(self, dealing: Dealing, secrets: escrow.Secrets) -> None:
        self.dealing, self.secrets, self.rules = dealing, secrets, dealing.rules
        self.points = [CARD_POINTS[card.number] for card in self.rules.deck]
        self.dealt: dict[int, Hand] = {}  # in the order of the slots
        self.gifts: dict[int, Hand] = {}
        self.plays: list[Play] = []
        self.deal: Deal | None = None

    def run(self) -> tuple[Position, Fault | None]:
        for by, event in self.dealing.steps:
            cheat: Cheat | None = None
            match event:
                case ev.Shuffle():
                    cheat = self._shuffle(by.author, event)
                case ev.Unmask():
                    cheat = self._unmask(event)
                case ev.PassCards():
                    cheat = self._pass(event)
                case ev.ShowCards():
                    cheat = self._show(event)
                case ev.PlayCard() | ev.Claim():
                    cheat = self._move(event)
            if cheat:
                return self._position(), Fault(by, cheat)
        return self._position(), None

    def _position(self) -> Position:
        seats, position = range(self.rules.players), hidden_position(self.dealing)
        if len(self.secrets) < len(self.dealing.keepers):
            return position  # after an unchecked step the hands need not fit together
        return replace(
            position,
            hands=tuple(cards(self.dealt[n]) if n in self.dealt else None for n in seats),
            passes=tuple(map(self.gifts.get, seats)),
            plays=tuple(self.plays),
        )

    def _shuffle(self, keeper: bytes, event: ev.Shuffle) -> Cheat | None:
        before, self.points = self.points, list(event.points)
        if not len(set(event.points)) == len(event.points) == len(before):
            return "false-shuffle"
        secret = self.secrets.get(keeper)
        with suppress(ValueError):  # a point of low order, from a step that could not be checked
            if secret and event.points != secret.shuffle(before):
                return "false-shuffle"
        counted = len(event.shares) == len(self.dealing.shareholders(keeper))
        return None if counted and self._shares_are_true(keeper) else "false-escrow"

    def _shares_are_true(self, keeper: bytes) -> bool:
        dealing, secrets = self.dealing, self.secrets
        holders = dealing.shareholders(keeper)
        readers = [holder for holder in holders if escrow.can_open(dealing, holder, secrets)]
        if not holders or keeper not in secrets:
            return True
        try:
            if dealing.format == 1:
                whole = escrow.combined_shares(dealing, keeper, holders, secrets)
                return dealing.is_seed_of(keeper, whole)
            owed = dict(zip(holders, secrets[keeper].shares(len(holders)), strict=True))
            return all(
                escrow.combined_shares(dealing, keeper, [h], secrets) == owed[h] for h in readers
            )
        except ValueError:
            return False

    def _unmask(self, event: ev.Unmask) -> Cheat | None:
        dealing = self.dealing
        keeper = dealing.keepers[event.step]
        slots, secret = dealing.slots_of_others(keeper), self.secrets.get(keeper)
        if not len(set(event.points)) == len(event.points) == len(slots):
            return "false-unmask"
        with suppress(ValueError):
            if secret and event.points != secret.unmask([self.points[slot] for slot in slots]):
                return "false-unmask"
        for slot, point in zip(slots, event.points, strict=True):
            self.points[slot] = point
        if len(self.secrets) == len(dealing.keepers):
            deck = self.rules.deck
            for shuffler in dealing.keepers:
                deck = tuple(deck[n] for n in self.secrets[shuffler].permutation(len(deck)))
            seats = range(self.rules.players)
            self.dealt = {seat: tuple(deck[n] for n in dealing.slots(seat)) for seat in seats}
        elif keeper == dealing.keepers[-1]:
            for seat, kept_by in enumerate(dealing.seat_keepers):
                with suppress(KeyError, ValueError):
                    self.dealt[seat] = unmasked_hand(dealing, seat, self.secrets[kept_by])
        return None

    def _pass(self, event: ev.PassCards) -> Cheat | None:
        dealing, seat = self.dealing, event.seat
        secret = self.secrets.get(dealing.seat_keepers[dealing.receiver(seat)])
        if seat not in self.dealt:
            with suppress(ValueError):
                if secret:
                    self.gifts[seat] = unsealed_pass(dealing, seat, secret)
            return None
        first = dealing.slots(seat).start
        owed = cards(self.dealt[seat][slot - first] for slot in dealing.pass_slots[seat])
        label = dealing.label("pass", bytes([seat]))
        with suppress(ValueError):
            if secret is None or secret.unseal(label, event.sealed) == "".join(owed).encode():
                self.gifts[seat] = owed
                return None
        return "false-pass"

    def _show(self, event: ev.ShowCards) -> Cheat | None:
        dealing, seat = self.dealing, event.seat
        received = (
            self.gifts.get(dealing.giver(seat)) if dealing.pass_offset and event.whole else ()
        )
        if seat not in self.dealt or received is None:
            return None
        secret = self.secrets[dealing.seat_keepers[seat]]
        owed = lending.sealed_hand(dealing, secret, event, self.dealt[seat], received)
        return None if event.sealed == owed else "false-hand"

    def _after_the_pass(self, seat: int) -> Hand | None:
        gave: Hand | None = ()
        got: Hand | None = ()
        if self.dealing.pass_offset:
            gave, got = self.gifts.get(seat), self.gifts.get(self.dealing.giver(seat))
        if seat not in self.dealt or gave is None or got is None:
            return None
        held = set(self.dealt[seat]) - set(gave) | set(got)
        return cards(held) if len(held) == self.rules.hand_size else None

    def _move(self, event: ev.PlayCard | ev.Claim) -> Cheat | None:
        seats = range(self.rules.players)
        deal = self.deal = self.deal or Deal(self.rules, tuple(map(self._after_the_pass, seats)))
        hand = deal.hands[event.seat]
        if isinstance(event, ev.Claim):
            return "false-claim" if hand and not holds_only_winners(deal, event.seat) else None
        if hand is not None and event.card not in hand:
            return "card-not-held"
        # Judged by its own hand alone: another that holds the same card may have been dealt it too.
        alone = replace(deal, hands=tuple(hand if n == event.seat else None for n in seats))
        if alone.refusal(event.seat, event.card):
            return "illegal-play" if hand else None
        hands = list(deal.hands)
        played = alone.play(event.seat, event.card)
        hands[event.seat] = played.hands[event.seat]
        self.deal = replace(played, hands=tuple(hands))
        self.plays.append(Play(event.seat, event.card))
        return None
