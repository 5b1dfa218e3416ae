"""What is going on at a table."""

from lanhearts.i18n import N_, _, ngettext
from lanhearts.ui.words.house import direction
from lanhearts.ui.words.names import emote_name, listed, player_name, seat_name, suit_name, tally
from lanhearts.views import ChatLine, DealResult, DealView, TableView, VoidDeal

_CHEATS = {
    "false-seed": N_("{name} changed their part of the shuffle afterwards."),
    "false-shuffle": N_("{name} tampered with the shuffle."),
    "false-escrow": N_("{name} gave the others a false backup of their cards."),
    "false-unmask": N_("{name} tampered with the cards as they were dealt."),
    "false-pass": N_("{name} passed other cards than those promised."),
    "card-not-held": N_("{name} played a card that they did not hold."),
    "illegal-play": N_("{name} played a card that the rules forbid."),
    "groundless-reveal": N_("{name} stopped the deal without a reason."),
    "false-hand": N_("{name} showed a player other cards than their own."),
    "false-claim": N_("{name} claimed the rest without holding only winners."),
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
        if slow := [seat_name(view, seat) for seat in view.reading if view.you not in view.reading]:
            return _("Waiting for {names} to continue.").format(names=listed(slow))
        return _("The next deal begins in a moment…")
    if view.phase == "dealing" or view.deal is None:
        return _("Shuffling and dealing…")
    return _passing(view, view.deal) if view.phase == "pass" else _playing(view, view.deal)


def _waiting(view: TableView) -> str:
    if view.needs_ready:
        if unready := [seat.name for seat in view.seats if seat and not seat.ready]:
            return _("Waiting for {names} to be ready.").format(names=listed(unready))
        return _("The match starts when all who sit are ready.")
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
            "Pass {count} card to {name} ({direction}).",
            "Pass {count} cards to {name} ({direction}).",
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
    if view.claimed is not None and not view.must_move:
        if view.claimed == view.you:
            return _("The rest are yours.")
        return _("{name} takes the rest.").format(name=seat_name(view, view.claimed))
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


def verdict(result: DealResult) -> str:
    """What the mark beside a deal on the score sheet means."""
    names = listed(result.named) or "?"
    if result.cheat:
        penalty = _("That costs them a moon's worth of points; nobody else takes any.")
        return f"{_(_CHEATS[result.cheat]).format(name=names)} {penalty}"
    if not result.verified:
        sentence = _("The deal counts, but it could not be checked without {names}.")
        return sentence.format(names=names)
    if not result.shuffled_together:
        return _(
            "Every move kept to the rules. One laptop shuffled alone and held all the hands, so "
            "no other could check the shuffle."
        )
    checked = _("The laptops of {names} shuffled together, and checked the shuffle and every move.")
    sentences = [checked.format(names=listed(result.shufflers))]
    for keeper in dict.fromkeys(filter(None, result.kept_by)):
        kept = (p for p, by in zip(result.players, result.kept_by, strict=True) if by == keeper)
        sentence = _(
            "{name}'s laptop held the cards of {others}, so it could see them and choose a bot's "
            "moves."
        )
        sentences.append(sentence.format(name=keeper, others=listed(map(player_name, kept))))
    return " ".join(sentences)


def void(deal: VoidDeal) -> str:
    """A line of the score sheet for a deal that does not count."""
    why = _("Not counted: it could not be finished without {names}.")
    said = why.format(names=listed(deal.missing)) if deal.missing else _("Not counted.")
    taken = [(player_name(p), n) for p, n in zip(deal.players, deal.points, strict=True) if n]
    if not taken:
        return said
    return f"{said} {_('Taken by then: {points}.').format(points=tally(taken))}"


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
