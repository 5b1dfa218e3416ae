"""What is going on at a table."""

from lanhearts.i18n import N_, _, ngettext
from lanhearts.ui.words.house import direction
from lanhearts.ui.words.names import emote_name, listed, player_name, seat_name, suit_name
from lanhearts.views import ChatLine, DealResult, DealView, TableView

_CHEATS = {
    "false-seed": N_("{name} revealed a different seed from the one promised."),
    "false-shuffle": N_("{name} tampered with the shuffle."),
    "false-escrow": N_("{name} gave the others a false backup of their seed."),
    "false-unmask": N_("{name} tampered with the cards as they were dealt."),
    "false-pass": N_("{name} passed other cards than those promised."),
    "card-not-held": N_("{name} played a card that they did not hold."),
    "illegal-play": N_("{name} played a card that the rules forbid."),
    "groundless-reveal": N_("{name} stopped the deal without a reason."),
}


def status(view: TableView) -> str:
    """One line on what the table is doing, or what the viewer is to do. See also `hold`."""
    if view.phase == "waiting":
        return _waiting(view)
    if view.phase == "over":
        return winners(view)
    if view.phase == "audit":
        return _("Checking that the deal was fair…")
    if view.phase == "between":
        return _("The next deal begins in a moment…")
    if view.phase == "dealing" or view.deal is None:
        return _("Shuffling and dealing…")
    return _passing(view, view.deal) if view.phase == "pass" else _playing(view, view.deal)


def _waiting(view: TableView) -> str:
    people = sum(seat is not None and seat.person is not None for seat in view.seats)
    missing = (view.wait_for or len(view.seats)) - people
    if missing <= 0:
        return _("Everyone is here.")
    return ngettext(
        "Waiting for {count} more player.", "Waiting for {count} more players.", missing
    ).format(count=missing)


def _passing(view: TableView, deal: DealView) -> str:
    if view.you is not None and not deal.passed[view.you]:
        count = view.rules.pass_size
        return ngettext(
            "Pass {count} card {direction}, to {name}.",
            "Pass {count} cards {direction}, to {name}.",
            count,
        ).format(
            count=count,
            direction=direction(view.rules, deal.pass_offset),
            name=seat_name(view, (view.you + deal.pass_offset) % len(view.seats)),
        )
    slow = [seat_name(view, seat) for seat, done in enumerate(deal.passed) if not done]
    if not slow:
        return _("The cards are changing hands…")
    return _("Passing {direction}: waiting for {names}.").format(
        direction=direction(view.rules, deal.pass_offset), names=listed(slow)
    )


def _playing(view: TableView, deal: DealView) -> str:
    if deal.settled and not view.must_move:
        return _("All points are taken; the rest plays itself.")
    if deal.turn is None:
        return _("Whoever holds {card} leads.").format(card=view.rules.opener.label)
    if deal.turn != view.you:
        return _("{name} is to play.").format(name=seat_name(view, deal.turn))
    if (own := view.seats[deal.turn]) and own.bot:
        return _("A bot is playing for you.")
    if not deal.trick:
        if deal.tricks:
            return _("Your turn: lead a card.")
        return _("Your turn: lead {card}.").format(card=view.rules.opener.label)
    led = deal.trick[0].card.suit
    if any(card.suit is led for card in deal.hands[deal.turn] or ()):
        return _("Your turn: follow with {suit}.").format(suit=suit_name(led))
    return _("Your turn: you have no {suit}, so play another suit.").format(suit=suit_name(led))


def hold(view: TableView) -> str:
    """Why the table is not moving; empty if it is."""
    if view.hold is None:
        return ""
    kind, names, seconds = view.hold.kind, listed(view.hold.names), view.hold.seconds_left
    if kind == "break":
        sentence = _("{names} called a tea break.")
    elif kind == "electing":
        sentence = _("The host is gone; choosing a new one…")
    elif kind == "nobody":
        sentence = _("No player is at the table, so the bots are waiting.")
    elif kind == "absent" and seconds is None:
        sentence = _("Waiting for {names} to come back.")
    elif kind == "absent":
        sentence = _("Waiting for {names}; a bot stands in after {seconds} s.")
    elif view.continued_by:
        sentence = _("{other} went on with bots; you can join them.")
    else:
        sentence = _("The table cannot go on without {names}; wait, or continue with bots.")
    return sentence.format(names=names or _("the others"), seconds=seconds, other=view.continued_by)


def verdict(result: DealResult) -> str:
    """What the mark beside a deal on the score sheet means."""
    names = listed(result.named) or "?"
    if result.cheat:
        penalty = _("That costs them a moon's worth of points; nobody else takes any.")
        return f"{_(_CHEATS[result.cheat]).format(name=names)} {penalty}"
    if result.verified:
        return _("Verified: the shuffle, the passes and every card were checked and found fair.")
    sentence = _("Not verified: the deal counts, but without the seed of {names} it is unchecked.")
    return sentence.format(names=names)


def moon(result: DealResult) -> str:
    """Who shot the moon in this deal; empty if nobody did."""
    if result.shooter is None:
        return ""
    sentence = _("{name} shot the sun!") if result.sun else _("{name} shot the moon!")
    return sentence.format(name=player_name(result.players[result.shooter]))


def winners(view: TableView) -> str:
    """Who won the match; empty until someone has."""
    if not view.winners:
        return ""
    names = listed(seat_name(view, seat) for seat in view.winners)
    if view.winners == (view.you,):
        return _("You win!")
    if len(view.winners) == 1:
        return _("{name} wins!").format(name=names)
    if view.winners == view.rules.side(view.winners[0]):
        return _("{names} win!").format(names=names)
    return _("{names} share the win!").format(names=names)


def chat_line(line: ChatLine, view: TableView | None = None) -> str:
    """A line of chat with its speaker. With the view, a nudge says whom it is for."""
    if line.nudged is None:
        said = [f"({emote_name(line.emote)})" if line.emote else "", line.text]
        return f"{line.name}: {' '.join(filter(None, said))}"
    if view is None or not 0 <= line.nudged < len(view.seats):
        return _("{name} sent a nudge.").format(name=line.name)
    if line.nudged == view.you:
        return _("{name} nudges you: the table is waiting.").format(name=line.name)
    return _("{name} nudges {other}.").format(name=line.name, other=seat_name(view, line.nudged))
