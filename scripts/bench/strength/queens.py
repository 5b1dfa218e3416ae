"""How often the bots get three kinds of position right, each about the queen of spades.

The positions are all that arise in the network's play against itself. Playouts say which cards are
wrong there, so the arithmetic that the bots use has no say in the marking.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count, islice

import numpy as np

from lanhearts import bots
from lanhearts.bots import arena, expert, policy, utility
from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import CARD_AT, SUIT, Array, hand_of, mask_of, place
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds
from lanhearts.rules import Card, Position, Rules
from scripts.bench.strength import earlier
from scripts.train.tables import random_hands

QUEEN = 1 << place(Card.SQ)
DEALS_AT_ONCE, WORLDS = 1000, 100
A_CHANCE = 0.1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--positions", type=int, default=200, help="of each kind")
    parser.add_argument("--checkout", type=earlier.checkout, help="also ask its normal")


def run(args: argparse.Namespace) -> None:
    rng = np.random.default_rng(args.seed)
    players = {level: partial(bots.choose, level=level) for level in ("casual", "normal")}
    players["expert with no time"] = partial(bots.choose, level="expert", think_s=0)
    kinds = {
        "drops the queen and loses the match": (Rules(), dropping, losing),
        "ducks the queen and loses the match": (Rules(), ducking, losing),
        "queens its partner's high spade": (Rules("teams"), under_a_partner, costly),
    }
    with ExitStack() as running:
        if args.checkout:
            players["earlier normal"] = running.enter_context(
                earlier.player(args.checkout, "normal")
            )
        for kind, (rules, suspects, wrong) in kinds.items():
            found = (each for each in positions(rules, suspects, rng) if wrong(*each, rng))
            marked = list(islice(found, args.positions))
            print(kind)
            for name, player in players.items():
                right = sum(not mask_of(player(view)) & bad for view, bad in marked)
                low, high = arena.share_interval(right, len(marked))
                print(f"  {name:20} {right} of {len(marked)} right ({low:.1%} to {high:.1%})")


def over(batch: Batch) -> Array:
    """The cards that would take the trick so far."""
    return SUIT << (batch.best & 48) & -(2 << batch.best)


def goes_out(batch: Batch) -> Array:
    """Whether the queen takes the seat that is winning the trick to the target."""
    standing = (batch.scores + batch.penalty)[batch.winner, np.arange(len(batch))]
    points = batch.trick_penalty + 13 * (batch.trick & QUEEN == 0)
    return standing + points >= batch.rules.goal


def dropping(batch: Batch) -> Array:
    return QUEEN & ~over(batch) * goes_out(batch)


def ducking(batch: Batch) -> Array:
    return ~over(batch) * (goes_out(batch) & (batch.trick & QUEEN != 0))


def under_a_partner(batch: Batch) -> Array:
    return QUEEN * ((batch.winner == (batch.turn + 2) % 4) & (batch.best > place(Card.SQ)))


def positions(
    rules: Rules, suspects: Callable[[Batch], Array], rng: np.random.Generator
) -> Iterator[tuple[Position, int]]:
    """Each view in which a seat may play a suspect card and need not, with those cards."""
    for number in count(1):
        hands = random_hands(rng, rules, DEALS_AT_ONCE)
        scores = rng.integers(25, 100, hands.shape) * (not rules.partners)
        batch, plays, found = Batch(rules, number, scores, hands), [], []
        while not batch.over:
            legal, places = batch.legal(), policy.moves(policy.shipped("policy"), batch)
            bad = legal & suspects(batch) * bool(batch.in_trick)
            found += [(d, len(plays), bad[d]) for d in np.flatnonzero((bad != 0) & (bad != legal))]
            if not batch.to_pass:
                plays.append((batch.turn.tolist(), places.tolist()))
            batch.move(places)
        for deal, index, cards in sorted(found):
            position = Position(
                rules,
                number,
                tuple(scores[:, deal].tolist()),
                tuple(map(hand_of, hands[:, deal])),
                tuple(hand_of(gift) or None for gift in batch.gave[:, deal]),
                tuple((seats[deal], CARD_AT[at[deal]]) for seats, at in plays[:index]),
            )
            yield position.seen_by(plays[index][0][deal]), int(cards)


def trial(view: Position, bad: int, rng: np.random.Generator) -> tuple[Batch, Array]:
    """Each distinct card played out, and which of those cards are suspects."""
    worlds = Worlds(Turn.of(view))
    moves = np.array([mask_of([card]) for card in hand_of(policy.choices(worlds.seen)[0][0])])
    return expert.finished(worlds, moves, WORLDS, rng, lambda: False), moves & bad != 0


def losing(view: Position, bad: int, rng: np.random.Generator) -> bool:
    """Whether the suspects lose the match in every world, and another card leaves a chance."""
    batch, suspect = trial(view, bad, rng)
    after = utility.scores_after(batch)
    lost = utility.ended(view.rules, view.deal, after) & (after[view.seat] > after.min(axis=0))
    shares = lost.reshape(-1, WORLDS).mean(axis=1)
    return bool(shares[suspect].min() == 1 and shares.min() <= 1 - A_CHANCE)


def costly(view: Position, bad: int, rng: np.random.Generator) -> bool:
    """Whether another card is clearly better than the suspect."""
    batch, suspect = trial(view, bad, rng)
    worth = utility.worth(batch)[view.seat].reshape(-1, WORLDS)
    saved = worth[worth.mean(axis=1).argmax()] - worth[suspect][0]
    mean, reach = arena.mean_interval(saved.tolist())
    return mean > max(reach, 1)
