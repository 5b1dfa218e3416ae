"""What every UI draws (views) and sends (intents). Built only from what may be seen."""

from lanhearts.views import intents
from lanhearts.views.actions import Actions, Leaving
from lanhearts.views.deal import DealView
from lanhearts.views.evening import BrowserMove, Identity, KnownGuest, TallyRow
from lanhearts.views.lobby import (
    AppView,
    Invitation,
    Listing,
    Nearby,
    OtherVersion,
    Phones,
    Resumable,
)
from lanhearts.views.notices import Notice
from lanhearts.views.table import (
    ChatLine,
    DealResult,
    Hold,
    NextMatch,
    OtherTable,
    Player,
    SeatView,
    TableView,
    VoidDeal,
)

__all__ = [
    "Actions",
    "AppView",
    "BrowserMove",
    "ChatLine",
    "DealResult",
    "DealView",
    "Hold",
    "Identity",
    "Invitation",
    "KnownGuest",
    "Leaving",
    "Listing",
    "Nearby",
    "NextMatch",
    "Notice",
    "OtherTable",
    "OtherVersion",
    "Phones",
    "Player",
    "Resumable",
    "SeatView",
    "TableView",
    "TallyRow",
    "VoidDeal",
    "intents",
]
