"""Headless Chromium, and a guest who taps at a phone-sized page in it."""

import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

UPRIGHT, SIDEWAYS, LAPTOP = (360, 640), (640, 360), (1280, 720)
PATIENCE_S = 60
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=PATIENCE_S * 1000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield browser
        browser.close()


class Phone:
    """One browser profile. Script errors, CSP reports and alerts end up in `trouble`."""

    def __init__(self, browser, size=UPRIGHT, *, language="en", motion=False, density=1):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            locale=language,
            device_scale_factor=density,
            reduced_motion="no-preference" if motion else "reduce",
        )
        self.context.set_default_timeout(PATIENCE_S * 1000)
        self.trouble = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.trouble.append(error.stack))
        page.on("dialog", lambda dialog: (self.trouble.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda said: "Policy" in said.text and self.trouble.append(said.text))
        return page

    def wipe(self):
        self.page.evaluate("() => { try { localStorage.clear() } catch {} }")
        self.page.goto("about:blank")
        self.trouble.clear()

    def come_in(self, url, name="Ani", language=None):
        self.page.goto(url)
        if language:
            self.press(language)
        self.page.fill("#name", name)
        self.page.tap("form .primary")
        expect(self.page.locator("#game")).to_be_visible()
        return self

    def sit(self, url, name, language=None):
        self.come_in(url, name, language).page.tap("#offer .primary")
        expect(self.page.locator(".plate.own")).to_contain_text(name)
        return self

    def turn(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).last.tap()

    def card(self, card):
        return self.page.locator(f"#hand [data-card='{card}']")

    def tap_card(self, card):
        # By its index, since the next card covers the rest.
        box = self.card(card).bounding_box()
        self.page.touchscreen.tap(box["x"] + 20, box["y"] + 28)

    def confirm(self):
        box = self.page.locator("#confirm:enabled").bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def cards(self, which="#hand [data-card]"):
        return self.page.locator(which).evaluate_all("all => all.map((one) => one.dataset.card)")

    def playable(self):
        return self.cards(".must-move #hand .legal")

    def choose(self):
        """Tap the first cards that may be passed or played, and return one of them."""
        legal = self.playable()
        passing = self.page.get_attribute("#game", "data-phase") == "pass"
        for card in legal[: 3 if passing else 1]:
            self.tap_card(card)
        return legal[0]

    def move(self):
        card = self.choose()
        self.confirm()
        expect(self.card(card)).to_have_count(0)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := condition()):
            assert time.monotonic() < deadline, f"gave up waiting; trouble: {self.trouble}"
            self.page.wait_for_timeout(20)
        return found
