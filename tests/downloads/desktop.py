"""A screen with no way into the programs on it: only what a person would see."""

import io
import os
import subprocess
import time
from pathlib import Path

import numpy as np
import pygame

PATIENCE_S = 120


def until(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.5)
    return found


class Desktop:
    def __init__(self, display):
        self.environment = os.environ | display

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def window(self):
        _root, *found = self.xdotool("search", "--onlyvisible", "--maxdepth", 1, "").split()
        return found[-1] if found else None

    def picture(self, window):
        command = ["import", "-silent", "-window", window, "bmp:-"]
        taken = subprocess.run(command, env=self.environment, capture_output=True, timeout=60)
        return pygame.image.load(io.BytesIO(taken.stdout)) if taken.stdout else None

    def await_hand(self, name):
        """Until cards, face up, fill the near edge of the table."""
        window = until(self.window, "the window")

        def hand():
            if not (picture := self.picture(window)):
                return None
            near = pygame.surfarray.array3d(picture)[:, picture.get_height() * 3 // 4 :]
            return picture if 0.15 < np.mean(near.min(axis=2) > 200) < 0.7 else None

        picture = until(hand, "a hand of cards")
        if folder := os.environ.get("LANHEARTS_SCREENSHOTS"):
            pygame.image.save(picture, Path(folder, f"{name}.png"))

    def dismiss_dialog(self, process):
        """The program must stay for as long as its dialog does. Returns its exit status."""
        window = until(lambda: self.window() or process.poll() is not None, "the dialog")
        assert process.poll() is None

        def dismissed():
            self.xdotool("windowfocus", window, "key", "Return")
            return process.poll() is not None

        until(dismissed, "the dialog to close")
        return process.returncode
