"""Draws one frame of the table, from the felt up."""

import math
from collections.abc import Mapping

import pygame

from lanhearts.rules import Card
from lanhearts.ui.cast import Mood
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene.animator import Animator
from lanhearts.ui.window.scene.arrangement import Layer, Moment, Spot
from lanhearts.ui.window.scene.backdrops import lay
from lanhearts.ui.window.scene.camera import Pose, Quad, area, point_on
from lanhearts.ui.window.scene.figures import Figures
from lanhearts.ui.window.scene.marks import draw_marks, mark_trick
from lanhearts.ui.window.scene.motion import Snapshot
from lanhearts.ui.window.scene.plates import draw_plate
from lanhearts.ui.window.scene.shapes import badge, centre, icon
from lanhearts.ui.window.scene.sprites import Painter, Shadow, Showing
from lanhearts.views import TableView

RECEIVED = (28, 92, 196)
_RECEIVED_RING = (120, 190, 255)


class Picture:
    """Lasts as long as its animator's layout and the style of the cards."""

    def __init__(self, animator: Animator, arriving: bool) -> None:
        self._animator, self._layout = animator, animator.layout
        self.painter = Painter(self._layout.size, self._layout.unit, animator.settings)
        self.plates = True
        self._view: TableView | None = None
        self._known: Moment | None = None
        self.figures = Figures(self._layout, arriving)
        self._quads: dict[Pose, Quad] = {}

    def draw(
        self,
        surface: pygame.Surface,
        backdrop: pygame.Surface,
        moment: Moment,
        emoted: Mapping[int, Mood],
        now: float,
    ) -> None:
        animator, layout = self._animator, self._layout
        sightings = [piece.sight(now) for piece in animator.cards.pieces]
        sightings = sorted((seen for seen in sightings if not seen.buried), key=lambda s: s.depth)
        self._quads = {
            seen.pose: self._quads.get(seen.pose) or layout.camera.quad(seen.pose)
            for seen in sightings
        }
        # A card that has only just been played is not moving yet, and has not landed either.
        trick = [seen.piece for seen in sightings if seen.piece.spot.zone.kind == "trick"]
        lying = {piece.spot.card for piece in trick if piece.lands_at <= now}
        winner = play.card if (play := moment.winning) and play.card in lying else None
        showings = [self._showing(seen, winner) for seen in sightings]

        still = animator.settings.reduced_motion
        # Nobody reacts to a trick before its last card has landed.
        landing = len(lying) < len(trick)
        if not (landing and moment.holding and self._known and self._known.angle == moment.angle):
            self._known = moment
        known = self._known
        # A new view, a new face and a frame's worth of cards would together make a frame late.
        news, self._view = moment.view is not self._view, moment.view
        worked = self.figures.follow(known, emoted, -math.inf if still else now, news)
        self.painter.prepare(showings, 0.4 if news or worked else 1.0)

        lay(surface, backdrop, layout.size)
        self.figures.draw(surface, backdrop, now)
        draw_marks(surface, moment, layout, dealing=now < animator.dealt_at)
        below = sum(seen.depth[0] < Layer.PLATES for seen in sightings)
        for showing in showings[:below]:
            self.painter.paint(surface, showing)
        plates = self.plates and (layout.open_hands or not moment.laid_open)
        mark_trick(surface, moment, layout, lying)
        for seat in set(range(len(layout.places))) - {moment.angle}:
            if not (moment.laid_open or moment.hand(seat)):
                self.figures.draw_hands(surface, moment.place(seat))
            if plates:
                draw_plate(surface, known, seat, layout.places[moment.place(seat)])
        for seen, showing in zip(sightings[below:], showings[below:], strict=True):
            self.painter.paint(surface, showing)
            if (
                seen.depth[0] >= Layer.HAND
                and showing.card
                and not (showing.flying or area(showing.quad) < 0)
            ):
                self._badges(surface, moment, showing.card, showing.quad)
        if plates:
            draw_plate(surface, known, moment.angle, layout.places[0])
            self.figures.draw_portrait(surface, 0)
        for effect in animator.effects:
            if effect.starts_at <= now:
                effect.draw(surface, layout, moment.place(effect.seat), now, still)

    def _showing(self, seen: Snapshot, winner: Card | None) -> Showing:
        picker, piece = self._animator.picker, seen.piece
        card = piece.spot.card
        dim, ring, altitude = False, None, seen.altitude * 0.5
        if card and piece.spot.layer >= Layer.HAND:
            dim = bool(picker.legal) and card not in picker.legal
            if card is picker.in_focus:
                ring = theme.FOCUS
            if card in picker.selected:
                ring = theme.GOLD
            elif picker.is_fresh(card) and not (ring or dim or seen.altitude):
                ring = _RECEIVED_RING
            if piece.spot.layer == Layer.DRAGGED:
                altitude = 16 * self._layout.unit
        elif card and card is winner:
            ring = theme.GOLD
        flying = seen.moving and (altitude > 0 or seen.depth[0] < Layer.HAND)
        return Showing(
            piece.key,
            piece.face,
            self._quads[seen.pose],
            moving=seen.moving,
            flying=flying,
            small=piece.spot.layer == Layer.FANS,
            shadow=_shadow(piece.spot, in_the_air=altitude > 0),
            altitude_px=altitude,
            dim=dim,
            ring=ring,
        )

    def _badges(self, surface: pygame.Surface, moment: Moment, card: Card, quad: Quad) -> None:
        """In the strip of a card that its neighbour leaves in view."""
        view, px = moment.view, round(self._layout.card_px * 0.135)
        down = 0.52 if self._animator.settings.large_indices else 0.41
        if card in view.hint and card not in self._animator.picker.selected:
            # On the top edge, where the own plate cannot hide it.
            centre(surface, badge("star", px, theme.GOLD, theme.INK), point_on(quad, 0.1, -0.055))
        if view.deal and card in view.deal.received:
            centre(
                surface, badge("received", px, RECEIVED, theme.FOCUS), point_on(quad, 0.12, down)
            )
        if card is self._animator.picker.in_focus:
            above = -0.045 if card not in self._animator.picker.selected else 0.0
            centre(surface, icon("pointer", px, theme.FOCUS), point_on(quad, 0.3, above))


def _shadow(spot: Spot, in_the_air: bool) -> Shadow:
    """In a hand only an edge's shadow shows. Those of a deck being dealt would be 30 MB at 4K."""
    if spot.layer not in (Layer.HAND, Layer.FANS):
        return "whole"
    return "left" if spot.card and not in_the_air else "none"
