"""What the coach says."""

from typing import get_args

from lanhearts.i18n import N_, _
from lanhearts.rules import Hand
from lanhearts.ui.words.names import level_name, listed, suit_name
from lanhearts.ui.words.reasons import SENTENCES
from lanhearts.views import TableView
from lanhearts.views.advice import TRIAL_DEALS, Reason, ReviewItem
from lanhearts.views.table import Level

_TIPS = {
    "tip-pass": N_(
        "Choose {0} cards to give away; you get as many back. Hint shows a good choice, and says "
        "why."
    ),
    "tip-open": N_("You hold {cards}, so you begin: it always opens the first trick."),
    "tip-unbroken": N_("You lead, but not with a heart: none has been played yet."),
    "tip-lead": N_(
        "You lead: the others must follow your suit, and the highest card of it takes the trick."
    ),
    "tip-void-first": N_(
        "You have no {suit}, so play another suit; but no penalty cards on the first trick."
    ),
    "tip-void": N_("You have no {suit}, so you may throw any card. It cannot take this trick."),
    "tip-must-win": N_("Only {suit} can take this trick, and it is yours whichever you play."),
    "tip-cannot-win": N_(
        "You must follow with {suit}, and cannot beat {others}: this trick is not yours."
    ),
    "tip-points-above": N_(
        "There are points in this trick. Only {suit} can take it, and you have none under {others}."
    ),
    "tip-points": N_(
        "There are points in this trick. {others} is winning it: under that, they are not yours."
    ),
    "tip-queen-out": N_("Q♠ has not been played: a spade above her could take her and her points."),
    "tip-own-queen": N_(
        "Q♠ counts against whoever takes the trick that she is in, even if that is you."
    ),
    "tip-follow": N_(
        "You must follow with {suit}. The highest of them takes the trick; so far that is {others}."
    ),
    "tip-lesson": N_("The coach would choose {cards}."),
}
_KINDS = {
    "pass": N_("Choosing the pass"),
    "queen": N_("Handling Q♠"),
    "lead": N_("Choosing a lead"),
    "follow": N_("Following too high or too low"),
    "discard": N_("Choosing what to throw"),
    "moon": N_("Missing a moon, or not stopping one"),
    "jack": N_("Playing for J♦"),
    "match": N_("Forgetting the score"),
}


def why(reason: Reason) -> str:
    """A reason or a tip as one sentence of at most 160 characters."""
    sentence = _(_TIPS.get(reason.code) or SENTENCES[reason.code]).format(
        *reason.numbers,
        cards=labels(reason.cards),
        others=labels(reason.others),
        suit=suit_name(reason.suit) if reason.suit else "",
        trials=TRIAL_DEALS,
    )
    # An Armenian sentence may begin with a suit's name, none of which begins with և.
    return sentence[0].upper() + sentence[1:]


def hint(table: TableView) -> str:
    cards = listed(card.label for card in table.hint)
    if table.phase == "pass":
        move = _("The expert would pass {cards}.").format(cards=cards)
    else:
        move = _("The expert would play {card}.").format(card=cards)
    return f"{move} {why(table.hint_reason)}" if table.hint_reason else move


def verdict(item: ReviewItem) -> str:
    """What was better, and why."""
    sentence = _("{better} was better than {played}.")
    said = [sentence.format(better=labels(item.better), played=labels(item.played))]
    return " ".join(said + [why(reason) for reason in (item.reason, item.aside) if reason])


def cost(item: ReviewItem) -> str:
    if item.kind == "match" or (item.aside and item.aside.code.endswith("-match")):
        return _("Could cost the match")
    return _("Cost: about {points} points").format(points=f"{item.cost:.1f}")


def mistake_kind(kind: str) -> str:
    return _(_KINDS[kind])


def level_suggestion(current: Level, suggested: Level) -> str:
    if get_args(Level).index(suggested) > get_args(Level).index(current):
        sentence = _("You keep beating these bots. Try the level {level} next?")
    else:
        sentence = _("These bots are tough. Try the level {level} next?")
    return sentence.format(level=level_name(suggested))


def labels(hand: Hand) -> str:
    return " ".join(card.label for card in hand)
