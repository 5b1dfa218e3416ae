"""One sentence for each of the coach's reasons. A number in braces is one of its `numbers`."""

from lanhearts.i18n import N_

SENTENCES = {
    "opens": N_("{cards} is the lowest club, and it always opens the deal."),
    "only": N_("{cards} is the only card that you may play."),
    "only-of-suit": N_("You must follow suit, and {cards} is the last of your {suit}."),
    "settled": N_("All the points are taken, so any card will do."),
    "equal": N_(
        "The cards that you may play are as good as each other: nobody else has one between them."
    ),
    "all-win": N_("All your cards are winners: the other tricks are yours, whichever you lead."),
    "take-jack": N_(
        "{cards} is sure to win this trick, and {others} takes {0} points off your score."
    ),
    "chase-jack": N_(
        "{cards} is high enough to catch {others}, which takes {0} points off your score."
    ),
    "keep-jack": N_(
        "Keep {others} for later: it takes {0} points off the score of whoever wins it."
    ),
    "keep-for-jack": N_(
        "Keep {cards}: it may yet catch {others}, which takes {0} points off your score."
    ),
    "drop-queen": N_("{cards} stays under {others}, so its {0} points go to someone else."),
    "throw-queen": N_(
        "You have no {suit}, so you cannot take this trick: the moment to be rid of {cards} and "
        "its {0} points."
    ),
    "spare-partner": N_("Your partner is winning this trick, so put no points in it."),
    "duck-points": N_(
        "{cards} stays under {others}, so the points in this trick go to someone else."
    ),
    "under-queen": N_(
        "Q♠ is still out: stay below her, or she could be dropped on your high spade."
    ),
    "hold-queen": N_(
        "Hold Q♠ back: nothing in this trick is higher, so she could come home to you."
    ),
    "free-trick": N_(
        "You play last and the trick has no penalty cards: a free chance to be rid of {cards}."
    ),
    "first-trick": N_(
        "Points are almost never allowed on the first trick, so use it to be rid of {cards}."
    ),
    "take-anyway": N_(
        "The trick is yours whatever you play, so spend {cards} and keep something lower."
    ),
    "duck-bonus": N_(
        "{cards} stays under {others}, and keeps alive the bonus for taking no trick."
    ),
    "duck-high": N_("{cards} still stays under {others}, and you keep something lower for later."),
    "duck": N_(
        "{cards} stays under {others}, so the trick cannot be yours, whatever is thrown on it."
    ),
    "duck-lead": N_(
        "{cards} stays under {others}, so someone else takes the trick and has to lead."
    ),
    "cannot-duck": N_(
        "You cannot get under {others}, so play low and hope that someone goes higher."
    ),
    "throw-catcher": N_("Q♠ is still out and {cards} could catch her, so throw it while you can."),
    "last-for-queen": N_(
        "The last of your {suit}: next time they are led, you can throw the queen."
    ),
    "last-of-suit": N_(
        "The last of your {suit}: next time they are led, you can throw what you like."
    ),
    "throw-heart": N_(
        "Throw {cards} while you can: it beats most of the hearts still out, and could win a trick"
        " full of them."
    ),
    "throw-high": N_(
        "Throw {cards} while you can: it beats most of the {suit} still out, and could win a trick"
        " that you do not want."
    ),
    "throw-points": N_(
        "You have no {suit}, so you cannot take this trick: let {cards} count against someone else."
    ),
    "draw-queen": N_(
        "You have no high spade, so lead spades to draw out the queen: {cards} cannot catch her."
    ),
    "lead-safe": N_(
        "Nobody else has {suit} lower than {cards}, so someone else must take this trick."
    ),
    "lead-low": N_(
        "{cards} is lower than {0} of the {1} {suit} still out, so someone else will probably take"
        " the trick."
    ),
    "high-while-safe": N_(
        "Nobody after you has been seen to lack {suit}, so the trick will probably have no points:"
        " a good time to spend {cards}."
    ),
    "shorten": N_(
        "This leaves only {others} of your {suit}; once that is gone, you can throw what you like "
        "on them."
    ),
    "avoid-void": N_(
        "Someone has no {suit} left and could throw points on them, so lead another suit."
    ),
    "keep-guards": N_(
        "Save your low spades: you need them to play in place of {others} when spades are led."
    ),
    "spend-high": N_(
        "Spend {cards} now, even if it takes the trick: holding on to it cost more points in the "
        "trial deals."
    ),
    "keep-low": N_(
        "Let {cards} go and keep {others}, which is better for staying under a later trick."
    ),
    "keep-exit": N_(
        "Save {others}: nobody else has lower {suit}, so it can get you out of a trick later."
    ),
    "pass-spades": N_(
        "Pass {cards}: you have too few low spades to hide behind, so you could end up taking "
        "the queen."
    ),
    "pass-void": N_(
        "This leaves you no {suit}: unless you are passed some, you can throw bad cards when they "
        "are led."
    ),
    "keep-spades": N_(
        "You can keep {others}, with {0} lower spades to play first, so use the pass for other "
        "cards."
    ),
    "pass-hearts": N_("Pass {cards}: a high heart tends to win a trick that is full of points."),
    "keep-diamonds": N_(
        "Keep {cards}: high diamonds help you to win {others}, which takes {0} points off your "
        "score."
    ),
    "pass-short": N_(
        "This leaves only {others} of your {suit}, so you may soon be free to throw bad cards on "
        "them."
    ),
    "pass-high": N_("Pass {cards}: high cards win tricks, and tricks bring points."),
    "pass-tops": N_(
        "Pass from the top of your suits: the lower cards that you keep are better for staying "
        "under."
    ),
    "keep-low-spades": N_(
        "Keep every spade below the queen: they protect you when spades are led."
    ),
    "moon": N_(
        "Nobody else has a penalty card, so try for the moon: it came off in {0} of {trials} trial"
        " deals."
    ),
    "pass-moon": N_(
        "This hand may shoot the moon: after this pass it did in {0} of {trials} trial deals."
    ),
    "moon-chance": N_(
        "This keeps a moon in reach: it came off in {0} of {trials} trial deals, against {1} with "
        "{others}."
    ),
    "stop-moon": N_(
        "One player has taken every penalty card so far: win this trick, and they cannot shoot the"
        " moon."
    ),
    "spoil-moon": N_(
        "One player has taken every penalty card so far: after {cards}, one goes elsewhere and "
        "their moon is off."
    ),
    "guard-moon": N_(
        "Guard against a moon: someone shot it in {1} of {trials} trial deals after {others}, and "
        "in {0} after {cards}."
    ),
    "sure-win": N_("After {cards} the match is yours, however the other cards fall."),
    "sure-loss": N_(
        "Mind the score: after {others} the match ends with you behind, "
        "however the other cards fall."
    ),
    "save-match": N_(
        "The match is at stake: you lost it in {1} of {trials} trial deals after "
        "{others}, and in {0} after {cards}."
    ),
    "win-match": N_(
        "The match is at stake: you won it in {0} of {trials} trial deals after "
        "{cards}, and in {1} after {others}."
    ),
    "queen-risk": N_(
        "This is safer from Q♠: she came to you in {0} of {trials} trial deals, against {1} with "
        "{others}."
    ),
    "jack-chance": N_(
        "This is the better try for J♦: you won it in {0} of {trials} trial deals, against {1} "
        "with {others}."
    ),
    "lead-no-queen": N_(
        "Nobody else has a spade above Q♠, so leading her means taking her yourself."
    ),
    "catches-queen": N_("Q♠ is still out, and could be dropped on {others}."),
    "own-points": N_("{others} counts {0} points itself, and is high enough to take this trick."),
    "queen-anyway": N_(
        "Q♠ was probably lost anyway: even after {cards}, she came to you in {0} of {trials} trial"
        " deals."
    ),
    "did-best": N_(
        "No one reason stands out, but {cards} did better than {others} in the trial deals."
    ),
    "close": N_("No one reason stands out, and {others} may be just as good as {cards}."),
    "no-difference": N_(
        "It hardly matters: {cards} and {others} came to the same in every trial deal."
    ),
    "outdone": N_("{cards} may not be best: {others} did clearly better in the trial deals."),
}
