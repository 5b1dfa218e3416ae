"""WebKit, which is Safari's engine, and Firefox, each on a private screen through WebDriver."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.ui.phone.guest import PATIENCE_S, Guest
from tests.ui.phone.laptop import LOOPBACK
from tests.ui.phone.screen import running, xvfb

PROGRAMS = {"webkit": "WebKitWebDriver", "firefox": "geckodriver"}
NOTE_TROUBLE = """() => {
  window.trouble = [];
  addEventListener("error", ({ message }) => trouble.push(message));
  addEventListener("unhandledrejection", ({ reason }) => trouble.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => trouble.push(event.violatedDirective));
}"""


def _capabilities(engine):
    if engine == "firefox":
        return {"moz:firefoxOptions": {"binary": shutil.which("firefox")}}
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    return {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}


@contextmanager
def driven(engine, folder):
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    with xvfb(1400, 1000) as display:
        plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "LANGUAGE": "en"}
        env = os.environ | plain | {"DISPLAY": display, "HOME": str(folder), "no_proxy": LOOPBACK}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with running(PROGRAMS[engine], f"--port={port}", env=env, **quiet):
            phone = DrivenPhone(port, _capabilities(engine))
            try:
                yield phone
            finally:
                phone.ask("", method="DELETE")


class DrivenPhone(Guest):
    def __init__(self, port, capabilities):
        self._port, self._session, self._trouble = port, "/session", []
        deadline = time.monotonic() + PATIENCE_S
        while self._session == "/session":
            assert time.monotonic() < deadline, "the driver did not start"
            time.sleep(0.05)
            with suppress(ConnectionRefusedError):
                opened = self.ask("", capabilities={"alwaysMatch": capabilities})
                self._session += f"/{opened['sessionId']}"

    def ask(self, path, method="POST", **body):
        link = HTTPConnection(LOOPBACK, self._port, timeout=2 * PATIENCE_S)
        try:
            link.request(
                method, self._session + path, json.dumps(body) if method == "POST" else None
            )
            answer = link.getresponse()
            value = json.load(answer)["value"]
        finally:
            link.close()
        assert answer.status == 200, value
        return value

    @property
    def trouble(self):
        self._trouble += self.js("() => window.trouble?.splice(0) ?? []")
        return self._trouble

    def js(self, function, argument=None):
        return self.ask(
            "/execute/sync", script=f"return ({function})(arguments[0])", args=[argument]
        )

    def _load(self, path, **body):
        self._trouble = self.trouble
        self.ask(path, **body)
        self.js(NOTE_TROUBLE)

    def visit(self, url):
        self._load("/url", url=url)

    def reload(self):
        self._load("/refresh")

    def back(self):
        self.js("() => history.back()")

    def tap_at(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.ask("/actions", actions=[{"type": "pointer", "id": "finger", "actions": steps}])

    def type(self, selector, text):
        (field,) = self.ask("/element", using="css selector", value=selector).values()
        self.ask(f"/element/{field}/clear")
        self.ask(f"/element/{field}/value", text=text)

    def turn(self, size):
        """As near as the window's own toolbar allows."""
        outer = self.ask("/window/rect", method="GET")
        width, height = self.js("() => [innerWidth, innerHeight]")
        frame = outer["width"] - width, outer["height"] - height
        self.ask("/window/rect", width=size[0] + frame[0], height=size[1] + frame[1])
        self.until(lambda: self.js("() => innerHeight") == size[1])

    def wait(self, seconds):
        time.sleep(seconds)

    def wipe(self):
        self.js("() => { try { localStorage.clear() } catch {} }")
        self.visit("about:blank")
        self._trouble = []
