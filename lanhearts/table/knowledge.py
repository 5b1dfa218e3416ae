"""What one keeper can work out about one deal from the log and its own seed."""

from dataclasses import replace

from lanhearts.fair import CARD_POINTS, Secret
from lanhearts.rules import Card, Deal, Hand, Position, cards
from lanhearts.table import escrow
from lanhearts.table.audit import hidden_position
from lanhearts.table.dealing import Dealing

_CARDS = dict(zip(CARD_POINTS, Card, strict=True))


class Knowledge:
    """A cache that only grows: call `learn` with each later state of the same deal."""

    def __init__(self, me: bytes, attempt: int, seed: bytes) -> None:
        self.me, self.attempt = me, attempt
        self.secrets = {me: Secret(seed)}
        self.dealt: dict[int, tuple[Card, ...]] = {}  # by seat, in the order of its slots
        self.sealed: dict[object, bytes | tuple[bytes, ...]] = {}  # see `owed`
        self.saw_the_impossible = False
        self._passes: dict[int, Hand] = {}
        self._deal: Deal | None = None
        self._handovers = 0

    @property
    def secret(self) -> Secret:
        return self.secrets[self.me]

    def learn(self, dealing: Dealing) -> None:
        if self.saw_the_impossible:
            return
        try:
            self._learn_seeds(dealing)
            if dealing.unmasked == len(dealing.keepers):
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

    def _learn_hands(self, dealing: Dealing) -> None:
        for seat, keeper in enumerate(dealing.seat_keepers):
            if seat in self.dealt or dealing.holders.get(keeper) != self.me:
                continue
            points = self.secrets[keeper].unmask([dealing.deck[s] for s in dealing.slots(seat)])
            hand = tuple(_CARDS[point] for point in points if point in _CARDS)
            elsewhere = {card for other in self.dealt.values() for card in other}
            if len((set(hand) - elsewhere) & set(dealing.rules.deck)) != len(points):
                raise ValueError("a point is no card, or a card is dealt twice")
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
                secret = self.secrets[dealing.seat_keepers[receiver]]
                label = dealing.label("pass", bytes([seat]))
                names = secret.unseal(label, dealing.pass_sealed[seat]).decode()
                self._passes[seat] = cards(Card(names[n : n + 2]) for n in range(0, len(names), 2))

    def _learn_plays(self, dealing: Dealing) -> None:
        rules, seats = dealing.rules, range(dealing.rules.players)
        if dealing.pass_offset and len(dealing.pass_sealed) < rules.players:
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
