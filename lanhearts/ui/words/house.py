"""One table's rules in words, worked out from `Rules` alone."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from lanhearts.i18n import N_, _, ngettext
from lanhearts.rules import VARIANTS, Card, Malformed, Rules, Suit
from lanhearts.rules.house import CHOICES, NO_TRICKS_POINTS, SWITCHES
from lanhearts.rules.variants import SEATINGS
from lanhearts.ui.words.names import listed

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
_DIRECTIONS = {1: N_("left"), -1: N_("right"), 2: N_("two seats left"), -2: N_("two seats right")}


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


def direction(rules: Rules, offset: int) -> str:
    """Which way a pass goes."""
    if offset == 0:
        return _("no pass")
    return _("across") if offset * 2 == rules.players else _(_DIRECTIONS[offset])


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


def rules_page(rules: Rules) -> list[tuple[str, str]]:
    """Headings and paragraphs that teach the game as this table plays it."""
    sections = [
        (_("The aim"), _aim(rules)),
        (_("Passing"), _passing(rules)),
        (_("Playing a trick"), _tricks(rules)),
        (_("Points"), _points(rules)),
        (_("Shooting the moon"), _moon(rules)),
        (_("The end of the match"), _end(rules)),
    ]
    return [(heading, " ".join(sentences)) for heading, sentences in sections]


def _aim(rules: Rules) -> list[str]:
    said = [
        _("Take as few points as you can: the lowest score wins."),
        _("Points come from penalty cards, such as hearts and Q♠."),
        _("Each of the {players} players is dealt {cards} cards.").format(
            players=rules.players, cards=rules.hand_size
        ),
    ]
    if out := [card.label for card in Card if card not in rules.deck]:
        said.append(_("The deck is without {cards}.").format(cards=listed(out)))
    if rules.partners:
        said.append(_("The player opposite is your partner, and you share one score."))
    return said


def _passing(rules: Rules) -> list[str]:
    offsets = list(dict.fromkeys(map(rules.pass_offset, range(1, rules.players + 1))))
    if offsets == [0]:
        return [_("No cards are passed at this table.")]
    if len(offsets) == 1:
        sentence = _("Before each deal is played, everyone passes {count} cards {directions}.")
    else:
        sentence = _(
            "Before a deal is played, everyone passes {count} cards. "
            "The direction changes with each deal, then starts over: {directions}."
        )
    directions = ", ".join(direction(rules, offset) for offset in offsets)
    return [sentence.format(count=rules.pass_size, directions=directions)]


def _tricks(rules: Rules) -> list[str]:
    return [
        _("A trick is one card from each player, in turn. To lead is to play its first card."),
        _("There are no trumps."),
        _("Whoever holds {card} leads it, and play goes to the left.").format(
            card=rules.opener.label
        ),
        _("Follow the suit led if you can; otherwise play any card."),
        _("The highest card of that suit wins the trick (aces are high), and its player leads."),
        _("Penalty cards may be thrown even on the first trick.")
        if rules.first_trick_points
        else _("On the first trick you may play a penalty card only if you have nothing else."),
        _("You may lead a heart once a heart or Q♠ has been played.")
        if rules.queen_breaks_hearts
        else _("You may lead a heart once a heart has been played; Q♠ does not break hearts."),
        _("With only penalty cards left, you may lead any of them."),
    ]


def _points(rules: Rules) -> list[str]:
    values = dict(rules.values)
    hearts = [card for card in Card if card.suit is Suit.HEARTS]
    said = [
        _("You score the cards in the tricks that you win."),
        _("A card that adds to your score is a penalty card."),
    ]
    if all(values.get(card) == card.rank for card in hearts):
        said.append(_("A heart counts its rank: jack 11, queen 12, king 13, ace 14."))
    elif len(set(map(values.get, hearts))) == 1:
        said.append(_("Each heart counts {points}.").format(points=rules.value(hearts[0])))
    else:
        hearts = []
    for card, value in values.items():
        if card not in hearts:
            sentence = (
                _("{card} counts {points}.")
                if value > 0
                else _("{card} takes {points} off your score, and is not a penalty card.")
            )
            said.append(sentence.format(card=card.label, points=abs(value)))
    if rules.no_tricks_bonus:
        bonus = (
            _("If neither partner wins a trick, {points} comes off your score, except in a moon.")
            if rules.partners
            else _("If you win no trick at all, {points} comes off your score, except in a moon.")
        )
        said.append(bonus.format(points=-NO_TRICKS_POINTS))
    return said


def _moon(rules: Rules) -> list[str]:
    if rules.moon == "subtract":
        effect = _("Those cards then count nothing, and {points} comes off your score.")
    elif rules.partners:
        effect = _("Those cards then count nothing, and the other team gains {points}.")
    else:
        effect = _("Those cards then count nothing, and everyone else gains {points}.")
    said = [
        _("Take every penalty card by yourself, and you have shot the moon."),
        effect.format(points=rules.moon_points),
    ]
    if rules.moon == "safe":
        safe = _("If that would lose you the match, {points} comes off your score instead.")
        said.append(safe.format(points=rules.moon_points))
    if rules.sun:
        sun = _("Win every trick as well, and it is a sun, worth {points}.")
        said.append(sun.format(points=2 * rules.moon_points))
    return said


def _end(rules: Rules) -> list[str]:
    if rules.deals:
        ends = ngettext(
            "The match ends after {count} deal.", "The match ends after {count} deals.", rules.deals
        )
    else:
        ends = _("The match ends after the deal in which a score reaches {target}.")
    said = [ends.format(count=rules.deals, target=rules.goal)]
    if rules.exact_reset:
        reset = _("A score of exactly {target} drops to {half} first.")
        said.append(reset.format(target=rules.goal, half=rules.goal // 2))
    if rules.ties == "play-on":
        return [*said, _("If the lowest score is tied, deals go on until it is not.")]
    return [*said, _("If the lowest score is tied, the win is shared.")]
