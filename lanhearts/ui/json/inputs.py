"""What `--ui json` reads."""

from collections.abc import Callable
from typing import get_args

from lanhearts.rules import Card, Malformed, cards
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.views import intents
from lanhearts.views.table import Level

_ORDERS: dict[str, intents.Intent] = {
    "start": intents.Start(),
    "continue": intents.ContinueWithBots(),
    "sit": intents.Sit(),
    "sit_out": intents.SitOut(),
    "claim": intents.Claim(),
    "hint": intents.AskHint(),
}
_SWITCHES: dict[str, Callable[[bool], intents.Intent]] = {
    "break": intents.TeaBreak,
    "keep_waiting": intents.KeepWaiting,
    "autopilot": intents.Autopilot,
    "ready": intents.Ready,
}
_TAKES = {
    "pass": "a list of cards",
    "play": "a card",
    **dict.fromkeys(_ORDERS, "true"),
    **dict.fromkeys(_SWITCHES, "true or false"),
    "leave": 'true, "play-on" or "stop"',
    "rules": "an object of rules",
    **dict.fromkeys(("nudge", "send_away"), "a seat's number"),
    "swap": "a list of two seats' numbers",
    "bot": f"a list of a seat's number and a level ({', '.join(get_args(Level))})",
    "say": "a string",
    "rename": "a name",
    **dict.fromkeys(("confirm", "decline"), "the guest of a browser event"),
}


def intent(given: object) -> intents.Intent:
    """Raises ValueError for anything that is not a command."""
    if not isinstance(given, dict) or len(given) != 1 or not given.keys() <= _TAKES.keys():
        raise Malformed(f"a line is an object with one of these keys: {', '.join(_TAKES)}")
    ((key, value),) = given.items()
    match key, value:
        case "play", _:
            return intents.PlayCard(Card.parse(value))
        case "pass", list():
            return intents.PassCards(cards(value))
        case _, True if key in _ORDERS:
            return _ORDERS[key]
        case _, bool() if key in _SWITCHES:
            return _SWITCHES[key](value)
        case "leave", True | "play-on" | "stop":
            return intents.Leave(play_on=value == "play-on", stop=value == "stop")
        case "rules", dict():
            return intents.SetRules(value)
        case "nudge" | "send_away", seat if _is_seat(seat):
            return intents.Nudge(seat) if key == "nudge" else intents.SendAway(seat)
        case "swap", [first, second] if _is_seat(first) and _is_seat(second):
            return intents.SwapSeats(first, second)
        case "bot", [seat, level] if _is_seat(seat) and level in get_args(Level):
            return intents.SetBot(seat, level)
        case "say", str():
            return intents.Say(value)
        case "rename", str() if name := plain(value, NAME_LIMIT):
            return intents.Rename(name)
        case "confirm" | "decline", str():
            return intents.ConfirmMove(value, yes=key == "confirm")
    raise Malformed(f"{key} takes {_TAKES[key]}")


def _is_seat(value: object) -> bool:
    return type(value) is int and 0 <= value < 6
