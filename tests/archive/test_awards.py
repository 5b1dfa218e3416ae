"""Each award says something that happened."""

from typing import get_args

import pytest
from msgspec.structs import replace

from lanhearts import i18n
from lanhearts.archive import Award, awards
from lanhearts.archive.awards import AwardKind
from lanhearts.rules import Card, Rules
from lanhearts.ui import archive_words
from tests.archive.matches import ANI, EASY, random_match
from tests.archive.test_statistics import moon_by


def is_true(award, view):
    seat, deals = award.seat, [(r, r.position.replay()) for r in view.results]

    def leads(did):
        counts = [sum(did(r, d, s) for r, d in deals) for s in range(view.rules.players)]
        return award.count == counts.pop(seat) > max(1, *counts)

    def stopped(deal):
        costly = [t for t in deal.tricks if any(view.rules.is_penalty(c) for _, c in t.plays)]
        run = next((n for n, t in enumerate(costly) if t.winner != costly[0].winner), 0)
        pile = sum(max(0, view.rules.value(c)) for t in costly[:run] for _, c in t.plays)
        rivals = costly[0].winner not in view.rules.side(seat)
        return pile >= 20 and costly[run].winner == seat and rivals

    final = sorted(set(view.results[-1].scores))
    return {
        "moon": lambda: award.count == sum(r.shooter == seat for r, _ in deals),
        "moon-stopped": lambda: award.count == sum(stopped(deal) for _, deal in deals),
        "comeback": lambda: award.count in [r.scores[seat] - min(r.scores) for r, _ in deals],
        "close": lambda: seat in view.winners and award.count == final[1] - final[0],
        "queens": lambda: leads(lambda r, d, s: Card.SQ in d.taken(s) and r.shooter is None),
        "bonus": lambda: leads(lambda r, d, s: Card.DJ in d.taken(s)),
        "clean": lambda: leads(
            lambda r, d, s: r.shooter is None and not any(map(d.rules.is_penalty, d.taken(s)))
        ),
    }[award.kind]()


def test_every_award_is_true_and_every_kind_turns_up():
    seen = set()
    for seed in range(45):
        view = random_match(seed, Rules(("classic", "omnibus", "teams")[seed % 3], deals=9))
        given = awards(view)
        assert len(given) <= 3 and all(is_true(award, view) for award in given)
        seen |= {award.kind for award in given}
    assert seen == set(get_args(AwardKind)) - {"sun"}


def test_a_sun_is_not_also_a_moon_or_a_queen():
    assert awards(moon_by(0, sun=True)) == (Award(kind="sun", seat=0, player=ANI, count=1),)


def test_an_unfinished_match_and_a_cheats_deal_earn_nothing():
    view = moon_by(0)
    spoilt = replace(view, results=(replace(view.results[0], cheat="false-pass"),))
    assert awards(replace(view, winners=())) == awards(spoilt) == ()


def test_a_latecomer_is_not_credited_with_the_bots_moon():
    view = moon_by(0)
    first = replace(view.results[0], players=(EASY, *view.results[0].players[1:]))
    given = awards(replace(view, winners=(1,), results=(first, moon_by(1).results[0])))
    assert [award.player for award in given if award.seat == 0] == [EASY]


@pytest.mark.parametrize("language", ["en", "hy"])
def test_every_award_is_worded_with_its_name_and_count(language):
    i18n.set_language(language)
    for kind in get_args(AwardKind):
        award = Award(kind=kind, seat=0, player=ANI, count=27)
        assert "Ani" in archive_words.award_reason(award)
        assert "27" in archive_words.award_reason(award) and archive_words.award_title(award)
