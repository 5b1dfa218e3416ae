"""The parts of an update, as JSON, with their sentences in the current language."""

from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from lanhearts import archive, coach
from lanhearts.declension import declined
from lanhearts.i18n import speaking
from lanhearts.rules import Card, Rules, RulesError, Suit
from lanhearts.rules.deal import winning
from lanhearts.ui import archive_words, cast, words
from lanhearts.ui.phone.short_names import short_names
from lanhearts.ui.words.coach import why
from lanhearts.ui.words.house import direction, rule_rows
from lanhearts.ui.words.pictures import pictures
from lanhearts.views import ChatLine, DealResult, DealView, Identity, Notice, Player, TableView

Parts = dict[str, Any]
Refusal = Notice | str  # a str is already worded

_APART = ("results", "chat", "rules", "news", "voids", "tally", "identity")
_CASES = ("def", "gen", "dat", "abl")


def of_table(view: TableView, language: str) -> Parts:
    """What changes with every move is kept apart from what seldom does."""
    return {
        "table": _table(view),
        "words": _sentences(view),
        "faces": _faces(view),
        "cases": {name: _cases(name) for name in _named(view)},
        "rules": _rules(view.rules, language),
        "news": [{"serial": each.serial, "sentence": words.news(each)} for each in view.news],
        "voids": [{"after": each.after, "sentence": words.void(each)} for each in view.voids],
        "tally": [asdict(row) | _picture(row.person, row.portrait) for row in view.tally],
        "identity": view.identity and _identity(view.identity),
    }


def _picture(person: str, portrait: str) -> Parts:
    return {"picture": cast.portrait(Player(name="", person=person, portrait=portrait))}


def _identity(identity: Identity) -> Parts:
    choices = [asdict(each) | _picture(each.id, each.portrait) for each in identity.choices]
    return asdict(identity) | {"choices": choices}


def _table(view: TableView) -> Parts:
    fields = {name: value for name, value in asdict(view).items() if name not in _APART}
    if view.deal:
        fields["deal"] = asdict(view.deal) | _trick(view.deal, view.rules)
        del fields["deal"]["position"]
    return fields


def _trick(deal: DealView, rules: Rules) -> Parts:
    """What the cards that lie on the table say, before the trick is complete."""
    led = deal.trick[0].card.suit if deal.trick else None
    breaking = any(
        card.suit is Suit.HEARTS or (card is Card.SQ and rules.queen_breaks_hearts)
        for _, card in deal.trick
    )
    return {
        "led": led,
        "winning": winning(deal.trick).card if deal.trick else None,
        "hearts_played": deal.hearts_broken or breaking,
    }


def _sentences(view: TableView) -> Parts:
    deal = view.deal
    refusals = deal.refusals if deal else {}
    tip = coach.tip(view) if view.hints else None
    return {
        "status": words.status(view),
        "hold": words.hold(view),
        "going_on": words.going_on(view) if view.actions.go_on else "",
        "other_table": words.other_table(view),
        "starts_without": words.listed(view.actions.starts_without),
        "dealt_again": _dealt_again(view),
        "next_rules": _next_rules(view),
        "why": why(view.hint_reason) if view.hint_reason else "",
        "tip": tip and {"code": tip.code, "text": why(tip), "times": coach.TIMES_TIPPED},
        "names": _names(view),
        "direction": direction(view.rules, deal.pass_offset) if deal else "",
        "refusals": {code: words.refusal(code, view) for code in set(refusals.values())},
    }


def _dealt_again(view: TableView) -> str:
    """Why there are new cards, until the first trick with them is over."""
    fresh = view.phase in ("dealing", "pass", "play") and not (view.deal and view.deal.tricks)
    if not (fresh and view.voids and view.voids[-1].after == len(view.results)):
        return ""
    return words.notice(Notice("dealt-again", words.listed(view.voids[-1].missing)))


def _next_rules(view: TableView) -> str:
    """Empty unless they were changed, so that nobody is ready for rules that they have not seen."""
    rules = view.next_match and view.next_match.rules
    return words.rules_summary(rules) if rules and rules != view.rules else ""


def _names(view: TableView) -> list[str]:
    return [words.seat_name(view, seat) for seat in range(len(view.seats))]


def _faces(view: TableView) -> list[Parts]:
    shown = zip(short_names(_names(view)), cast.portraits(view.seats), strict=True)
    return [{"short": short, "picture": picture} for short, picture in shown]


def _named(view: TableView) -> set[str]:
    """Whoever one of the page's own labels may name."""
    names = {*_names(view), words.listed(view.actions.starts_without)}
    names |= {name for seat in view.seats if seat for name in (seat.keeper, seat.claimed_by)}
    names |= {words.player_name(each) for result in view.results[-1:] for each in result.players}
    guests = [move.guest for move in view.browser_moves]
    if view.identity:
        guests += filter(None, (view.identity.asked, view.identity.displaced))
    return (names | {guest.name for guest in guests}) - {""}


@lru_cache(maxsize=64)
def _cases(name: str) -> dict[str, str]:
    return {case: declined(name, case) for case in _CASES}


@lru_cache(maxsize=8)
def _rules(rules: Rules, language: str) -> Parts:
    with speaking(language):
        return {
            "summary": words.rules_summary(rules),
            "page": words.rules_page(rules),
            "pictures": [picture._asdict() for picture in pictures(rules)],
            "rows": rule_rows(rules.chosen()),
            "pass_size": rules.pass_size,
            "sides": [rules.side(seat) for seat in range(rules.players)],
            "values": dict(rules.values),
        }


def own_seat_in(result: DealResult, view: TableView) -> int | None:
    """Where the viewer played this deal, if they did and it was played by the rules."""
    own = None if view.you is None else view.seats[view.you]
    people = [player.person for player in result.players]
    played = own and own.person and own.person in people and not result.cheat
    return people.index(own.person) if own and played else None


def result(result: DealResult, view: TableView) -> Parts:
    return _tricks_of(result) | {
        "reviewable": own_seat_in(result, view) is not None,
        "names": [words.player_name(player) for player in result.players],
        "hands": result.position.hands,
        "passes": result.position.passes,
        "points": result.points,
        "before": result.position.scores,
        "scores": result.scores,
        "shooter": result.shooter,
        "verified": result.verified and not result.cheat,
        "checked_by_others": result.shuffled_together,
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


def awards(view: TableView) -> list[Parts]:
    title, reason = archive_words.award_title, archive_words.award_reason
    won = archive.awards(view)
    return [{"seat": each.seat, "title": title(each), "reason": reason(each)} for each in won]


def chat_line(line: ChatLine, view: TableView) -> Parts:
    return asdict(line) | {"sentence": words.chat_line(line, view)}


def refusal(notice: Refusal, view: TableView | None) -> str:
    if isinstance(notice, str):
        return notice
    if view and not notice.detail and (not notice.name or notice.name in set(Card)):
        return words.refusal(notice.code, view)
    return words.notice(notice)
