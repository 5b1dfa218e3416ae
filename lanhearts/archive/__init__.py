"""Finished matches: filing them, listing them, and the statistics drawn from them."""

from lanhearts.archive.awards import Award, awards
from lanhearts.archive.filing import file_match
from lanhearts.archive.past import Game, PastMatch
from lanhearts.archive.reader import Archive, Person
from lanhearts.archive.statistics import Rival, Statistics

__all__ = [
    "Archive",
    "Award",
    "Game",
    "PastMatch",
    "Person",
    "Rival",
    "Statistics",
    "awards",
    "file_match",
]
