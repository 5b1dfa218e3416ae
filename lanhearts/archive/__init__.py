"""Finished matches: filing them, listing them, and the statistics drawn from them."""

from lanhearts.archive.awards import Award, awards
from lanhearts.archive.filing import file_match
from lanhearts.archive.past import Game, PastMatch
from lanhearts.archive.people import Person
from lanhearts.archive.reader import Archive
from lanhearts.archive.rebuilding import rebuild
from lanhearts.archive.reviews import Mistakes
from lanhearts.archive.standings import Standing, standings
from lanhearts.archive.statistics import Rival, Statistics

__all__ = [
    "Archive",
    "Award",
    "Game",
    "Mistakes",
    "PastMatch",
    "Person",
    "Rival",
    "Standing",
    "Statistics",
    "awards",
    "file_match",
    "rebuild",
    "standings",
]
