"""Quiet sounds, synthesised on first use: paper is shaped noise, and chimes are struck bars."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray

Name = Literal["deal", "card", "gather", "turn", "hearts", "queen", "moon", "win", "refuse", "chat"]
Wave = NDArray[np.float64]

RATE = 44100


def _paper(seconds: float, pitch_hz: float, attack_s: float, seed: int = 0) -> Wave:
    time = np.arange(round(seconds * RATE)) / RATE
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=len(time)))
    octaves = np.log2((np.fft.rfftfreq(len(time), 1 / RATE) + 1) / pitch_hz)
    noise = np.fft.irfft(spectrum * np.exp(-(octaves**2) / 1.6), len(time))
    envelope = np.minimum(time / attack_s, 1) * (1 - time / seconds) ** 3
    return np.asarray(noise / np.abs(noise).max() * envelope)


def _bar(note: float, seconds: float) -> Wave:
    """`note` is a MIDI number: 69 is the A at 440 Hz."""
    time = np.arange(round(seconds * RATE)) / RATE
    phase = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * time
    partials = ((1, 1.0), (2, 0.3), (4, 0.12))
    tone = sum(gain * np.sin(phase * n) * np.exp(-time * 3 * n / seconds) for n, gain in partials)
    return np.asarray(tone * np.minimum(time / 0.004, 1) * (1 - time / seconds))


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


class Sounds:
    """The audio device opens on a thread, and only once sound is wanted."""

    def __init__(self, muted: bool) -> None:
        self._ready: dict[Name, pygame.mixer.Sound] = {}
        self._opener: threading.Thread | None = None
        self.muted = muted

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        if not muted and self._opener is None:
            self._opener = threading.Thread(target=self._open, name="sounds", daemon=True)
            pygame.register_quit(self._close)
            self._opener.start()
        elif muted and self._ready and pygame.mixer.get_init():
            pygame.mixer.stop()

    def play(self, name: Name) -> None:
        if not self._muted and name in self._ready:
            with suppress(pygame.error):
                self._ready[name].play()

    def _open(self) -> None:
        with suppress(pygame.error, NotImplementedError):  # no device, or no mixer in this pygame
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
            self._ready = {
                name: pygame.mixer.Sound(buffer=(recipe() * 32767).astype(np.int16).tobytes())
                for name, recipe in RECIPES.items()
            }

    def _close(self) -> None:
        """SDL must not shut down under the thread that is opening it."""
        if self._opener:
            self._opener.join(timeout=2)
        self._ready = {}
