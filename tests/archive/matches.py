"""Finished matches made with the rules engine alone, for the tests of what reads them."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from lanhearts.archive import file_match
from lanhearts.rules import Position, Rules, cards, outcome
from lanhearts.store import Store
from lanhearts.views import DealResult, Player, SeatView, TableView

ANI = Player(name="Ani", person="ani")
ARAM = Player(name="Aram", person="aram")
NARE = Player(name="Նարե", person="nare")
EASY = Player(name="Bot 3", level="easy")
EXPERT = Player(name="Bot 4", level="expert")
SHORT = Rules(deals=2)
MORNING = 1_700_000_000.0
RELEASE_1 = Path(__file__).parents[1] / "release" / "frozen" / "first" / "Ani"


def played_out(position, choose):
    deal = position.replay()
    while deal.phase == "play":
        deal = deal.play(deal.turn, choose(deal.legal()))
    return replace(position, plays=deal.plays)


def random_deal(rules, number, scores, rng):
    deck = rng.sample(rules.deck, len(rules.deck))
    hands = tuple(cards(deck[seat :: rules.players]) for seat in range(rules.players))
    passing = rules.pass_offset(number)
    passes = tuple(cards(rng.sample(hand, rules.pass_size)) if passing else None for hand in hands)
    return played_out(Position(rules, number, scores, hands, passes), rng.choice)


def result_of(position, players):
    deal = position.replay()
    scored = outcome(deal, position.deal, position.scores)
    result = DealResult(
        position=position,
        players=tuple(players),
        points=deal.points,
        scores=scored.scores,
        shooter=scored.shooter,
        sun=scored.sun,
    )
    return result, scored.winners


def view_of(results, winners, match="match"):
    last = results[-1]
    seats = tuple(
        SeatView(name=each.name, person=each.person, level=each.level, bot=not each.person, score=n)
        for each, n in zip(last.players, last.scores, strict=True)
    )
    return TableView(
        id=f"table of {match}",
        match=match,
        name="Kitchen",
        rules=last.position.rules,
        phase="over",
        seats=seats,
        results=tuple(results),
        winners=winners,
    )


def random_match(seed, rules=SHORT, players=None):
    bots = (Player(name=f"Bot {number}") for number in (5, 6))
    players = players or (ANI, ARAM, EASY, EXPERT, *bots)[: rules.players]
    rng, results, scores, winners = Random(seed), [], (0,) * rules.players, ()
    while not winners:
        result, winners = result_of(random_deal(rules, len(results) + 1, scores, rng), players)
        results.append(result)
        scores = result.scores
    return view_of(results, winners, f"match {seed} of {rules}")


def file_all(home, views, people=(ANI,), record=None):
    """File these matches, an hour apart."""
    with closing(Store.open(home)) as store:
        for hour, view in enumerate(views):
            named = [(each.person, each.name) for each in people]
            file_match(store, view, record or view.match.encode(), named, MORNING + hour * 3600)


def real_record():
    """The record of a match that the first release played: Ani and three bots, two deals."""
    [path] = (RELEASE_1 / "records").iterdir()
    return path
