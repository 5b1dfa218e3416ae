"""A place in a finished match, and what the table and its caption show there."""

import math

from msgspec.structs import asdict, replace

from lanhearts.archive.moments import Moments
from lanhearts.i18n import _
from lanhearts.rules import Deal
from lanhearts.ui import archive_words, words
from lanhearts.views import DealResult, SeatView, TableView


class Cursor:
    def __init__(self, match: TableView, deal_index: int) -> None:
        self.match = match
        self.open_deal(deal_index)

    def open_deal(self, index: int) -> None:
        self.deal_index = index % len(self.match.results)
        self.moments = Moments(self.result.position)
        self.moment = 0

    def go(self, moment: int) -> None:
        self.moment = max(0, min(moment, len(self.moments) - 1))

    def step(self, way: int, *, trick: bool = False) -> None:
        """One card or trick on or back; from either end of a deal, into the next one that way."""
        if 0 <= self.moment + way < len(self.moments):
            self.go(self.moments.next_trick(self.moment, way) if trick else self.moment + way)
        elif self.has_deal(way):
            self.open_deal(self.deal_index + way)
            self.go(0 if way > 0 else len(self.moments))

    def can_step(self, way: int) -> bool:
        return 0 <= self.moment + way < len(self.moments) or self.has_deal(way)

    def has_deal(self, way: int) -> bool:
        return 0 <= self.deal_index + way < len(self.match.results)

    @property
    def result(self) -> DealResult:
        return self.match.results[self.deal_index]

    @property
    def deal(self) -> Deal:
        return self.moments[self.moment]

    @property
    def at_end(self) -> bool:
        return self.moment == len(self.moments) - 1

    def table(self, seat: int) -> TableView:
        """The table as a spectator would have seen it then, had the hands been open."""
        result, scored = self.result, self.deal.phase == "over"
        scores = result.scores if scored else result.position.scores
        return replace(
            self.match,
            you=None,
            phase="between" if scored else "pass" if self.deal.passing else "play",
            seats=tuple(
                SeatView(**asdict(each), bot=not each.person, score=score)
                for each, score in zip(result.players, scores, strict=True)
            ),
            deal=self.moments.view(self.moment, seat, self.deal_index),
            results=self.match.results[: self.deal_index + scored],
            winners=self.match.winners if scored and not self.has_deal(1) else (),
            # A finished trick lies on the table until the next step, however long that takes.
            pace=1.0 if scored else math.inf,
            must_move=False,
            hint=(),
            hold=None,
            claimed=None,
        )

    def caption(self, seat: int) -> str:
        """What has just happened; the pass is told from the side of `seat`."""
        deal, result = self.deal, self.result
        if self.at_end:
            return self._ending()
        if deal.trick:
            player, card = deal.trick[-1]
            leads = len(deal.trick) == 1
            sentence = _("{name} leads {card}.") if leads else _("{name} plays {card}.")
            return sentence.format(name=self._name(player), card=card.label)
        if deal.tricks:
            return archive_words.trick_taken(result, deal.tricks[-1])
        return self._passing(seat)

    def _passing(self, seat: int) -> str:
        position = self.result.position
        offset = position.rules.pass_offset(position.deal)
        if not offset:
            return _("Nobody passes in this deal.")
        if self.deal.passing:
            giver, sentence = seat, _("{giver} will pass {cards} to {receiver}.")
        else:
            giver, sentence = seat - offset, _("{receiver} got {cards} from {giver}.")
        gift = archive_words.labels(position.passes[giver % position.rules.players] or ())
        return sentence.format(
            giver=self._name(giver), receiver=self._name(giver + offset), cards=gift
        )

    def _ending(self) -> str:
        result = self.result
        if result.cheat or not result.verified:
            return words.verdict(result)
        said = [words.moon(result) or archive_words.trick_taken(result, self.deal.tricks[-1])]
        return " ".join([*said, words.winners(self.table(0))]).strip()

    def _name(self, seat: int) -> str:
        players = self.result.players
        return words.player_name(players[seat % len(players)])
