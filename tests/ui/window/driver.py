"""Works the window as a player does, with no real window and no node."""

import pygame

from lanhearts.settings import Settings
from lanhearts.ui.window.app import App
from lanhearts.ui.window.router import Router
from lanhearts.views import AppView


class FakeClient:
    def __init__(self, view):
        self.view, self.sent, self.failure = view, [], None

    def send(self, intent):
        self.sent.append(intent)

    def subscribe(self, changed):
        pass


def at_table(table, **fields):
    return AppView(**{"name": "Ani", "person": "p0", "stage": "table", "table": table} | fields)


class Driver:
    def __init__(
        self,
        view=None,
        *,
        size=(800, 600),
        first_intent=None,
        ask_name=False,
        client=None,
        **chosen,
    ):
        pygame.display.init()
        self.now = 100.0
        self.client = client or FakeClient(view or AppView(name="Ani", person="p0"))
        self.sent = self.client.sent
        self.surface = pygame.Surface(size)
        settings = Settings(**{"muted": True, "tips": False} | chosen)
        self.app = App(self.client, settings, clock=lambda: self.now)
        Router(self.app, first_intent, ask_name=ask_name)
        self.draw()

    def draw(self):
        self.app.draw(self.surface)
        return self

    def wait(self, seconds):
        self.now += seconds
        return self.draw()

    def show(self, view):
        self.client.view = view if isinstance(view, AppView) else at_table(view)
        return self.draw()

    @property
    def text(self):
        return " ".join(self.app.ui.written)

    @property
    def controls(self):
        return self.app.screen.controls

    def event(self, kind, **fields):
        self.app.handle(pygame.Event(kind, fields))
        return self.draw()

    def click_at(self, position):
        self.now += 0.5
        self.app.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=1))
        return self.event(pygame.MOUSEBUTTONUP, pos=position, button=1)

    def click(self, *keys):
        """By a control's key, which is its label unless it has one of its own."""
        for key in keys:
            control = self._find(key)
            if control.scroll and control.visible != control.rect:
                control.scroll.reveal(control.rect)
                control = self.draw()._find(key)
            assert self.controls.at(control.visible.center) is control, f"{key} is covered"
            self.click_at(control.visible.center)
        return self

    def click_card(self, card):
        return self.click_at(self.app.screen.scene.card_rect(card).center)

    def press(self, *names, mod=0):
        for name in names:
            focused = self.controls.find(self.controls.focus)
            if focused and name in ("return", "space"):
                self.now = max(self.now, self.app.arming.armed_at(focused))
            self.event(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod)
        return self

    def type(self, text):
        return self.event(pygame.TEXTINPUT, text=text)

    def tab_to(self, key):
        for _ in range(len(self.controls.drawn) + 1):
            if self.controls.focus == key:
                return self
            self.press("tab")
        raise AssertionError(f"Tab never reaches {key}")

    def _find(self, key):
        control = self.controls.find(key)
        assert control, f"no {key} among {[each.key for each in self.controls.drawn]}"
        return control
