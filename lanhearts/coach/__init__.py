"""Teaches Hearts: hints that say why, tips, reviews, lessons and practice."""

from lanhearts.coach.hints import GENERAL, Advice, advise, explain

__all__ = ["GENERAL", "Advice", "advise", "explain"]
