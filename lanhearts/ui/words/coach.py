"""What the coach says."""

from lanhearts.i18n import _
from lanhearts.rules import Hand
from lanhearts.ui.words.names import suit_name
from lanhearts.ui.words.reasons import SENTENCES
from lanhearts.views.advice import TRIAL_DEALS, Reason


def why(reason: Reason) -> str:
    """A reason or a tip as one sentence of at most 160 characters."""
    sentence = _(SENTENCES[reason.code]).format(
        *reason.numbers,
        cards=labels(reason.cards),
        others=labels(reason.others),
        suit=suit_name(reason.suit) if reason.suit else "",
        trials=TRIAL_DEALS,
    )
    # An Armenian sentence may begin with a suit's name, none of which begins with և.
    return sentence[0].upper() + sentence[1:]


def labels(hand: Hand) -> str:
    return " ".join(card.label for card in hand)
