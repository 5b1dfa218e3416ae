from itertools import permutations
from typing import get_args
from xml.etree import ElementTree

import pytest

from lanhearts import i18n
from lanhearts.paths import ASSETS
from lanhearts.ui import cast, words
from lanhearts.views import Player

BOTS = [Player(name=f"Bot {number}") for number in range(1, 7)]


def test_a_person_has_their_chosen_portrait_or_else_one_that_outlasts_a_new_name():
    assert cast.portrait(Player(name="Ani", person="p", portrait="bun")) == "bun"
    given = cast.portrait(Player(name="Ani", person="p"))
    assert given in cast.PORTRAITS
    for unknown in ("", "fox", "../cards/back"):
        assert cast.portrait(Player(name="Bot 2", person="p", portrait=unknown)) == given


def test_nobody_is_given_a_portrait_that_another_at_the_table_has():
    people = [Player(name="A", person=f"p{number}") for number in range(200)]
    alike = [each for each in people if cast.portrait(each) == cast.portrait(people[0])][:3]
    chooser = Player(name="B", person="z", portrait=cast.portrait(people[0]))
    seatings = [
        dict(zip(seats, cast.portraits(seats), strict=True))
        for seats in permutations([*alike, chooser, None])
    ]
    assert all(seating == seatings[0] for seating in seatings)
    assert len(set(seatings[0].values())) == 5 and seatings[0][chooser] == chooser.portrait


@pytest.mark.parametrize(("language", "word"), [("en", "Bot"), ("hy", "Բոտ")])
def test_each_bot_is_its_own_animal_and_is_called_a_bot(language, word):
    with i18n.speaking(language):
        names = {words.player_name(bot) for bot in BOTS}
    assert len(names) == 6 and all(word in name.split() for name in names)
    assert cast.portraits(BOTS) == list(cast.CHARACTERS)


@pytest.mark.parametrize("picture", [*cast.PORTRAITS, *cast.CHARACTERS])
def test_a_picture_looks_different_in_each_mood(picture):
    drawings = {cast.drawing(picture, mood) for mood in get_args(cast.Mood)}
    assert len(drawings) == len(get_args(cast.Mood))
    assert all(ElementTree.fromstring(drawing).tag.endswith("svg") for drawing in drawings)


def test_every_back_has_a_file_and_an_unknown_one_is_the_classic():
    assert all((ASSETS / "cards" / f"{cast.back(each)}.svg").exists() for each in cast.BACKS)
    assert cast.back("tartan") == cast.back("") == "back"
