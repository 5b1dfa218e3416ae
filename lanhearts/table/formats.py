"""What each format of a table allows. A released format is folded the same way for ever.

Format 2 adds the events below, counts a deal only once it is audited, hands over child seeds, gives
people their own seat and cards back at once, and tells equal names apart.
"""

from dataclasses import asdict
from typing import Any

from lanhearts.rules import Malformed, Rules
from lanhearts.table import events as ev
from lanhearts.table.errors import Unknown

NEWEST = 2

_EVENTS_SINCE: dict[type, int] = dict.fromkeys(
    [
        *(ev.SetRules, ev.Ready, ev.Profile, ev.NewBrowser, ev.Proceed, ev.Adjourn),
        *(ev.Depart2, ev.SeedLost, ev.Commit2, ev.Claim, ev.AskCards, ev.ShowCards),
    ],
    2,
)
_LEVELS_SINCE = {"casual": 2}

# What a rule is when a log does not name it. A rule that is not listed here is off.
_UNNAMED: dict[str, Any] = {
    "variant": "classic",
    "players": 4,
    "passing": "rotation-hold",
    "moon": "add",
    "ties": "share",
}


def format_for(event: ev.Event) -> int:
    """The first format that has this event."""
    if isinstance(event, ev.SetBot):
        return _LEVELS_SINCE.get(event.level, 1)
    return _EVENTS_SINCE.get(type(event), 1)


def rule_changes(rules: Rules) -> ev.RuleChanges:
    named = asdict(rules).items()
    return tuple((key, value) for key, value in named if value and value != _UNNAMED.get(key))


def rules_from(changes: ev.RuleChanges) -> Rules:
    """Raises `Unknown`."""
    try:
        return Rules.from_dict(_UNNAMED | dict(changes))
    except Malformed as error:
        raise Unknown(str(error)) from None
