"""Headless Chromium, and a guest who taps at a phone-sized page in it."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.needs import chromium_path
from tests.ui.phone.guest import PATIENCE_S, UPRIGHT, Guest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium(program=None):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program or chromium_path(), args=FLAGS)
        yield browser
        browser.close()


class Phone(Guest):
    """One browser profile."""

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

    def visit(self, url):
        self.page.goto(url)

    def reload(self):
        self.page.reload()

    def back(self):
        self.page.go_back()

    def js(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def tap_at(self, x, y):
        self.page.touchscreen.tap(x, y)

    def type(self, selector, text):
        self.page.fill(selector, text)

    def turn(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def wait(self, seconds):
        self.page.wait_for_timeout(seconds * 1000)

    def first_load_kb(self, url):
        """With an empty cache, until the table has all its pictures; headers included."""
        asked, sizes = [], []
        network = self.context.new_cdp_session(self.page)
        network.on("Network.requestWillBeSent", asked.append)
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        network.on("Network.loadingFailed", lambda _: sizes.append(0))
        network.send("Network.enable")
        network.send("Network.clearBrowserCache")
        self.come_in(url).sees(".plate")
        self.until(lambda: len(sizes) >= len(asked) > 52)
        network.detach()
        return sum(sizes) / 1000, len(sizes)
