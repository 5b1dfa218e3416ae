"""Quiet sounds, synthesised on first use: paper is shaped noise, and chimes are struck bars."""

import logging
import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lanhearts.ui.window.speaker import HEADER, RATE, READY

log = logging.getLogger(__name__)

Name = Literal["deal", "card", "gather", "turn", "hearts", "queen", "moon", "win", "refuse", "chat"]
Wave = NDArray[np.float64]


def _paper(seconds: float, pitch_hz: float, attack_s: float, seed: int = 0) -> Wave:
    at_s = np.arange(round(seconds * RATE)) / RATE
    # numpy.random would add 6 MB to the window.
    spectrum = np.fft.rfft(np.frombuffer(random.Random(seed).randbytes(len(at_s)), np.int8))
    octaves = np.log2((np.fft.rfftfreq(len(at_s), 1 / RATE) + 1) / pitch_hz)
    noise = np.fft.irfft(spectrum * np.exp(-(octaves**2) / 1.6), len(at_s))
    envelope = np.minimum(at_s / attack_s, 1) * (1 - at_s / seconds) ** 3
    return np.asarray(noise / np.abs(noise).max() * envelope)


def _bar(note: float, seconds: float) -> Wave:
    """`note` is a MIDI number: 69 is the A at 440 Hz."""
    at_s = np.arange(round(seconds * RATE)) / RATE
    phase = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * at_s
    partials = ((1, 1.0), (2, 0.3), (4, 0.12))
    tone = sum(gain * np.sin(phase * n) * np.exp(-at_s * 3 * n / seconds) for n, gain in partials)
    return np.asarray(tone * np.minimum(at_s / 0.004, 1) * (1 - at_s / seconds))


def _mix(peak: float, *parts: tuple[float, Wave]) -> Wave:
    """Waves that each start after some seconds."""
    mixed = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mixed[round(start * RATE) :][: len(wave)] += wave
    return np.asarray(mixed * peak / np.abs(mixed).max())


def _tune(peak: float, step_s: float, ring_s: float, *notes: float) -> Wave:
    return _mix(peak, *((index * step_s, _bar(note, ring_s)) for index, note in enumerate(notes)))


RECIPES: dict[Name, Callable[[], Wave]] = {
    "deal": lambda: _mix(0.14, *((n * 0.07, _paper(0.07, 2600, 0.006, n)) for n in range(15))),
    "card": lambda: _mix(0.22, (0, _paper(0.06, 2200, 0.002)), (0.004, _paper(0.09, 260, 0.003))),
    "gather": lambda: _mix(0.12, (0, _paper(0.3, 1700, 0.1)), (0.2, _paper(0.2, 2600, 0.04))),
    "turn": lambda: _tune(0.2, 0.11, 0.6, 76, 81),
    "hearts": lambda: _tune(0.2, 0.07, 0.6, 93, 88, 84, 81),
    "queen": lambda: _tune(0.3, 0.12, 1.0, 57, 51, 45),
    "moon": lambda: _tune(0.24, 0.13, 1.5, 60, 67, 72, 76, 79, 83, 86, 91),
    "win": lambda: _tune(0.26, 0.12, 1.0, 67, 72, 76, 79, 76, 79, 84),
    "refuse": lambda: _tune(0.16, 0.09, 0.14, 55, 52),
    "chat": lambda: _tune(0.12, 0.05, 0.2, 84, 88),
}


_Order = tuple[float, Name, float] | Literal["stop", "end"]  # asked for at, sound, gain
_SPEAKER = "from lanhearts.ui.window.speaker import main; main()"
_LATE_S = 0.3  # after this a sound would belong to another move


class Sounds:
    """Silent until `open`. No method waits for the audio device, which another process holds."""

    def __init__(self, muted: bool, volume: float = 1.0) -> None:
        self.volume = volume  # 0 to 1
        self._muted = muted
        self._opened = False
        self._speaker: subprocess.Popen[bytes] | None = None
        self._waiting = SimpleQueue[_Order]()

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        if muted != self._muted:
            self._muted = muted
            self._waiting.put("stop")
            if self._opened:
                self.open()

    def open(self) -> None:
        """Take the device once sound is wanted. If there was none, unmuting looks again."""
        self._opened = True
        if self._muted or self._is_running():
            return
        self._waiting.put("end")
        self._waiting = SimpleQueue()
        with suppress(OSError):
            self._speaker = subprocess.Popen(
                [sys.executable, "-P", "-c", _SPEAKER],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
            threading.Thread(target=_feed, args=[self._speaker, self._waiting], daemon=True).start()

    def play(self, name: Name) -> None:
        if not self._muted and self.volume > 0 and self._is_running():
            # The ear hears the square as an even scale.
            self._waiting.put((time.monotonic(), name, min(self.volume, 1.0) ** 2))

    def close(self) -> None:
        self._opened = False
        self._waiting.put("end")
        if self._speaker:
            self._speaker.kill()

    def _is_running(self) -> bool:
        return self._speaker is not None and self._speaker.poll() is None


def _feed(speaker: subprocess.Popen[bytes], waiting: SimpleQueue[_Order]) -> None:
    assert speaker.stdin and speaker.stdout
    with suppress(OSError), speaker:
        if not speaker.stdout.read(len(READY)):
            log.info("There is no audio device")
            return
        waves = {name: (recipe() * 32767).astype(np.int16) for name, recipe in RECIPES.items()}
        while (order := waiting.get()) != "end":
            samples = b""
            if order != "stop":
                asked_at, name, gain = order
                if time.monotonic() > asked_at + _LATE_S:
                    continue
                samples = (waves[name] * gain).astype(np.int16).tobytes()
            speaker.stdin.write(HEADER.pack(len(samples)) + samples)
            speaker.stdin.flush()
