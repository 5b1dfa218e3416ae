"""The table as the window uses it: views and input in, frames and moves out."""

import math

import pygame

from lanhearts.i18n import language
from lanhearts.rules import Card, Hand
from lanhearts.settings import Settings
from lanhearts.ui.cast import EMOTE_MOODS
from lanhearts.ui.window.kit import icons
from lanhearts.ui.window.scene.animator import Animator
from lanhearts.ui.window.scene.backdrops import backdrop, lay
from lanhearts.ui.window.scene.bubbles import Bubble
from lanhearts.ui.window.scene.last_trick import last_trick_panel
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.picking import Action, CardRefused
from lanhearts.ui.window.scene.picture import Picture
from lanhearts.ui.window.scene.shapes import centre
from lanhearts.ui.window.scene.sounds import Sounds
from lanhearts.views import TableView

_EMOTE_S = 3.0
_SMALLEST = (320, 240)


class TableScene:
    """`now` is in seconds, on any clock that does not run backwards.

    `open_hands` makes room for everyone's cards to lie face up during play, as in a replay.
    """

    def __init__(
        self, size: tuple[int, int], settings: Settings, sounds: Sounds, open_hands: bool = False
    ) -> None:
        self.show_last_trick = False
        self.show_plates = True
        self._size, self._settings = size, settings
        self._shape: object = None
        self.open_hands = open_hands
        self._animator = Animator(Layout(_SMALLEST, 4, False, settings), settings, sounds)
        self._picker = self._animator.picker
        self._bubbles: dict[int, Bubble] = {}
        self._panel: tuple[object, pygame.Surface] | None = None
        self._drawn: object = None
        self._drawn_at = -math.inf
        self.configure(settings)

    def resize(self, size: tuple[int, int]) -> None:
        self._size = size
        self._lay_out(self._animator.view)

    def configure(self, settings: Settings) -> None:
        self._settings = self._animator.settings = settings
        self._picker.one_click = settings.one_click
        self._lay_out(self._animator.view)

    def show(self, view: TableView, now: float) -> None:
        """Any view may follow any other."""
        self._lay_out(view)
        self._animator.show(view, now)

    def _lay_out(self, view: TableView | None) -> None:
        settings, animator = self._settings, self._animator
        size = (max(_SMALLEST[0], self._size[0]), max(_SMALLEST[1], self._size[1]))
        seats, tv = (view.rules.players, view.you is None) if view else (4, False)
        style = (settings.large_indices, settings.four_colours, settings.card_back, settings.felt)
        shape = (size, seats, tv, self.open_hands, settings.flat_view, style)
        if shape == self._shape:
            return
        self._shape = shape
        animator.layout = self._picker.layout = Layout(size, seats, tv, settings, self.open_hands)
        self._picture = Picture(animator, arriving=self._drawn is None)
        if view is animator.view:
            animator.cut()
        else:
            animator.view = None

    @property
    def layout(self) -> Layout:
        return self._animator.layout

    @property
    def angle(self) -> int:
        """The seat at the bottom."""
        return self._animator.angle

    @angle.setter
    def angle(self, seat: int) -> None:
        view = self._animator.view
        seat = seat % view.rules.players if view else seat
        if seat != self.angle:
            self._animator.angle = seat
            self._animator.cut()

    @property
    def focused(self) -> bool:
        """Whether keys go to the hand. The focus shows until the mouse is used."""
        return self._picker.focused

    @focused.setter
    def focused(self, focused: bool) -> None:
        self._picker.focused = focused

    @property
    def selected(self) -> Hand:
        return self._picker.selected

    @property
    def can_confirm(self) -> bool:
        return self._picker.can_confirm

    def confirm(self, now: float) -> list[Action]:
        actions = self._picker.confirm(now)
        self._animator.advance(now)
        return actions

    def handle(self, event: pygame.Event, now: float) -> list[Action]:
        self._picker.expire(now)
        actions = self._picker.handle(event, now)
        if event.type != pygame.MOUSEMOTION:  # those come in floods; the next frame will do
            self._animator.advance(now)
        for action in actions:
            if isinstance(action, CardRefused):
                self._animator.cards.shake(action.card, now)
        return actions

    def card_rect(self, card: Card) -> pygame.Rect | None:
        """An area in which a click hits this card of the viewer's hand."""
        return self._picker.card_rect(card)

    def seat_at(self, pos: tuple[int, int]) -> int | None:
        """Whose plate or face is here."""
        places = self.layout.places
        for place, spot in enumerate(places):
            if spot.plate.collidepoint(pos) or spot.head.collidepoint(pos):
                return (place + self.angle) % len(places)
        return None

    def emote(self, seat: int, emote: str, now: float) -> None:
        picture = icons.emote(emote, round(52 * self.layout.plate_unit))
        self._bubbles[seat] = Bubble(picture, now + _EMOTE_S, EMOTE_MOODS.get(emote))

    def say(self, seat: int, text: str, now: float) -> None:
        self._bubbles[seat] = Bubble(text, now + _EMOTE_S + min(4.0, len(text) / 15))

    def draw(self, surface: pygame.Surface, now: float) -> None:
        animator, layout = self._animator, self.layout
        animator.advance(now)
        self._bubbles = {seat: b for seat, b in self._bubbles.items() if now < b.ends_at}
        if not (animator.view and (moment := animator.moment)):
            lay(surface, self._backdrop(), layout.size)
        else:
            emoted = {seat: bubble.mood for seat, bubble in self._bubbles.items() if bubble.mood}
            self._picture.plates = self.show_plates
            self._picture.draw(surface, self._backdrop(), moment, emoted, now)
            for seat, bubble in self._bubbles.items():
                bubble.draw(surface, layout, moment.place(seat))
            if self.show_last_trick:
                centre(surface, self._last_trick(moment.view), layout.middle)
        self._drawn, self._drawn_at = self._state(), now

    def needs_frame(self, now: float) -> bool:
        """Whether a frame drawn now would differ from the last one."""
        animator = self._animator
        animated = not self._settings.reduced_motion
        wake = self.next_wake(self._drawn_at)
        return (
            self._drawn != self._state()
            or self._drawn_at < max(animator.cards.lands_at, self._picture.figures.rest_at)
            or self._picture.painter.behind
            or self._picture.figures.behind
            or (wake is not None and wake <= now)
            or (animated and any(effect.starts_at <= now for effect in animator.effects))
        )

    def next_wake(self, now: float) -> float | None:
        """When a still table next changes without a view or any input."""
        times = [*self._animator.deadlines, *(bubble.ends_at for bubble in self._bubbles.values())]
        return min((max(at, now) for at in times if at > self._drawn_at), default=None)

    def busy_until(self, now: float) -> float:
        """When the cards and the moments will have had their time."""
        return max(now, self._animator.busy_until)

    def _backdrop(self) -> pygame.Surface:
        return backdrop(self.layout.size, self._settings, whole=self.layout.tv, lean=True)

    def _last_trick(self, view: TableView) -> pygame.Surface:
        key = (view.deal and view.deal.tricks[-1:], view.seats, self._shape, language())
        if self._panel is None or self._panel[0] != key:
            self._panel = (key, last_trick_panel(view, self.layout, self._settings))
        return self._panel[1]

    def _state(self) -> object:
        """All that a still picture depends on."""
        bubbles = [(seat, id(bubble), bubble.ends_at) for seat, bubble in self._bubbles.items()]
        shown = (self.angle, self.show_last_trick, self.show_plates)
        looks = (self._shape, shown, language(), id(self._backdrop()))
        return self._animator.staging(), looks, bubbles
