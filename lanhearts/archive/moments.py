"""A finished deal as a row of moments to step through: the deal, the pass, then card by card."""

from contextlib import suppress
from dataclasses import replace

from lanhearts.rules import Deal, IllegalMove, Position
from lanhearts.views import DealView


class Moments:
    """A deal spoilt by cheating ends at the last moment that the rules allow."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._dealt = replace(position, passes=(None,) * position.rules.players, plays=())
        self._deals = [self._dealt.replay()]
        # The moment before the first card: 1 if a pass comes before it.
        self.opening = int(position.rules.pass_offset(position.deal) != 0)
        with suppress(IllegalMove):
            self._deals[self.opening :] = [replace(position, plays=()).replay()]
            for seat, card in position.plays:
                self._deals.append(self._deals[-1].play(seat, card))

    def __len__(self) -> int:
        return len(self._deals)

    def __getitem__(self, moment: int) -> Deal:
        return self._deals[moment]

    @property
    def last(self) -> Deal:
        return self._deals[-1]

    def before(self, play: int | None) -> int:
        """The moment at which a play, or with None the pass, is about to be made."""
        return 0 if play is None else min(self.opening + play, len(self) - 1)

    def next_trick(self, moment: int, step: int) -> int:
        """The nearest moment, forward or back, with no trick half played."""
        way = range(moment + step, len(self) if step > 0 else -1, step)
        return next((each for each in way if not self[each].trick), way[-1] if way else moment)

    def view(self, moment: int, seat: int, attempt: int) -> DealView:
        """Every hand open, and the pass as `seat` gave and received it."""
        position = self._dealt
        if moment >= self.opening:
            position = replace(self._position, plays=self._position.plays[: moment - self.opening])
        return DealView.of(replace(position, seat=seat), attempt=attempt, deal=self[moment])
