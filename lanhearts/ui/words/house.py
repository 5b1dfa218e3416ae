"""One table's rules in words, worked out from `Rules` alone."""

from dataclasses import fields

from lanhearts.i18n import N_, _, ngettext
from lanhearts.rules import Card, Rules, Suit
from lanhearts.ui.words.names import listed

_VARIANTS = {
    "classic": N_("Classic"),
    "omnibus": N_("Omnibus"),
    "spot": N_("Spot"),
    "black-maria": N_("Black Maria"),
    "teams": N_("Teams"),
}
_LABELS = {
    "variant": N_("Variant"),
    "players": N_("Players"),
    "queen_breaks_hearts": N_("Q♠ breaks hearts"),
    "first_trick_points": N_("Points on the first trick"),
    "passing": N_("Passing"),
    "target": N_("Play to"),
    "deals": N_("Number of deals"),
    "moon": N_("Shooting the moon"),
    "sun": N_("Shooting the sun"),
    "exact_reset": N_("Exact target halves the score"),
    "ties": N_("Ties"),
}
_VALUES = {
    ("passing", "rotation-hold"): N_("Rotation + hold"),
    ("passing", "none"): N_("No passing"),
    ("passing", "left"): N_("Always left"),
    ("passing", "rotation"): N_("Rotation"),
    ("moon", "add"): N_("The others gain"),
    ("moon", "subtract"): N_("The shooter loses"),
    ("ties", "share"): N_("Share the win"),
    ("ties", "play-on"): N_("Play on"),
    ("target", None): N_("As the variant has it"),
    ("deals", None): N_("No limit"),
}
_DIRECTIONS = {1: N_("left"), -1: N_("right"), 2: N_("two seats left"), -2: N_("two seats right")}


def variant_name(variant: str) -> str:
    return _(_VARIANTS.get(variant) or variant.replace("-", " ").title())


def rule_label(key: str) -> str:
    return _(_LABELS[key])


def rule_value(key: str, value: str | int | None) -> str:
    if key == "variant":
        return variant_name(str(value))
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return str(value) if isinstance(value, int) else _(_VALUES[key, value])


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
    for rule in fields(Rules):
        key, value = rule.name, getattr(rules, rule.name)
        if value == rule.default or key in ("variant", "players", "target", "deals"):
            continue
        if value is True:
            parts.append(rule_label(key))
        elif key == "passing":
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
    said = [_("You score the cards in the tricks that you win.")]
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
