import random

from lanhearts.text import NAME_LIMIT
from lanhearts.ui.phone.short_names import LIMIT, short_names


def test_a_long_name_keeps_the_word_that_tells_it_from_another():
    names = ["Ani", "Maximiliana Wolfeschlegel Senior", "Maximiliana Wolfeschlegel Junior"]
    assert short_names(names) == ["Ani", "Maximiliana W…Senior", "Maximiliana W…Junior"]
    assert short_names(names[:2]) == ["Ani", "Maximiliana Wolfesc…"]


def test_names_that_differ_in_one_letter_anywhere_stay_apart_and_fit():
    chance = random.Random(1)
    for _ in range(500):
        stem = "".join(chance.choices("abcde ", k=chance.randint(1, NAME_LIMIT)))
        places = chance.choices(range(len(stem)), k=5)
        names = [stem, *(f"{stem[:at]}{mark}{stem[at + 1 :]}" for mark, at in enumerate(places))]
        short = short_names(names)
        assert len(set(short)) == len(names) and max(map(len, short)) <= LIMIT, names
