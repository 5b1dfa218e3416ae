"""What one machine can work out about one deal from the log and its own seed."""

from dataclasses import replace

from lanhearts.fair import Secret
from lanhearts.rules import Card, Deal, Hand, Position, cards
from lanhearts.table import escrow, lending
from lanhearts.table.dealing import Dealing, hidden_position, unmasked_hand, unsealed_pass


class Knowledge:
    """A cache that only grows: call `learn` with each later state of the same deal."""

    def __init__(self, me: bytes, attempt: int, secret: Secret) -> None:
        self.me, self.attempt = me, attempt
        self.secrets = {me: secret}
        self.dealt: dict[int, tuple[Card, ...]] = {}  # by seat, in the order of its slots
        self.sealed: dict[object, bytes | tuple[bytes, ...]] = {}  # see `owed`
        self.saw_the_impossible = False
        self._passes: dict[int, Hand] = {}
        self._deal: Deal | None = None
        self._handovers = 0
        self._borrowed: dict[int, bytes] = {}  # by seat: the sealed cards that we have opened

    @property
    def secret(self) -> Secret:
        return self.secrets[self.me]

    @property
    def unshared(self) -> Secret:
        """The secret that is revealed at the end, and never handed over."""
        return self.secret.parent or self.secret

    def learn(self, dealing: Dealing) -> None:
        if self.saw_the_impossible:
            return
        try:
            self._learn_seeds(dealing)
            if dealing.unmasked == len(dealing.keepers):
                self._learn_loans(dealing)
                self._learn_hands(dealing)
                self._learn_passes(dealing)
                self._learn_plays(dealing)
        except ValueError:  # the ciphers and the rules both say "impossible" this way
            self.saw_the_impossible = True

    def position(self, dealing: Dealing, seat: int) -> Position:
        """One seat's view, and nothing of the other seats that this machine keeps."""
        passes = self._passes
        if dealing.stage == "pass":
            passes = {seat: passes[seat]} if seat in passes else {}
        seats = range(dealing.rules.players)
        return replace(
            hidden_position(dealing),
            hands=tuple(cards(self.dealt[seat]) if n == seat else None for n in seats),
            passes=tuple(passes.get(n) for n in seats),
            plays=dealing.public.plays,
        ).seen_by(seat)

    def deal(self, dealing: Dealing, seat: int) -> Deal:
        """The deal with only this seat's hand open."""
        held = self._deal.hands[seat] if self._deal else cards(self.dealt[seat])
        hands = tuple(held if n == seat else None for n in range(dealing.rules.players))
        return replace(dealing.public, hands=hands, passing=dealing.stage == "pass")

    def gift(self, seat: int) -> Hand:
        return self._passes[seat]

    def slots(self, dealing: Dealing, seat: int, gift: Hand) -> tuple[int, ...]:
        """In slot order: the order of the cards would tell something about them."""
        held = zip(dealing.slots(seat), self.dealt[seat], strict=True)
        return tuple(slot for slot, card in held if card in gift)

    def _learn_seeds(self, dealing: Dealing) -> None:
        if self._handovers != len(dealing.handovers):
            self._handovers = len(dealing.handovers)
            self.secrets = escrow.with_handed_over(dealing, self.secrets)
        if any(keeper not in self.secrets for keeper in dealing.held_by(self.me)):
            raise ValueError("a seed that was handed over is false")

    def _learn_loans(self, dealing: Dealing) -> None:
        for seat, loan in dealing.loans.items():
            sealed = loan.sealed if loan.key == self.unshared.deal_key else b""
            if sealed == self._borrowed.get(seat, b""):
                continue
            self._borrowed[seat], self._deal = sealed, None
            self.dealt.pop(seat, None)
            if sealed:
                self.dealt[seat], received = lending.open_hand(dealing, self.unshared, seat)
                if received:
                    self._passes[dealing.giver(seat)] = cards(received)

    def _learn_hands(self, dealing: Dealing) -> None:
        for seat, keeper in enumerate(dealing.seat_keepers):
            if seat in self.dealt or dealing.holders.get(keeper) != self.me:
                continue
            hand = unmasked_hand(dealing, seat, self.secrets[keeper])
            if any(card in other for other in self.dealt.values() for card in hand):
                raise ValueError("a card is dealt twice")
            self.dealt[seat], self._deal = hand, None

    def _learn_passes(self, dealing: Dealing) -> None:
        for seat, slots in dealing.pass_slots.items():
            receiver = dealing.receiver(seat)
            if seat in self._passes:
                continue
            if seat in self.dealt:
                first = dealing.slots(seat).start
                self._passes[seat] = cards(self.dealt[seat][slot - first] for slot in slots)
            elif receiver in self.dealt and seat in dealing.pass_sealed:
                keeper = dealing.seat_keepers[receiver]
                if dealing.holders.get(keeper) == self.me or not self._borrowed.get(receiver):
                    self._passes[seat] = unsealed_pass(dealing, seat, self.secrets[keeper])

    def _learn_plays(self, dealing: Dealing) -> None:
        rules, seats = dealing.rules, range(dealing.rules.players)
        if dealing.stage == "pass" or (
            dealing.pass_offset and len(dealing.pass_sealed) < rules.players
        ):
            return
        deal = self._deal or Deal.start(
            rules,
            dealing.number,
            [cards(self.dealt[seat]) if seat in self.dealt else None for seat in seats],
            [self._passes.get(seat) for seat in seats],
        )
        for seat, card in dealing.public.plays[len(deal.plays) :]:
            deal = deal.play(seat, card)
        self._deal = deal
