"""The sentences that the window, the terminal and the phones share, in the current language."""

from lanhearts.ui.words.holds import going_on, hold, leaving, other_table
from lanhearts.ui.words.house import (
    rule_label,
    rule_value,
    rules_page,
    rules_summary,
    variant_name,
)
from lanhearts.ui.words.names import (
    card_name,
    emote_name,
    level_name,
    listed,
    player_name,
    seat_name,
    suit_name,
    tally,
)
from lanhearts.ui.words.notices import news, notice, refusal
from lanhearts.ui.words.phones import firewall_warning, phone_fixes
from lanhearts.ui.words.table import chat_line, moon, status, verdict, void, winners

__all__ = [
    "card_name",
    "chat_line",
    "emote_name",
    "firewall_warning",
    "going_on",
    "hold",
    "leaving",
    "level_name",
    "listed",
    "moon",
    "news",
    "notice",
    "other_table",
    "phone_fixes",
    "player_name",
    "refusal",
    "rule_label",
    "rule_value",
    "rules_page",
    "rules_summary",
    "seat_name",
    "status",
    "suit_name",
    "tally",
    "variant_name",
    "verdict",
    "void",
    "winners",
]
