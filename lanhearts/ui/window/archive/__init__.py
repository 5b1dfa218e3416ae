"""The screens that look back: statistics, standings, history, replay and review."""

from lanhearts.ui.window.archive.history import HistoryScreen
from lanhearts.ui.window.archive.replay import ReplayScreen
from lanhearts.ui.window.archive.review import ReviewScreen
from lanhearts.ui.window.archive.standings import StandingsScreen
from lanhearts.ui.window.archive.stats import StatsScreen

__all__ = ["HistoryScreen", "ReplayScreen", "ReviewScreen", "StandingsScreen", "StatsScreen"]
