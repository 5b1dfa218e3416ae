"""The real program in a real window, worked through the X server by xdotool."""

import ctypes
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from lanhearts.ui.window.arming import ARMING_S

ROOT = Path(__file__).resolve().parents[3]
PATIENCE_S = 90


class _XImage(ctypes.Structure):
    _fields_ = (("header", ctypes.c_int * 4), ("data", ctypes.c_void_p))


class RealWindow:
    def __init__(self, display, folder, *arguments, enter=()):
        """`enter` is put before the command, to run it on a host of a private LAN."""
        folder.mkdir(parents=True, exist_ok=True)
        self.report = folder / "frame.json"
        self.environment = os.environ | display | {"LANHEARTS_HOME": str(folder)}
        command = [sys.executable, "-m", "tests.ui.window.watched", self.report, *arguments]
        self.process = subprocess.Popen([*enter, *command], env=self.environment, cwd=ROOT)

    def until(self, condition):
        """The first frame that meets the condition."""
        deadline, frame = time.monotonic() + PATIENCE_S, None
        while time.monotonic() < deadline and self.process.poll() is None:
            frame = json.loads(self.report.read_text()) if self.report.exists() else None
            if frame and condition(frame):
                return frame
            time.sleep(0.02)
        raise AssertionError(f"exit code {self.process.poll()}, last frame {frame}")

    def at(self, screen):
        return self.until(lambda frame: frame["screen"] == screen)

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)

    def focus(self):
        self.xdotool("windowfocus", "--sync", self.until(bool)["window"])

    def click(self, *keys):
        for key in keys:
            self.until(lambda frame, key=key: key in frame["places"])
            time.sleep(ARMING_S)
            x, y = self.until(lambda frame, key=key: key in frame["places"])["places"][key]
            self.xdotool("mousemove", x, y, "click", 1)

    def press(self, *keys):
        time.sleep(ARMING_S)
        self.xdotool("key", *keys)

    def ask_to_close(self):
        """As the title bar's button does. There is no window manager to press."""
        xlib, server = self._connect()
        xlib.XInternAtom.restype = ctypes.c_ulong
        names = (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        protocols, delete = (xlib.XInternAtom(server, name, 0) for name in names)
        window, client_message = self.until(bool)["window"], 33
        event = (ctypes.c_ulong * 24)(client_message, 0, 0, 0, window, protocols, 32, delete)
        xlib.XSendEvent(server, ctypes.c_ulong(window), 0, ctypes.c_long(0), event)
        xlib.XCloseDisplay(server)

    def _connect(self):
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype, xlib.XGetImage.restype = ctypes.c_void_p, ctypes.POINTER(_XImage)
        return xlib, ctypes.c_void_p(xlib.XOpenDisplay(self.environment["DISPLAY"].encode()))

    def screenshot(self):
        """What the X server shows in the window, as rows of RGB pixels."""
        frame, (xlib, server) = self.until(bool), self._connect()
        (width, height), window = frame["size"], ctypes.c_ulong(frame["window"])
        all_planes, z_pixmap = ctypes.c_ulong(-1), 2
        image = xlib.XGetImage(server, window, 0, 0, width, height, all_planes, z_pixmap)
        pixels = ctypes.string_at(image.contents.data, width * height * 4)
        xlib.XCloseDisplay(server)
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., 2::-1].copy()

    def close(self):
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
