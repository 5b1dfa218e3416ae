"""The lessons' hands. The learner has the first; a bot plays the first of its cards that it may."""

from typing import NamedTuple


class Step(NamedTuple):
    """One move of the learner's. Its `name` is the code of what the coach says before it."""

    name: str
    right: str  # the cards to play; after any other, the coach says `name` + "-missed"


class Lesson(NamedTuple):
    name: str  # at its end, the coach says `name` + "-done"
    hands: tuple[str, str, str, str]
    steps: tuple[Step, ...]
    passing: bool = False


LESSONS = (
    Lesson(
        "trick",
        ("2C 4D QD", "9C 7D 8D", "KC 6D AD", "5C TD 3D"),
        (Step("trick-lead", "2C"), Step("trick-take", "QD"), Step("trick-again", "4D")),
    ),
    Lesson(
        "suit",
        ("8C 9S AS", "2C 4D 7S", "JC 5D 8S", "4C 3D 6S"),
        (Step("suit-follow", "8C"), Step("suit-void", "AS")),
    ),
    Lesson(
        "points",
        ("3C 5D KD QH", "2C 4D TS 7C", "AC 9D 8S 8C", "6C 7H 4S 9C"),
        (Step("points-hearts", "3C"), Step("points-duck", "5D"), Step("points-throw", "QH")),
    ),
    Lesson(
        "pass",
        ("3C 4D AD KH AH", "KC QD TH 2C 5S", "AC JH 9D 4C 3S", "9C 7D 6S 5C 2H"),
        (Step("pass-choose", "AD KH AH"),),
        passing=True,
    ),
    Lesson(
        "queen",
        ("5C 4S QS 8H", "2C 3S KD 7C", "KC 9S 6D 8C", "6C TS 9D 9C"),
        (Step("queen-hold", "5C"), Step("queen-duck", "4S"), Step("queen-throw", "QS")),
    ),
    Lesson(
        "moon",
        ("AC AS 3H AH", "2C QS 7H 8D", "5C 4H 9H 6D", "9C 6S JH TD"),
        (
            Step("moon-all", "AC"),
            Step("moon-queen", "AS"),
            Step("moon-hearts", "AH"),
            Step("moon-last", "3H"),
        ),
    ),
)
