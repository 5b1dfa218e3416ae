"""How two machines that name the same room let each other in."""

from collections.abc import Callable
from typing import Literal

from lanhearts.net import limits
from lanhearts.net.framing import BadFrame
from lanhearts.net.links.link import Link
from lanhearts.net.messages import Admit, Enter, Offer, Refuse
from lanhearts.net.room.password import Exchange
from lanhearts.rate_limit import Bucket

Refusal = Literal["wrong-password", "too-many-tries", "too-crowded"]


class Admission:
    """Without a password each side sends Admit. With one, the lower key sends an Offer, the higher
    answers with its Offer and Admit, and the lower ends with Admit or Refuse.

    A side pays for a try before it computes anything. The lower key always pays first, so machines
    that wait for each other's tries cannot wait in a circle.
    """

    def __init__(
        self,
        link: Link,
        key: bytes,
        ours: Enter,
        theirs: Enter,
        password: str,
        pay: Callable[[], list[Bucket]],
        report: Callable[[Refusal], None],
    ) -> None:
        self.state: Literal["waiting", "started", "admitted", "failed"] = "waiting"
        self._link = link
        self._key = key
        self._ours, self._theirs = ours, theirs
        self._password = password
        self._pay = pay
        self._report = report
        self._we_open = key < link.key
        self._paid: list[Bucket] = []
        self._exchange: Exchange | None = None
        self._their_offer: bytes | None = None
        self._confirmation = b""
        self._they_admit = False
        self._waited_ticks = 0
        self._said_crowded = False
        if ours.locked != theirs.locked:
            self._fail()

    def advance(self, *, has_room: bool) -> None:
        """Start, if there is a place in the room and a try to spend."""
        if self.state != "waiting":
            return
        if not has_room:
            if not self._said_crowded:
                self._said_crowded = True
                self._refuse("too-crowded")
        elif not self._ours.locked:
            self._admit()
            self.state = "admitted" if self._they_admit else "started"
        elif self._is_our_turn and (paid := self._pay()):
            self._paid = paid
            self._start_exchange()

    def tick(self) -> None:
        if self.state == "waiting" and self._is_our_turn and not self._said_crowded:
            self._waited_ticks += 1
            if self._waited_ticks == limits.TRY_WAIT_TICKS:
                self._refuse("too-many-tries")

    def receive(self, message: Offer | Admit | Refuse) -> None:
        if message.nonce != self._ours.nonce or self.state in ("admitted", "failed"):
            return
        if isinstance(message, Offer):
            self._take_offer(message.spake)
        elif isinstance(message, Admit):
            self._take_admit(message.confirmation)
        elif message.reason == "wrong-password":
            self._fail()
        else:
            self._report(message.reason)

    @property
    def _is_our_turn(self) -> bool:
        return self._ours.locked and (self._we_open or self._their_offer is not None)

    def _start_exchange(self) -> None:
        us, them = (self._key, self._ours.nonce), (self._link.key, self._theirs.nonce)
        self._exchange = Exchange(self._password, self._ours.room, us, them)
        self.state = "started"
        self._link.channel.say(Offer(self._theirs.nonce, self._exchange.offer))
        if self._their_offer is not None:
            self._confirmation = self._exchange.finish(self._their_offer)
            self._admit()

    def _take_offer(self, offer: bytes) -> None:
        if self._their_offer is not None or (self._we_open and not self._exchange):
            raise BadFrame("an offer out of turn")
        self._their_offer = offer
        if self._exchange:
            self._confirmation = self._exchange.finish(offer)

    def _take_admit(self, confirmation: bytes) -> None:
        if not self._ours.locked:
            self._they_admit = True
            if self.state == "started":
                self.state = "admitted"
        elif self._exchange and self._exchange.is_confirmed_by(confirmation):
            for bucket in self._paid:
                bucket.give_back()
            if self._we_open:
                self._admit()
            self.state = "admitted"
        else:
            self._refuse("wrong-password")
            self._fail()

    def _admit(self) -> None:
        self._link.channel.say(Admit(self._theirs.nonce, self._confirmation))

    def _refuse(self, reason: Refusal) -> None:
        self._link.channel.say(Refuse(self._theirs.nonce, reason))

    def _fail(self) -> None:
        self.state = "failed"
        self._report("wrong-password")
