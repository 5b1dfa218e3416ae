"""Turns one guest's views into updates: JSON objects that hold only the parts that changed."""

from collections.abc import Sequence

import msgspec

from lanhearts.i18n import speaking
from lanhearts.ui.phone import parts
from lanhearts.ui.phone.parts import Parts
from lanhearts.views import DealResult, Notice, TableView
from lanhearts.views.intents import GuestIntent

Refused = tuple[GuestIntent, Notice]

# A translation that declines names is a subclass of str.
encode = msgspec.json.Encoder(enc_hook=str).encode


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
        refused: Sequence[Refused] = (),
    ) -> bytes:
        """Empty if the page is up to date."""
        whole: Parts = {"key": self._key, "table": None}
        with speaking(language):
            if view:
                whole |= {
                    "table": parts.table(view),
                    "others": others,  # The page keeps them for when this laptop has left.
                    "words": parts.sentences(view),
                    "faces": parts.faces(view),
                    "rules": parts.rules(view.rules, language),
                }
            news = {
                name: part
                for name, part in whole.items()
                if name not in self._sent or self._sent[name] != part
            }
            self._sent |= news
            if view:
                news |= self._new_results(view, language) | self._new_chat(view, language)
            if refused:
                news["refusal"] = parts.refusal(refused[-1][1], view)
                news["refused"] = [intent for intent, _ in refused]
        return encode(news) if news else b""

    def _new_results(self, view: TableView, language: str) -> Parts:
        results, had = view.results, self._results
        # One table's results only grow, so the last one sent vouches for those before it.
        grown = self._sheet == (view.id, language) and results[len(had) - 1 : len(had)] == had[-1:]
        self._sheet, self._results = (view.id, language), results
        if grown and len(results) == len(had):
            return {}
        start = len(had) if grown else 0
        return {"results": {"start": start, "rows": [parts.result(row) for row in results[start:]]}}

    def _new_chat(self, view: TableView, language: str) -> Parts:
        chat = (view.chat, view.you, language)
        if chat == self._chat:
            return {}
        self._chat = chat
        return {"chat": [parts.chat_line(line, view) for line in view.chat]}
