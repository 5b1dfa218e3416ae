"""Teaches Hearts: hints that say why, tips, reviews, lessons and practice."""

from lanhearts.coach.hints import GENERAL, Advice, advise, explain
from lanhearts.coach.lessons import Lessons
from lanhearts.coach.levels import suggest_level
from lanhearts.coach.local_game import LocalGame, Task
from lanhearts.coach.practice import Practice
from lanhearts.coach.reviews import match_mistakes, review
from lanhearts.coach.tips import TIMES_TIPPED, tip

__all__ = [
    "GENERAL",
    "TIMES_TIPPED",
    "Advice",
    "Lessons",
    "LocalGame",
    "Practice",
    "Task",
    "advise",
    "explain",
    "match_mistakes",
    "review",
    "suggest_level",
    "tip",
]
