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
    def __init__(self, display, folder, *arguments):
        folder.mkdir(parents=True, exist_ok=True)
        self.report = folder / "frame.json"
        self.environment = os.environ | display | {"LANHEARTS_HOME": str(folder)}
        command = [sys.executable, "-m", "tests.ui.window.watched", self.report, *arguments]
        self.process = subprocess.Popen(command, env=self.environment, cwd=ROOT)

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

    def screenshot(self):
        """What the X server shows in the window, as rows of RGB pixels."""
        frame, xlib = self.until(bool), ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype, xlib.XGetImage.restype = ctypes.c_void_p, ctypes.POINTER(_XImage)
        server = ctypes.c_void_p(xlib.XOpenDisplay(self.environment["DISPLAY"].encode()))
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
