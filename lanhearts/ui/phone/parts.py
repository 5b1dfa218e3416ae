"""The parts of an update, as JSON, with their sentences in the current language."""

from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from lanhearts.declension import declined
from lanhearts.i18n import speaking
from lanhearts.rules import Card, Rules, RulesError, Suit
from lanhearts.ui import cast, words
from lanhearts.ui.phone.short_names import short_names
from lanhearts.ui.words.house import direction
from lanhearts.views import ChatLine, DealResult, DealView, Notice, TableView

Parts = dict[str, Any]

_CASES = ("def", "gen", "dat", "abl")


def table(view: TableView) -> Parts:
    fields = asdict(view)
    del fields["results"], fields["chat"], fields["rules"]
    if view.deal:
        fields["deal"] = asdict(view.deal) | _trick(view.deal, view.rules)
        del fields["deal"]["position"]
    return fields


def _trick(deal: DealView, rules: Rules) -> Parts:
    """What the cards that lie on the table say, before the trick is complete."""
    led = deal.trick[0].card.suit if deal.trick else None
    followed = [play for play in deal.trick if play.card.suit is led]
    breaking = any(
        card.suit is Suit.HEARTS or (card is Card.SQ and rules.queen_breaks_hearts)
        for _, card in deal.trick
    )
    return {
        "led": led,
        "winning": max(followed, key=lambda play: play.card.rank).card if followed else None,
        "hearts_played": deal.hearts_broken or breaking,
    }


def sentences(view: TableView) -> Parts:
    deal = view.deal
    refusals = deal.refusals if deal else {}
    return {
        "status": words.status(view),
        "hold": words.hold(view),
        "names": _names(view),
        "direction": direction(view.rules, deal.pass_offset) if deal else "",
        "refusals": {code: words.refusal(code, view) for code in set(refusals.values())},
    }


def _names(view: TableView) -> list[str]:
    return [words.seat_name(view, seat) for seat in range(len(view.seats))]


def faces(view: TableView) -> list[Parts]:
    """Who sits where. A label that names one of them takes the case that it needs from here."""
    names = _names(view)
    return [
        {"name": name, "short": short, "picture": picture, "cases": _cases(name)}
        for name, short, picture in zip(
            names, short_names(names), cast.portraits(view.seats), strict=True
        )
    ]


@lru_cache(maxsize=64)
def _cases(name: str) -> dict[str, str]:
    return {case: declined(name, case) for case in _CASES}


@lru_cache(maxsize=8)
def rules(rules: Rules, language: str) -> Parts:
    with speaking(language):
        return {
            "summary": words.rules_summary(rules),
            "page": words.rules_page(rules),
            "pass_size": rules.pass_size,
            "sides": [rules.side(seat) for seat in range(rules.players)],
            "values": dict(rules.values),
        }


def result(result: DealResult) -> Parts:
    return _tricks_of(result) | {
        "names": [words.player_name(player) for player in result.players],
        "hands": result.position.hands,
        "passes": result.position.passes,
        "points": result.points,
        "before": result.position.scores,
        "scores": result.scores,
        "shooter": result.shooter,
        "verified": result.verified and not result.cheat,
        "verdict": words.verdict(result),
        "moon": words.moon(result),
    }


def _tricks_of(result: DealResult) -> Parts:
    position, seats = result.position, range(len(result.players))
    try:
        deal = position.replay()
    except RulesError:  # A cheat's deal need not be playable.
        return {"taken": [() for _ in seats], "last_trick": None}
    counting = position.rules.values
    return {
        "taken": [[card for card in deal.taken(seat) if card in counting] for seat in seats],
        "last_trick": deal.tricks[-1] if deal.tricks else None,
    }


def chat_line(line: ChatLine, view: TableView) -> Parts:
    return asdict(line) | {"sentence": words.chat_line(line, view)}


def refusal(notice: Notice, view: TableView | None) -> str:
    if view and not notice.detail:
        return words.refusal(notice.code, view)
    return words.notice(notice)
