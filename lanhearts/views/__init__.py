"""What every UI draws (views) and sends (intents). Built only from what may be seen."""

from lanhearts.views import intents
from lanhearts.views.deal import DealView
from lanhearts.views.lobby import AppView, Invitation, Listing, Nearby, Phones, Resumable
from lanhearts.views.notices import Notice
from lanhearts.views.table import ChatLine, DealResult, Hold, Player, SeatView, TableView

__all__ = [
    "AppView",
    "ChatLine",
    "DealResult",
    "DealView",
    "Hold",
    "Invitation",
    "Listing",
    "Nearby",
    "Notice",
    "Phones",
    "Player",
    "Resumable",
    "SeatView",
    "TableView",
    "intents",
]
