"""Turns one guest's views into updates: JSON objects that hold only the parts that changed."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import asdict

from lanhearts.i18n import speaking
from lanhearts.rules import Rules
from lanhearts.ui import words
from lanhearts.ui.words.house import direction
from lanhearts.views import ChatLine, DealResult, Notice, TableView

Parts = dict[str, Any]


class Feed:
    """Remembers what one page has. The cost of a move does not depend on the deals before it."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._sent: Parts = {}
        self._chat: object = None
        self._sheet: object = None
        self._results: tuple[DealResult, ...] = ()

    def update(
        self,
        view: TableView | None,
        language: str,
        others: tuple[str, ...] = (),
        refusal: Notice | None = None,
    ) -> bytes:
        """Empty if the page is up to date."""
        parts: Parts = {"key": self._key, "table": None}
        with speaking(language):
            if view:
                parts |= {
                    "table": _table(view),
                    "others": others,  # The page keeps them for when this laptop has left.
                    "words": _words(view),
                    "rules": _rules(view.rules, language),
                }
            news = {
                name: part
                for name, part in parts.items()
                if name not in self._sent or self._sent[name] != part
            }
            self._sent |= news
            if view:
                news |= self._new_results(view, language) | self._new_chat(view, language)
            if refusal:
                news["refusal"] = _refusal(refusal, view)
        return msgspec.json.encode(news) if news else b""

    def _new_results(self, view: TableView, language: str) -> Parts:
        results, had = view.results, self._results
        # One table's results only grow, so the last one sent vouches for those before it.
        grown = self._sheet == (view.id, language) and results[len(had) - 1 : len(had)] == had[-1:]
        self._sheet, self._results = (view.id, language), results
        if grown and len(results) == len(had):
            return {}
        start = len(had) if grown else 0
        return {"results": {"start": start, "rows": [_result(row) for row in results[start:]]}}

    def _new_chat(self, view: TableView, language: str) -> Parts:
        chat = (view.chat, view.you, language)
        if chat == self._chat:
            return {}
        self._chat = chat
        return {"chat": [_chat_line(line, view) for line in view.chat]}


def _table(view: TableView) -> Parts:
    table = asdict(view)
    del table["results"], table["chat"], table["rules"]
    if view.deal:
        table["deal"] = asdict(view.deal)
        del table["deal"]["position"]
    return table


def _words(view: TableView) -> Parts:
    deal = view.deal
    refusals = deal.refusals if deal else {}
    return {
        "status": words.status(view),
        "hold": words.hold(view),
        "names": [words.seat_name(view, seat) for seat in range(len(view.seats))],
        "direction": direction(view.rules, deal.pass_offset) if deal else "",
        "refusals": {code: words.refusal(code, view) for code in set(refusals.values())},
    }


@lru_cache(maxsize=8)
def _rules(rules: Rules, language: str) -> Parts:
    with speaking(language):
        return {
            "summary": words.rules_summary(rules),
            "page": words.rules_page(rules),
            "pass_size": rules.pass_size,
            "sides": [rules.side(seat) for seat in range(rules.players)],
            "values": dict(rules.values),
        }


def _result(result: DealResult) -> Parts:
    return {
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


def _chat_line(line: ChatLine, view: TableView) -> Parts:
    return asdict(line) | {"sentence": words.chat_line(line, view)}


def _refusal(refusal: Notice, view: TableView | None) -> str:
    if view and not refusal.detail:
        return words.refusal(refusal.code, view)
    return words.notice(refusal)
