"""Turns one guest's views into updates: JSON objects that hold only the parts that changed."""

from collections.abc import Sequence

import msgspec

from lanhearts.i18n import speaking
from lanhearts.ui.phone import parts
from lanhearts.ui.phone.parts import Parts, Refusal
from lanhearts.ui.phone.wire import Request
from lanhearts.views import DealResult, TableView

Refused = tuple[Request, Refusal]

# A translation that declines names is a subclass of str.
encode = msgspec.json.Encoder(enc_hook=str).encode


class Feed:
    """Remembers what one page has. The cost of a move does not depend on the deals before it."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._sent: Parts = {}
        self._chat: object = None
        self._sheet: object = None
        self._ending: object = ()
        self._results: tuple[DealResult, ...] = ()

    def update(
        self,
        view: TableView | None,
        language: str,
        beside: Parts | None = None,
        refused: Sequence[Refused] = (),
    ) -> bytes:
        """Empty if the page is up to date."""
        whole: Parts = {"key": self._key, "table": None} | (beside or {})
        with speaking(language):
            if view:
                whole |= parts.of_table(view, language)
            news = {
                name: part
                for name, part in whole.items()
                if name not in self._sent or self._sent[name] != part
            }
            self._sent |= news
            if view:
                news |= self._new_results(view, language) | self._new_chat(view, language)
                news |= self._new_awards(view, language)
            if refused:
                news["refusal"] = parts.refusal(refused[-1][1], view)
                news["refused"] = [intent for intent, _ in refused]
        return encode(news) if news else b""

    def _new_results(self, view: TableView, language: str) -> Parts:
        results, had = view.results, self._results
        # One table's results only grow, so the last one sent vouches for those before it.
        sheet = view.id, view.you, language
        grown = self._sheet == sheet and results[len(had) - 1 : len(had)] == had[-1:]
        self._sheet, self._results = sheet, results
        if grown and len(results) == len(had):
            return {}
        start = len(had) if grown else 0
        rows = [parts.result(row, view) for row in results[start:]]
        return {"results": {"start": start, "rows": rows}}

    def _new_awards(self, view: TableView, language: str) -> Parts:
        ending = view.winners and (view.id, view.results[-1:], language)
        if ending == self._ending:
            return {}
        self._ending = ending
        return {"awards": parts.awards(view)}

    def _new_chat(self, view: TableView, language: str) -> Parts:
        chat = (view.chat, view.you, language)
        if chat == self._chat:
            return {}
        self._chat = chat
        return {"chat": [parts.chat_line(line, view) for line in view.chat]}
