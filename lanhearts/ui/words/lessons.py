"""What stands beside the table in the lessons and in practice."""

from lanhearts.i18n import N_, _
from lanhearts.rules import Suit
from lanhearts.ui.words.coach import verdict
from lanhearts.views.advice import Action, Coaching

_TITLES = {
    "trick": N_("A trick"),
    "suit": N_("Following suit"),
    "points": N_("Points"),
    "pass": N_("The pass"),
    "queen": N_("The queen of spades"),
    "moon": N_("Shooting the moon"),
}
_SPEECHES = {
    "trick-lead": N_(
        "Everyone puts down one card in turn: that is a trick. To play the first card is to lead. "
        "2♣ always begins, so lead it."
    ),
    "trick-take": N_(
        "K♣ was the highest club, so it took the trick, and its player led next. Now take this "
        "one: play a diamond above 10♦."
    ),
    "trick-take-missed": N_(
        "4♦ is lower than 10♦, so the trick went to another player. From low to high, the cards "
        "run 2 to 10, then J, Q, K, A."
    ),
    "trick-again": N_("You took the trick, so now you lead. Play your last card."),
    "trick-done": N_(
        "The ace is the highest card, so it took that one. A real deal is 13 tricks like these."
    ),
    "suit-follow": N_(
        "If you have a card of the suit that was led, you must play it: that is following suit. "
        "Clubs are led, so play your club."
    ),
    "suit-void": N_("Diamonds were led and you have none, so you may play any card. Try your ace."),
    "suit-void-missed": N_(
        "That is allowed too, and it lost to 5♦. Would the ace have done better? Try it."
    ),
    "suit-done": N_(
        "Your ace lost to a five! Only the suit that was led can take a trick: Hearts has no "
        "trumps."
    ),
    "points-hearts": N_(
        "Each heart is a penalty card: 1 point for whoever takes its trick. Points are bad, and "
        "the lowest score wins. First, follow suit."
    ),
    "points-duck": N_(
        "There is a heart in this trick, so you do not want it. Play a diamond under 9♦."
    ),
    "points-duck-missed": N_(
        "K♦ was the highest diamond, so you took the trick and its heart: 1 point for you."
    ),
    "points-throw": N_(
        "The point went to someone else. Now spades are led and you have none: give away your "
        "heart."
    ),
    "points-throw-missed": N_(
        "No harm done, but you still hold a high heart, which may cost you points later."
    ),
    "points-done": N_(
        "No points for you. One more rule: you may not lead a heart until one has been thrown like"
        " that."
    ),
    "pass-choose": N_(
        "Before most deals, everyone passes three cards to another player. High cards take tricks,"
        " so pass your three highest."
    ),
    "pass-choose-missed": N_(
        "You kept a high card, which is likely to take a trick. Try passing both aces and the king."
    ),
    "pass-done": N_(
        "You got three cards in return. The pass goes left, then right, then across; in every "
        "fourth deal there is none."
    ),
    "queen-hold": N_(
        "You hold the worst penalty card: Q♠ counts 13 points, as much as all the hearts together."
        " First, follow suit."
    ),
    "queen-duck": N_("Careful: Q♠ would be the highest spade in this trick. Play your low one."),
    "queen-duck-missed": N_("Your queen took the trick herself, so her 13 points are yours."),
    "queen-throw": N_("Diamonds are led and you have none. This is your chance: throw the queen!"),
    "queen-throw-missed": N_(
        "You gave away 1 point, but still hold 13. Such a chance may not come again."
    ),
    "queen-done": N_(
        "13 points for someone else. While she is still out, beware of K♠ and A♠: they can catch "
        "her."
    ),
    "moon-all": N_(
        "One twist: take every heart and the queen, and you score 0 while the others get 26. That "
        "is shooting the moon. Try it!"
    ),
    "moon-queen": N_("Lead A♠, to catch the queen."),
    "moon-hearts": N_("Now you need every heart. Lead the one that nobody can beat."),
    "moon-hearts-missed": N_(
        "Someone else took those hearts, so the moon is off and you keep your 14 points. That is "
        "the risk."
    ),
    "moon-last": N_("Nobody else has a heart left, so even your 3♥ takes the trick."),
    "moon-done": N_(
        "You shot the moon! That is the whole game: when someone reaches 100, the lowest score "
        "wins. At any card, Hint says what to play and why."
    ),
}
_ACTIONS = {
    "skip": N_("Skip this lesson"),
    "retry": N_("Try again"),
    "undo": N_("Take it back"),
    "play-on": N_("Play on"),
    "again": N_("Same deal again"),
    "warnings": N_("Warn me of costly cards"),
}


def title(coaching: Coaching) -> str:
    if not coaching.lesson:
        return _("Practice")
    number, count = coaching.place
    sentence = _("Lesson {number} of {count}: {title}")
    return sentence.format(number=number, count=count, title=_(_TITLES[coaching.lesson]))


def speech(coaching: Coaching) -> str:
    """What the coach says now; in practice, nothing but a warning."""
    if coaching.warning:
        return verdict(coaching.warning)
    return _(_SPEECHES[coaching.speech]) if coaching.speech else ""


def action(name: Action, coaching: Coaching) -> str:
    if name == "next":
        return _("Next lesson") if coaching.lesson else _("Next deal")
    return _(_ACTIONS[name])


def still_out(coaching: Coaching) -> dict[Suit, list[str]]:
    """The ranks that the others hold in each suit, the highest first."""
    held = coaching.still_out[::-1]
    return {suit: [card.label[:-1] for card in held if card.suit is suit] for suit in Suit}
