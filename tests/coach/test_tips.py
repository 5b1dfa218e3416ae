from collections import Counter

import pytest
from msgspec import structs

from lanhearts import coach, i18n
from lanhearts.rules import Card, Rules, Suit, cards
from lanhearts.ui.words.coach import why
from lanhearts.views import DealView, TableView
from tests.bots.positions import TABLES, facing
from tests.coach import truth
from tests.coach.truth import higher, lower, suited


def view_of(position):
    deal = DealView.of(position.seen_by(position.seat))
    return TableView(
        id="", match="", name="", rules=position.rules, phase="play", seats=(), deal=deal,
        you=position.seat, must_move=True,
    )  # fmt: skip


def winners_after(at, card):
    return truth.Moment(at.finished, at.seat, at.index, (card,)).winners()


CHECKS = {
    "tip-pass": lambda m: m.index is None,
    "tip-open": lambda m: m.index == 0,
    "tip-unbroken": lambda m: (
        not m.table
        and not suited(m.legal, Suit.HEARTS)
        and not suited([card for _, card in m.deal.plays], Suit.HEARTS)
    ),
    "tip-lead": lambda m: not m.table,
    "tip-void-first": lambda m: m.void and not any(map(m.rules.is_penalty, m.legal)),
    "tip-void": lambda m: m.void and m.legal == m.hand,
    "tip-must-win": lambda m: all(winners_after(m, card) == {m.seat} for card in m.legal),
    "tip-cannot-win": lambda m: m.follows and not higher(m.hand, m.top),
    "tip-points-above": lambda m: m.follows and m.dirty and not lower(m.hand, m.top),
    "tip-points": lambda m: m.dirty and lower(m.legal, m.top),
    "tip-queen-out": lambda m: Card.SQ in m.theirs and higher(m.legal, Card.SQ) and not m.last,
    "tip-own-queen": lambda m: Card.SQ in m.legal,
    "tip-follow": lambda m: m.follows,
}


def test_every_tip_is_true_where_it_is_given():
    given = Counter()
    for seed, rules in enumerate([*TABLES[::2], *[Rules(players=6)] * 4]):
        for at in truth.played(rules, seed, "easy"):
            if tip := coach.tip(view_of(at.position)):
                assert CHECKS[tip.code](at), tip
                assert tip.others in ((), (at.top,))
                assert tip.suit in (None, at.led)
                given[tip.code] += 1
                for language in i18n.LANGUAGES:
                    with i18n.speaking(language):
                        assert len(why(tip)) <= 160
    assert given.keys() == CHECKS.keys()


@pytest.mark.parametrize(
    ("spades", "ending"),
    [
        ("5S 9S KS", "it is yours whichever you play."),
        ("3S 9S KS", "4♠ is winning it: under that, they are not yours."),
    ],
)
def test_the_card_to_get_under_is_the_highest_of_the_suit_led(spades, ending):
    position = facing(f"3C 4C 5C 2D 3D 7D 8D 2H 3H 7H {spades}", "2C 3C AC 6C | 4S AH 6H")
    assert why(coach.tip(view_of(position))).endswith(ending)


def test_a_tip_gives_way_to_a_hint():
    view = view_of(truth.played(Rules(passing="left"), 0, "easy")[0].position)
    assert coach.tip(view).code == "tip-pass"
    assert coach.tip(structs.replace(view, hint=cards("2C 3C 4C"))) is None
    assert coach.tip(structs.replace(view, must_move=False)) is None
    assert coach.tip(structs.replace(view, hints=False)) is None
