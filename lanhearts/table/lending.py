"""How a person plays at once with cards that another machine keeps."""

from dataclasses import replace

from lanhearts.fair import Secret, is_usable
from lanhearts.rules import Card, Hand
from lanhearts.table import events as ev
from lanhearts.table.dealing import Dealing, Loan
from lanhearts.table.errors import Stale, require
from lanhearts.table.state import State

_DECK = tuple(Card)


def ask(state: State, dealing: Dealing, author: bytes, event: ev.AskCards) -> Dealing:
    require(dealing.stage != "reveal", "comes after the play")
    mine = event.seat < len(state.seats) and state.borrower(event.seat) == author
    require(mine, "asks for cards that are not its author's")
    require(event.key is None or is_usable(event.key), "gives a key that cannot be used")
    before = dealing.loans.get(event.seat)
    require(not before or (before.machine, before.key) != (author, event.key), "changes nothing")
    return replace(dealing, loans={**dealing.loans, event.seat: Loan(author, event.key)})


def show(dealing: Dealing, author: bytes, event: ev.ShowCards) -> Dealing:
    if event.seat not in unserved(dealing):
        raise Stale("shows cards that nobody waits for")
    loan = dealing.loans[event.seat]
    require(author == dealing.holder_of(event.seat), "is for a seat that its author does not keep")
    current = (event.key, event.whole) == (loan.key, dealing.has_received(event.seat))
    require(current and event.sealed, "was overtaken by a change at the table")
    loan = replace(loan, sealed=event.sealed, whole=event.whole)
    return replace(dealing, loans={**dealing.loans, event.seat: loan})


def unserved(dealing: Dealing) -> list[int]:
    """The seats whose cards their keeper must show now."""
    return [
        seat
        for seat, loan in dealing.loans.items()
        if loan.key and dealing.stage in ("pass", "play")
        if not loan.sealed or loan.whole != dealing.has_received(seat)
    ]


def sealed_hand(
    dealing: Dealing, secret: Secret, event: ev.ShowCards, dealt: Hand, received: Hand
) -> bytes:
    """What the event must hold. `dealt` is in the order of the slots."""
    message = bytes(_DECK.index(card) for card in (*dealt, *(received if event.whole else ())))
    return secret.seal_for(event.key, _label(dealing, event.seat, event.whole), message)


def open_hand(dealing: Dealing, secret: Secret, seat: int) -> tuple[Hand, Hand]:
    """The cards dealt and received. ValueError if they are not a hand."""
    loan, rules = dealing.loans[seat], dealing.rules
    lender = dealing.commits[dealing.seat_keepers[seat]].deal_key
    message = secret.unseal_from(lender, _label(dealing, seat, loan.whole), loan.sealed)
    shown = tuple(_DECK[number] for number in message if number < len(_DECK))
    due = rules.hand_size + (rules.pass_size if loan.whole and dealing.pass_offset else 0)
    if not len(set(shown) & set(rules.deck)) == len(message) == due:
        raise ValueError("the cards that were shown are not a hand")
    return shown[: rules.hand_size], shown[rules.hand_size :]


def _label(dealing: Dealing, seat: int, whole: bool) -> bytes:
    return dealing.label("loan", bytes([seat, whole]))
