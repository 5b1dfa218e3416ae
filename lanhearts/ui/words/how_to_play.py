"""How to play at one table, worked out from `Rules` alone."""

from lanhearts.i18n import N_, _, ngettext
from lanhearts.rules import Card, Rules, Suit
from lanhearts.rules.house import NO_TRICKS_POINTS
from lanhearts.ui.words.names import listed

_DIRECTIONS = {1: N_("left"), -1: N_("right"), 2: N_("two seats left"), -2: N_("two seats right")}


def direction(rules: Rules, offset: int) -> str:
    """Which way a pass goes."""
    if offset == 0:
        return _("no pass")
    return _("across") if offset * 2 == rules.players else _(_DIRECTIONS[offset])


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
