"""`--ui json`: events out and moves in, one JSON object a line, for scripts and other bots."""

from lanhearts.ui.json.dialogue import JsonUi
from lanhearts.ui.json.events import seat_json

__all__ = ["JsonUi", "seat_json"]
