from copy import copy
from itertools import combinations

import pytest

from lanhearts import coach, i18n
from lanhearts.coach.syllabus import LESSONS
from lanhearts.rules import Card, cards
from lanhearts.ui import words
from lanhearts.ui.words import lessons
from lanhearts.views.intents import AskHint, PlayCard, Say
from tests.coach.games import ANI, move, run

WORDS_A_SECOND, CHOOSING_S = 2.5, 3


def lesson(name):
    game = coach.Lessons(ANI)
    while game.coaching.lesson != name:
        game.act("skip")
    run(game)
    return game


def played(name, *moves):
    game = lesson(name)
    for chosen in moves:
        move(game, cards(chosen))
    return game


def test_a_slow_reader_who_follows_the_coach_is_done_within_five_minutes():
    game, spent_s = coach.Lessons(ANI), 0
    while True:
        spent_s += run(game) + len(lessons.speech(game.coaching).split()) / WORDS_A_SECOND
        spent_s += CHOOSING_S
        if game.coaching.finished:
            break
        if game.view.must_move:
            game.send(AskHint())
            run(game)
            spent_s += move(game, game.view.hint)
        else:
            assert game.coaching.actions[0] == "next"
            game.act("next")
    assert game.coaching.place == (6, 6)
    assert spent_s < 300


def endings(game):
    if not game.view.must_move:
        yield game.coaching
        return
    assert lessons.speech(game.coaching)
    assert words.status(game.view)
    deal = game.view.deal
    for chosen in combinations(deal.legal, 3 if deal.passing else 1):
        branch = copy(game)
        move(branch, chosen)
        yield from endings(branch)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("name", [each.name for each in LESSONS])
def test_whatever_is_played_the_coach_has_an_answer_and_a_way_on(name, language):
    with i18n.speaking(language):
        found = list(endings(lesson(name)))
        assert all(lessons.speech(end) and lessons.title(end) for end in found)
    assert [end.speech for end in found].count(f"{name}-done") == 1
    assert all(end.actions[0] == "retry" for end in found if end.speech.endswith("-missed"))


@pytest.mark.parametrize(
    ("name", "moves", "winners", "points"),
    [
        ("trick", "2C QD 4D", [2, 0, 2], (0, 0, 0, 0)),
        ("trick", "2C 4D", [2, 3], (0, 0, 0, 0)),
        ("suit", "8C AS", [2, 2], (0, 0, 0, 0)),
        ("points", "3C 5D QH", [2, 2, 1], (0, 1, 1, 0)),
        ("points", "3C KD", [2, 0], (1, 0, 0, 0)),
        ("queen", "5C 4S QS", [2, 3, 1], (0, 13, 0, 0)),
        ("queen", "5C QS", [2, 0], (13, 0, 0, 0)),
        ("moon", "AC AS 3H", [0, 0, 3], (14, 0, 0, 4)),
    ],
)
def test_the_cards_fall_as_the_coach_says(name, moves, winners, points):
    deal = played(name, *moves.split()).view.deal
    assert ([trick.winner for trick in deal.tricks], deal.points) == (winners, points)


def test_the_moon_is_scored_by_the_real_rules():
    game = played("moon", "AC", "AS", "AH", "3H")
    assert [seat.score for seat in game.view.seats] == [0, 26, 26, 26]
    assert game.coaching.finished


def test_the_pass_brings_three_cards():
    deal = played("pass", "AD KH AH").view.deal
    assert (deal.received, deal.legal) == (cards("9C 7D 6S"), ())


def test_a_card_that_the_rules_forbid_is_refused_and_changes_nothing():
    game = lesson("suit")
    before = game.view
    assert game.send(PlayCard(Card.SA)).code == "must-follow-suit"
    assert game.send(Say("hello")).code == "not-now"
    assert game.view is before


def test_trying_again_after_a_miss_goes_back_to_that_card():
    game, before = played("queen", "5C", "QS"), played("queen", "5C")
    game.act("retry")
    assert game.view.deal.position == before.view.deal.position
    assert game.coaching == before.coaching and game.view.must_move


def test_trying_a_finished_lesson_again_deals_the_same_cards_afresh():
    game, first = played("queen", "5C", "4S", "QS"), lesson("queen").view.deal
    attempt = game.view.deal.attempt
    game.act("retry")
    run(game)
    assert game.view.deal.position.plays == first.position.plays
    assert game.view.deal.attempt != attempt
