"""Every rule in words: its title, its choices and what they mean, for forms and summaries."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from lanhearts.i18n import N_, _, ngettext
from lanhearts.rules import VARIANTS, Malformed, Rules
from lanhearts.rules.house import CHOICES, SWITCHES
from lanhearts.rules.variants import SEATINGS
from lanhearts.ui.words.how_to_play import direction as direction
from lanhearts.ui.words.how_to_play import rules_page as rules_page

Value = str | int | bool | None
Kind = Literal["choice", "switch", "number"]

# Each rule's title, and the line that explains it. Forms list the rules in this order.
_RULES = {
    "variant": (N_("Variant"), N_("Which cards count, and how much.")),
    "players": (N_("Players"), N_("Bots take the chairs that stay empty.")),
    "length": (N_("Length"), N_("When the match ends. The lowest score then wins.")),
    "passing": (N_("Passing"), N_("Who gets the cards that you give away before a deal.")),
    "queen_breaks_hearts": (
        N_("Q♠ breaks hearts"),
        N_("Hearts may be led once Q♠ has been played."),
    ),
    "first_trick_points": (
        N_("Points on the first trick"),
        N_("With no club, you may throw a penalty card at once."),
    ),
    "target": (N_("Play to"), N_("The match ends when someone reaches this score.")),
    "deals": (N_("Number of deals"), N_("The match ends after so many, whatever the scores.")),
    "moon": (N_("Shooting the moon"), N_("What happens when one player takes every penalty card.")),
    "ties": (N_("Ties"), N_("What happens when the lowest score is tied at the end.")),
    "sun": (N_("Shooting the sun"), N_("Winning every trick doubles the moon.")),
    "exact_reset": (
        N_("Exact target halves the score"),
        N_("Land exactly on the target, and half of it is forgiven."),
    ),
    "no_tricks_bonus": (
        N_("Bonus for no tricks"),
        N_("Taking no trick scores −5, unless the moon is shot."),
    ),
}
_KINDS: dict[str, Kind] = {"target": "number", "deals": "number"}
_KINDS |= dict.fromkeys(SWITCHES, "switch")
_BASIC = ("variant", "players", "length", "passing", "queen_breaks_hearts", "first_trick_points")
# Each choice's label, and the line that explains it.
_OPTIONS: Mapping[tuple[str, Value], tuple[str, str]] = {
    ("variant", "classic"): (
        N_("Classic"),
        N_("Each heart counts 1 and Q♠ 13. The lowest score wins."),
    ),
    ("variant", "omnibus"): (N_("Omnibus"), N_("As Classic, but J♦ takes 10 off your score.")),
    ("variant", "spot"): (N_("Spot"), N_("Each heart counts its rank, and Q♠ 25.")),
    ("variant", "black-maria"): (
        N_("Black Maria"),
        N_("As Classic, but K♠ counts 10 and A♠ 7 as well."),
    ),
    ("variant", "teams"): (
        N_("Teams"),
        N_("Two against two: partners sit opposite and share a score."),
    ),
    ("passing", "rotation-hold"): (
        N_("Rotation + hold"),
        N_("Each direction in turn, then a deal without a pass."),
    ),
    ("passing", "none"): (N_("No passing"), N_("You play the cards that you are dealt.")),
    ("passing", "left"): (N_("Always left"), N_("Every pass goes to the player on your left.")),
    ("passing", "rotation"): (N_("Rotation"), N_("Each direction in turn, in every deal.")),
    ("moon", "add"): (
        N_("The others gain"),
        N_("Take every penalty card, and the others get the points."),
    ),
    ("moon", "subtract"): (
        N_("The shooter loses"),
        N_("Take every penalty card, and the points come off your score."),
    ),
    ("moon", "safe"): (
        N_("Safe moon"),
        N_("The others gain, unless that loses you the match: then your score drops."),
    ),
    ("ties", "share"): (N_("Share the win"), N_("Everyone with the lowest score wins.")),
    ("ties", "play-on"): (N_("Play on"), N_("Deals go on until one score is the lowest.")),
    ("target", None): (N_("As the variant has it"), ""),
    ("deals", None): (N_("No limit"), ""),
}
_USUAL: Mapping[str, Any] = asdict(Rules())


@dataclass(frozen=True)
class Option:
    value: Value
    label: str
    about: str = ""


@dataclass(frozen=True)
class RuleRow:
    """One rule as a form shows it, in the current language."""

    key: str
    kind: Kind
    title: str
    about: str  # of the present choice if that has a line, else of the rule
    options: tuple[Option, ...]  # a number has one: what leaving it empty means
    value: Value
    label: str  # the value in words
    basic: bool  # a form keeps it in sight, and may fold the others away


def rule_rows(chosen: Mapping[str, Any]) -> list[RuleRow]:
    """Every rule, set as in `chosen`. The row "length" is a short way to set target and deals."""
    values, rows = {**_USUAL, **_unusual(chosen), "length": _length(chosen)}, []
    for key, (title, about) in _RULES.items():
        options, value = _options(key, chosen), values[key]
        now = next((each for each in options if each.value == value), None)
        label = now.label if now else _("Other") if key == "length" else str(value)
        kind = _KINDS.get(key, "choice")
        line = now.about if now and now.about else _(about)
        rows.append(RuleRow(key, kind, _(title), line, options, value, label, key in _BASIC))
    return rows


def with_rule(chosen: Mapping[str, Any], key: str, value: Value) -> dict[str, Any]:
    """What differs from the usual once a row is set. `rules_problem` says if it can be played."""
    length, after = _length(chosen), {**_unusual(chosen), key: value}
    if key == "length":
        length = after.pop(key)
    if length and key not in ("target", "deals"):  # a short match stays short in another variant
        after |= _lengths(after)[length]
    return _unusual(after)


def rules_problem(chosen: Mapping[str, Any]) -> str:
    """Why these rules cannot be played; empty if they can."""
    values = {**_USUAL, **chosen}
    if VARIANTS[values["variant"]].partners and values["players"] != 4:
        return _("Teams needs four players, because partners sit opposite.")
    if any(values[key] is not None and values[key] < 1 for key in ("target", "deals")):
        return _("A match needs a target and a number of deals of at least 1.")
    try:
        Rules.from_dict(chosen)
    except Malformed as error:
        return _("These rules cannot be played: {reason}.").format(reason=error)
    return ""


def _unusual(chosen: Mapping[str, Any]) -> dict[str, Any]:
    usual = {**_USUAL, "target": _full_target(chosen)}
    return {key: value for key, value in chosen.items() if value not in (None, usual.get(key))}


def _lengths(chosen: Mapping[str, Any]) -> dict[str, dict[str, int | None]]:
    return {
        "full": {"target": None, "deals": None},
        "short": {"target": _full_target(chosen) // 2, "deals": None},
        "quick": {"target": None, "deals": chosen.get("players", _USUAL["players"])},
    }


def _full_target(chosen: Mapping[str, Any]) -> int:
    return VARIANTS[chosen.get("variant", _USUAL["variant"])].target


def _length(chosen: Mapping[str, Any]) -> str | None:
    ends = {key: _unusual(chosen).get(key) for key in ("target", "deals")}
    return next((name for name, sets in _lengths(chosen).items() if sets == ends), None)


def _options(key: str, chosen: Mapping[str, Any]) -> tuple[Option, ...]:
    if key == "length":
        target, deals = _full_target(chosen), chosen.get("players", _USUAL["players"])
        few = ngettext("Quick: {count} deal", "Quick: {count} deals", deals)
        return (
            Option("full", _("Full: to {target}").format(target=target)),
            Option("short", _("Short: to {target}").format(target=target // 2)),
            Option("quick", few.format(count=deals)),
        )
    listing: dict[str, Iterable[Value]] = {**CHOICES, "players": SEATINGS}
    options = []
    for value in (False, True) if key in SWITCHES else listing.get(key, [None]):
        about = _OPTIONS.get((key, value), ("", ""))[1]
        options.append(Option(value, rule_value(key, value), about and _(about)))
    return tuple(options)


def variant_name(variant: str) -> str:
    return rule_value("variant", variant)


def rule_label(key: str) -> str:
    return _(_RULES[key][0])


def rule_value(key: str, value: Value) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if (key, value) in _OPTIONS:
        return _(_OPTIONS[key, value][0])
    return str(value).replace("-", " ").title() if key == "variant" else str(value)


def rules_summary(rules: Rules) -> str:
    """The variant, the length of the match, and each house rule that is not the usual one."""
    parts = [variant_name(rules.variant)]
    if rules.players != 4:
        players = ngettext("{count} player", "{count} players", rules.players)
        parts.append(players.format(count=rules.players))
    if rules.deals:
        deals = ngettext("{count} deal", "{count} deals", rules.deals)
        parts.append(deals.format(count=rules.deals))
    else:
        parts.append(_("to {target}").format(target=rules.goal))
    for key, value in rules.chosen().items():
        if key in ("variant", "players", "target", "deals"):
            continue
        if value is True:
            parts.append(rule_label(key))
        elif key == "passing" or value == "safe":
            parts.append(rule_value(key, value))
        else:
            parts.append(f"{rule_label(key)}: {rule_value(key, value)}")
    return " · ".join(parts)
