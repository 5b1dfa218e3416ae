"""Sounds are quiet, can be muted, and no audio device can hold the window up."""

import io
import sys
import time
from typing import get_args

import numpy as np
import pygame
import pytest

from lanhearts.ui.window import speaker
from lanhearts.ui.window.scene import Sounds, sounds
from lanhearts.ui.window.scene.sounds import RECIPES, Name


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setattr(sounds, "_LATE_S", 600)
    made = []

    def opened(program=sounds._SPEAKER, muted=False):
        monkeypatch.setattr(sounds, "_SPEAKER", program)
        made.append(Sounds(muted))
        made[-1].open()
        return made[-1]

    yield opened
    for each in made:
        each.close()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("name", get_args(Name))
def test_a_sound_is_quiet_and_starts_and_ends_without_a_click(name):
    wave = np.abs(RECIPES[name]())
    assert 0.05 < wave.max() < 0.35
    assert wave[0] < 0.001 and wave[-1] < 0.001


def test_the_volume_scales_what_is_heard_and_muting_stops_it(opened, tmp_path):
    heard = tmp_path / "heard"
    heard.touch()
    playing = opened(f"""
import numpy, pygame
from lanhearts.ui.window import speaker
def note(what): print(what, file=open({str(heard)!r}, "a"), flush=True)
class Sound(pygame.mixer.Sound):
    def play(self): note(max(memoryview(self.get_raw()).cast("h")))
pygame.mixer.Sound, pygame.mixer.stop = Sound, lambda: note("stop")
speaker.main()
""")
    for playing.volume in (1, 0, 0.5):
        playing.play("turn")
    playing.muted = True
    playing.play("turn")
    playing.muted = False
    until(lambda: heard.read_text().count("stop") == 2)
    loud, soft, *rest = heard.read_text().split()
    assert int(loud) / int(soft) == pytest.approx(4, rel=0.01)
    assert rest == ["stop", "stop"]


def test_an_idle_device_is_closed_and_opens_again_for_the_next_sound(opened, tmp_path):
    closed = tmp_path / "closed"
    closed.touch()
    playing = opened(f"""
import pygame
from lanhearts.ui.window import speaker
def quit(close=pygame.mixer.quit):
    print(pygame.mixer.get_init(), file=open({str(closed)!r}, "a"), flush=True)
    close()
pygame.mixer.quit, speaker.IDLE_S = quit, 0.01
speaker.main()
""")
    until(closed.read_text)
    playing.play("card")
    until(lambda: closed.read_text().splitlines() == ["(44100, -16, 1)"] * 2)


def test_a_sound_that_the_device_was_too_slow_for_is_dropped():
    class Speaker(io.BytesIO):
        stdout = io.BytesIO(speaker.READY)
        stdin = io.BytesIO()

    waiting = sounds.SimpleQueue()
    for order in ((time.monotonic() - 5, "moon", 1.0), "end"):
        waiting.put(order)
    sounds._feed(Speaker(), waiting)
    assert Speaker.stdin.getvalue() == b""


def test_a_muted_game_leaves_the_audio_device_alone_until_it_is_unmuted(opened):
    muted = opened(muted=True)
    muted.play("card")
    assert muted._speaker is None
    muted.muted = False
    assert muted._speaker is not None


def test_a_device_that_never_opens_holds_nothing_up(opened):
    stuck = opened("import time; time.sleep(600)")
    for _ in range(1000):
        stuck.play("moon")
    stuck.close()
    until(lambda: not stuck._is_running())


@pytest.mark.parametrize("driver", ["none-such", "alsa" if sys.platform == "linux" else "none"])
def test_no_audio_device_prints_nothing(driver, opened, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    monkeypatch.setenv("AUDIODEV", "none-such")
    missing = opened()
    until(lambda: not missing._is_running())
    missing.play("card")
    assert capfd.readouterr() == ("", "")
    assert pygame.mixer.get_init() is None
