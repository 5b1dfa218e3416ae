"""Turns a stream of views into motion: what flies, what lingers, and what is heard when."""

import math

from lanhearts.i18n import _
from lanhearts.rules import Card, Play, Suit
from lanhearts.settings import Settings
from lanhearts.ui import words
from lanhearts.ui.window.scene.arrangement import Layer, Moment, Spot, arrange, deck
from lanhearts.ui.window.scene.effects import LASTS_S, Effect, Kind
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.marks import hearts_are_out
from lanhearts.ui.window.scene.motion import Cards
from lanhearts.ui.window.scene.picking import Picker
from lanhearts.ui.window.scene.plates import signed
from lanhearts.ui.window.scene.sounds import Name, Sounds
from lanhearts.views import DealView, TableView

HOLD_S = 1.15  # from a trick's last card leaving its hand until the trick is gathered
GATHERED_S = 0.55
_LATE_S = 0.3  # a sound that is later than this is dropped


class Animator:
    def __init__(self, layout: Layout, settings: Settings, sounds: Sounds) -> None:
        self.layout, self.settings, self._sounds = layout, settings, sounds
        self.cards, self.picker = Cards(), Picker(layout)
        self.view: TableView | None = None
        self.moment: Moment | None = None
        self.angle = 0
        self.effects: list[Effect] = []
        self.dealt_at = -math.inf
        self._gather_at: float | None = None
        self._open_at: float | None = None
        self._cues: list[tuple[float, Name]] = []
        self._staged: object = None

    def show(self, view: TableView, now: float) -> None:
        old, self.view = self.view, view
        angle, self.cards.tempo = self.angle, self._tempo()
        if view.you is not None and (old is None or old.you != view.you):
            self.angle = view.you
        self.angle %= view.rules.players
        self.picker.follow(view, self.angle)
        if old is None or (old.match, old.rules, angle) != (view.match, view.rules, self.angle):
            self._gather_at = self._open_at = None
            self.effects, self._cues = [], []
            self.cut()
            old = None
        before, deal = old and old.deal, view.deal
        if deal and before and (deal.attempt, deal.number) == (before.attempt, before.number):
            self._continue(before, deal, view, now)
        else:
            self._gather_at, self._open_at, self.dealt_at = None, None, -math.inf
            if deal and len(_plays(deal)) < 2 and view.phase in ("pass", "play"):
                self._deal(view, now)
            elif deal:
                self.cut()
        if old and len(view.results) == len(old.results) + 1 and deal:
            self._scored(view, now)
        self.advance(now)

    def cut(self) -> None:
        """Put every card in its place at once."""
        self.dealt_at = -math.inf
        if self.view:
            self.picker.layout = self.layout
            self.picker.follow(self.view, self.angle)
            self.cards.put(self._spots(self.view))

    def advance(self, now: float) -> None:
        """Let happen whatever is due, and send the cards to where they now belong."""
        self.picker.expire(now)
        self.cards.tempo = self._tempo()
        # Things start when they were due, so that a window that slept does not play them late.
        if self._gather_at is not None and (now >= self._gather_at or self.picker.sent):
            due, self._gather_at = min(now, self._gather_at), None
            self._cues.append((due, "gather"))
            self._restage(due)
        if self._open_at is not None and now >= self._open_at:
            due, self._open_at = self._open_at, None
            self._restage(due)
        self._restage(now)
        self.effects = [effect for effect in self.effects if now < effect.ends_at]
        for name in {name for at, name in self._cues if now - _LATE_S <= at <= now}:
            self._sounds.play(name)
        self._cues = [cue for cue in self._cues if cue[0] > now]

    @property
    def deadlines(self) -> list[float]:
        """When something will change of its own accord."""
        times = [self._gather_at, self._open_at, self.picker.sent_until]
        times += [at for at, _name in self._cues]
        times += [at for effect in self.effects for at in (effect.starts_at, effect.ends_at)]
        return [at for at in times if at is not None and at < math.inf]

    @property
    def busy_until(self) -> float:
        ends = [self.cards.lands_at, *(effect.ends_at for effect in self.effects)]
        if self._gather_at is not None:
            ends.append(self._gather_at + GATHERED_S * self.cards.tempo)
        return max(ends)

    def _tempo(self) -> float:
        """Flights are shorter when the table leaves less time between cards."""
        if self.settings.reduced_motion or self.view is None:
            return 0.0
        plays_itself = (self.view.deal and self.view.deal.settled) or self.view.claimed is not None
        hurried = plays_itself and self.view.phase == "play"
        return max(0.55, min(1.0, 0 if hurried else self.view.pace)) / self.settings.speed

    def _continue(self, before: DealView, deal: DealView, view: TableView, now: float) -> None:
        seen, plays = len(_plays(before)), _plays(deal)
        if len(plays) == seen:
            if before.passed != deal.passed or before.passing != deal.passing:
                self._cues.append((now, "gather"))
            return
        self._gather_at, self._open_at, self.dealt_at = None, None, -math.inf
        if deal.tricks and not deal.trick:
            self._gather_at = now + HOLD_S * max(1.0, view.pace) / self.settings.speed
        if len(plays) < seen:
            self.effects, self._cues = [], []
            return
        self._restage(now)
        on_table = self.moment.on_table if self.moment else ()
        broken = hearts_are_out(before)
        for seat, card in plays[seen:]:
            breaks = not broken and card.suit is Suit.HEARTS
            broken |= breaks
            if (seat, card) not in on_table or not (piece := self.cards.find(card)):
                continue
            lands_at = max(now, piece.lands_at - 0.1 * self.cards.tempo)
            self._cues.append((lands_at, "card"))
            if breaks:
                self._celebrate("hearts", _("Hearts are broken!"), seat, lands_at)
            elif card is Card.SQ:
                caption = _("Queen of spades {points}").format(
                    points=signed(view.rules.value(card))
                )
                self._celebrate("queen", caption, seat, lands_at)

    def _deal(self, view: TableView, now: float) -> None:
        self.effects = []
        spots = self._spots(view)
        stack = deck(len(view.rules.deck), self.layout)
        if any(piece.spot.zone.kind == "hand" for piece in self.cards.pieces):
            self.cards.put(stack)
        self.cards.deal(stack, spots, now)
        self.dealt_at = self.cards.lands_at
        self._cues.append((now, "deal"))

    def _scored(self, view: TableView, now: float) -> None:
        result = view.results[-1]
        if view.phase not in ("between", "over"):
            return
        if result.shooter is not None:
            self._celebrate("moon", words.moon(result), result.shooter, self._gather_at or now)
        if self._gather_at is not None:
            self._open_at = self._gather_at + GATHERED_S * self.cards.tempo

    def _celebrate(self, kind: Kind, caption: str, seat: int, at: float) -> None:
        for earlier in self.effects:  # they share one banner
            earlier.ends_at = min(earlier.ends_at, at)
        lasts = LASTS_S[kind] / min(2.0, self.settings.speed)
        self.effects.append(Effect(kind, caption, seat, at, at + lasts))
        self._cues.append((at, kind))

    def _restage(self, now: float) -> None:
        if self.view and self._staged != self.staging():
            self.cards.move(self._spots(self.view), now)

    def staging(self) -> object:
        """All that the cards' places depend on."""
        picker = self.picker
        choice = (picker.selected, picker.sent, picker.hovered, picker.in_focus, picker.dragged_to)
        return self.view, self._gather_at is None, self._open_at is None, choice

    def _spots(self, view: TableView) -> list[Spot]:
        picker, holding = self.picker, self._gather_at is not None
        scored = view.phase in ("between", "over") and bool(view.results)
        laid_open = self.layout.tv and scored and not holding and self._open_at is None
        self.moment = Moment(view, self.angle, holding, laid_open, picker.sent)
        self._staged = self.staging()
        spots, hand = arrange(self.moment, self.layout), picker.hand
        for index, spot in enumerate(spots):
            if spot.layer == Layer.HAND and spot.card and spot.card in hand:
                dragged = spot.card is picker.pressed and picker.dragged_to
                layer = Layer.DRAGGED if dragged else Layer.HAND
                spots[index] = spot._replace(pose=picker.pose(spot.card, hand), layer=layer)
        return spots


def _plays(deal: DealView) -> tuple[Play, ...]:
    return (*(play for trick in deal.tricks for play in trick.plays), *deal.trick)
