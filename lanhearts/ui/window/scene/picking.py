"""Choosing cards from one's own hand, by mouse or by keyboard."""

import math
from dataclasses import dataclass

import pygame

from lanhearts.rules import Card, Hand, cards
from lanhearts.ui.window.scene.arrangement import held
from lanhearts.ui.window.scene.camera import Point, Pose, contains, point_on
from lanhearts.ui.window.scene.layout import RAISE, Layout
from lanhearts.views import TableView
from lanhearts.views.intents import PassCards, PlayCard

DOUBLE_CLICK_S = 0.4
ANSWER_S = 2.5  # a move that the table has not taken by then goes back to the hand
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_HOME: -99, pygame.K_END: 99}


@dataclass(frozen=True)
class CardRefused:
    """The player reached for a card that cannot be used now. `code` is that of a Notice."""

    card: Card
    code: str


Action = PassCards | PlayCard | CardRefused


class Picker:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.one_click = False
        self.focused = False
        self.by_keyboard = True
        self.selected: Hand = ()
        self.sent: Hand = ()
        self.sent_until = math.inf
        self.hovered: Card | None = None
        self.cursor: Card | None = None
        self.dragged_to: Point | None = None
        self.pressed: Card | None = None
        self._pressed_at: Point = (0, 0)
        self._last_click: tuple[float, Point, Card | None] = (-math.inf, (0, 0), None)
        self._held: Hand = ()
        self._legal: Hand = ()
        self._refusals: dict[Card, str] = {}
        self._fresh: Hand = ()
        self._to_pass = 0
        self._question: object = None

    def follow(self, view: TableView, angle: int) -> None:
        deal = view.deal if view.you == angle else None
        self._held = held(deal, angle) if deal else ()
        self._legal = deal.legal if deal and view.must_move else ()
        self._refusals = deal.refusals if deal and view.must_move else {}
        self._to_pass = view.rules.pass_size if deal and deal.passing else 0
        unplayed = deal and len(self._held) == view.rules.hand_size
        self._fresh = deal.received if deal and unplayed else ()
        question = deal and (view.match, deal.attempt, deal.passing, len(deal.tricks), deal.legal)
        if question != self._question:
            self._question = question
            self.selected, self.sent, self.sent_until = (), (), math.inf
            if self.cursor not in self._legal:
                self.cursor = next((card for card in self._held if card in self._legal), None)
        if self.pressed not in self._held:
            self.pressed = self.dragged_to = None

    @property
    def hand(self) -> Hand:
        return tuple(card for card in self._held if card not in self.sent)

    @property
    def legal(self) -> Hand:
        return () if self.sent else self._legal

    @property
    def can_confirm(self) -> bool:
        return bool(self.legal) and len(self.selected) == (self._to_pass or 1)

    @property
    def in_focus(self) -> Card | None:
        """The card that shows the keyboard's focus."""
        return (
            self.cursor if self.focused and self.by_keyboard and self.cursor in self.hand else None
        )

    def is_fresh(self, card: Card) -> bool:
        """Just received: it stands out until its holder first plays."""
        return card in self._fresh

    def expire(self, now: float) -> None:
        if now >= self.sent_until:
            self.sent, self.sent_until = (), math.inf

    def pose(self, card: Card, hand: Hand) -> Pose:
        if card is self.pressed and self.dragged_to:
            return self.layout.held_pose(self.dragged_to)
        if card in self.selected:
            raised = RAISE
        elif card is self.in_focus or (card is self.hovered and card in self.legal):
            raised = RAISE * 0.35
        elif self.legal and card not in self.legal:
            raised = -RAISE * 0.4
        else:
            raised = RAISE * 0.5 * (self.is_fresh(card) and not self.legal)
        return self.layout.hand_pose(hand.index(card), len(hand), raised)

    def card_at(self, point: Point) -> Card | None:
        """By where the cards belong, not where they fly: so a click never waits for them."""
        hand, layout = self.hand, self.layout
        for index, card in reversed(list(enumerate(hand))):
            poses = [layout.hand_pose(index, len(hand))]
            if card in self.selected or card is self.hovered or self.is_fresh(card):
                poses.append(self.pose(card, hand))
            if any(contains(layout.camera.quad(pose), point) for pose in poses):
                return card
        return None

    def card_rect(self, card: Card) -> pygame.Rect | None:
        hand, layout = self.hand, self.layout
        if card not in hand:
            return None
        index = hand.index(card)
        own, neighbour = (
            pygame.Vector2(point_on(layout.camera.quad(layout.hand_pose(each, len(hand))), 0, 0.35))
            for each in (index, index + 1)
        )
        side = (neighbour.x - own.x) / 2
        return pygame.Rect(0, 0, side, side).move_to(center=(own + neighbour) / 2)

    def confirm(self, now: float) -> list[Action]:
        if not self.can_confirm:
            return []
        self.sent, self.selected, self.sent_until = cards(self.selected), (), now + ANSWER_S
        return [PassCards(self.sent) if self._to_pass else PlayCard(self.sent[0])]

    def handle(self, event: pygame.Event, now: float) -> list[Action]:
        if event.type == pygame.KEYDOWN and self.focused and self.hand:
            return self._key(event.key, now)
        if event.type == pygame.MOUSEMOTION:
            self._point(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.by_keyboard, self.dragged_to = False, None
            self.pressed, self._pressed_at = self.card_at(event.pos), event.pos
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            return self._release(event.pos, now)
        elif event.type in (pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST):
            self.hovered = self.pressed = self.dragged_to = None
        return []

    def _point(self, point: Point) -> None:
        far = math.dist(point, self._pressed_at) > self.layout.card_px * 0.12
        if self.pressed in self.legal and (far or self.dragged_to):
            self.dragged_to = (point[0], point[1] + self.layout.card_px * 0.15)
        else:
            self.hovered = self.card_at(point)

    def _release(self, point: Point, now: float) -> list[Action]:
        card, self.pressed, self.dragged_to = self.pressed, None, None
        if card is None:
            return []
        travel = math.dist(point, self._pressed_at)
        if point[1] < self.layout.prompt.bottom and travel > self.layout.card_px * 0.4:
            refused = self._select(card)
            return refused if refused or self._to_pass else self.confirm(now)
        # An unsteady hand slides while it clicks; only a real journey to elsewhere is no click.
        if travel > self.layout.card_px * 0.12 and self.card_at(point) is not card:
            return []
        (then, there, that), self._last_click = self._last_click, (now, point, card)
        same_spot = that is card or math.dist(point, there) < 4 * self.layout.unit
        if same_spot and now - then < DOUBLE_CLICK_S:
            self._last_click = (then, there, that)
            return []
        self.cursor = card
        if card in self.selected:
            return self._put_back(card) if self._to_pass else self.confirm(now)
        refused = self._select(card)
        return self.confirm(now) if self.one_click and not (refused or self._to_pass) else refused

    def _key(self, key: int, now: float) -> list[Action]:
        hand, enter = self.hand, key in (pygame.K_RETURN, pygame.K_KP_ENTER)
        if not (enter or key in (*_STEPS, pygame.K_SPACE, pygame.K_UP, pygame.K_DOWN)):
            return []
        self.by_keyboard = True
        if self.cursor not in hand:
            self.cursor = hand[-1 if key in (pygame.K_END, pygame.K_LEFT) else 0]
            if key in _STEPS:
                return []
        card = self.cursor
        if key in _STEPS:
            self.cursor = hand[max(0, min(len(hand) - 1, hand.index(card) + _STEPS[key]))]
            return []
        if enter and self.can_confirm and (self._to_pass or card in self.selected):
            return self.confirm(now)
        if key == pygame.K_DOWN or (card in self.selected and key != pygame.K_UP):
            return self._put_back(card)
        refused = self._select(card)
        at_once = enter and self.one_click and not (refused or self._to_pass)
        return self.confirm(now) if at_once else refused

    def _select(self, card: Card) -> list[Action]:
        if card not in self.legal:
            reasons = {} if self.sent else self._refusals
            return [CardRefused(card, reasons.get(card, "not-your-turn"))]
        if not self._to_pass:
            self.selected = (card,)
        elif card not in self.selected:
            if self.can_confirm:
                return [CardRefused(card, "bad-pass")]
            self.selected = (*self.selected, card)
        return []

    def _put_back(self, card: Card) -> list[Action]:
        self.selected = tuple(each for each in self.selected if each is not card)
        return []
