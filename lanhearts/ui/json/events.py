"""What `--ui json` prints."""

from collections.abc import Iterator
from typing import Any

from lanhearts.archive import awards
from lanhearts.rules.deal import REASONS
from lanhearts.ui import view_diff, words
from lanhearts.ui.words.coach import why
from lanhearts.views import AppView, ChatLine, DealResult, Hold, Notice, SeatView, TableView

Event = dict[str, Any]

_OF_A_MOVE = {*REASONS, "bad-pass"}
_REFUSALS = {"not-seated", "not-now", "not-creator", "too-fast"}
_REFUSALS |= {"bad-rules", "too-few-chairs", "no-hints", *_OF_A_MOVE}


def seat_json(seat: SeatView) -> Event:
    return {"name": seat.name, "bot": seat.bot, "away": seat.away}


def table(app: AppView, view: TableView) -> Event:
    event = {
        "event": "table",
        "id": view.id,
        "name": view.name,
        "address": view.address,
        "host": view.host,
        "you": view.you,
        "seats": [seat and seat_json(seat) | {"ready": seat.ready} for seat in view.seats],
        "rules": view.rules.to_dict(),
        "match": view.match,
        "number": view.match_number,
        "started": view.phase != "waiting",
        "levels": view.chair_levels,
    }
    return event | _given(phone_url=app.phones and app.phones.url)


def notice(item: Notice, view: TableView | None) -> Event:
    of_a_move = view and item.code in _OF_A_MOVE
    message = words.refusal(item.code, view) if view and of_a_move else words.notice(item)
    if item.code in _REFUSALS:
        return {"event": "error", "error": item.code, "message": message}
    return {"event": "notice", "code": item.code, "message": message}


def questions(before: TableView | None, view: TableView) -> Iterator[Event]:
    """What newly waits for the script's word, apart from its turn."""
    if view.hint and not (before and (before.hint, before.turn_id) == (view.hint, view.turn_id)):
        reason = view.hint_reason
        explained = {"reason": reason.code, "why": why(reason)} if reason else {}
        yield {"event": "hint", "cards": view.hint, **explained}
    for move in view.browser_moves:
        if not (before and move in before.browser_moves):
            yield {"event": "browser", "guest": move.guest.id, "name": move.guest.name}


def happening(item: view_diff.Item, view: TableView) -> Event | None:
    match item:
        case view_diff.Played(position, at):
            seat, card = position.plays[at]
            return {"event": "play", "deal": position.deal, "seat": seat, "card": card}
        case view_diff.Claimed(seat):
            return {"event": "claim", "seat": seat}
        case view_diff.Scored(result):
            return _deal(result)
        case view_diff.Voided(void):
            facts = {"deal": void.after + 1, "missing": void.missing, "points": void.points}
            return {"event": "void", **facts}
        case view_diff.Rewound(kept):
            return {"event": "rewind", "deals": kept}
        case view_diff.Asked() if deal := view.deal:
            phase, seen = "pass" if deal.passing else "play", deal.position.to_dict()
            turn = {"event": "turn", "phase": phase, "legal": deal.legal, "position": seen}
            return turn | _given(claim=view.actions.claim)
        case view_diff.Held(hold):
            return _paused(hold) if hold else {"event": "resumed"}
        case ChatLine(name=name, seat=speaker):
            said = _given(text=item.text, emote=item.emote)
            said |= {} if item.nudged is None else {"nudged": item.nudged}
            return {"event": "chat", "name": name, "seat": speaker, **said}
        case view_diff.Reported(news):
            about = _given(name=news.name)
            return {"event": "news", "code": news.code, **about, "message": words.news(news)}
        case view_diff.Ended():
            return _over(view)
    return None


def _deal(result: DealResult) -> Event:
    return {
        "event": "deal",
        "verified": result.verified,
        "position": result.position.to_dict(),
        "scores": result.scores,
        **_given(cheat=result.cheat, named=result.named, shufflers=result.shufflers),
    }


def _paused(hold: Hold) -> Event:
    known = _given(offline=hold.offline, stopped_by=hold.stopped_by, drops_deal=hold.drops_deal)
    return {"event": "paused", "waiting_for": hold.names, "reason": hold.kind, **known}


def _over(view: TableView) -> Event:
    return {
        "event": "over",
        "scores": [seat.score for seat in view.seats if seat],
        "winners": view.winners,
        "tally": [{"name": r.name, "matches": r.matches, "wins": r.wins} for r in view.tally],
        "awards": [{"kind": a.kind, "seat": a.seat, "count": a.count} for a in awards(view)],
    }


def _given(**keys: object) -> Event:
    return {key: value for key, value in keys.items() if value}
