"""A scene with a clock, a surface and an ear, driven as the window drives it."""

import pygame

from lanhearts.settings import Settings
from lanhearts.ui.window.scene import TableScene


class Ear:
    muted = False

    def __init__(self):
        self.heard = []

    def play(self, name):
        self.heard.append(name)


class Stage:
    def __init__(self, *views, size=(800, 600), **settings):
        """Each view is given time to settle."""
        self.now, self.ear = 100.0, Ear()
        self.scene = TableScene(size, Settings(**settings), self.ear)
        self.surface = pygame.Surface(size)
        for view in views:
            self.show(view)
            self.wait(10)

    @property
    def animator(self):
        return self.scene._animator

    def show(self, view):
        self.scene.show(view, self.now)

    def wait(self, seconds):
        """Without drawing, which is most of a test's time."""
        for _step in range(round(seconds * 20)):
            self.now += 0.05
            self.animator.advance(self.now)

    def draw(self):
        self.scene.draw(self.surface, self.now)
        return pygame.image.tobytes(self.surface, "RGB")

    def settled(self):
        """The picture once the scene asks for no more frames."""
        picture = self.draw()
        for _frame in range(200):
            if not self.scene.needs_frame(self.now):
                return picture
            self.now += 0.1
            picture = self.draw()
        raise AssertionError("the scene never came to rest")

    def send(self, kind, **fields):
        return self.scene.handle(pygame.Event(kind, **fields), self.now)

    def drag(self, start, end):
        actions = self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        actions += self.send(pygame.MOUSEMOTION, pos=end)
        return actions + self.send(pygame.MOUSEBUTTONUP, pos=end, button=1)

    def click(self, card, after=1.0):
        self.now += after
        spot = self.scene.card_rect(card).center
        return self.drag(spot, spot)

    def press(self, *keys):
        return [action for key in keys for action in self.send(pygame.KEYDOWN, key=key)]

    def lying(self, kind):
        """The cards that belong in one kind of zone."""
        return [p.spot.card for p in self.animator.cards.pieces if p.spot.zone.kind == kind]
