"""Sounds are quiet, can be muted, and need no audio device."""

from typing import get_args

import numpy as np
import pygame
import pytest

from lanhearts.ui.window.scene import Sounds
from lanhearts.ui.window.scene.sounds import RECIPES, Name


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.quit()
    yield
    pygame.quit()


def opened():
    sounds = Sounds(muted=False)
    sounds._opener.join()
    return sounds


@pytest.mark.parametrize("name", get_args(Name))
def test_a_sound_is_quiet_and_starts_and_ends_without_a_click(name):
    wave = np.abs(RECIPES[name]())
    assert 0.05 < wave.max() < 0.35
    assert wave[0] < 0.001 and wave[-1] < 0.001


def test_muting_stops_what_plays_and_plays_nothing_new():
    sounds = opened()
    sounds.play("moon")
    assert pygame.mixer.get_busy()
    sounds.muted = True
    sounds.play("moon")
    assert not pygame.mixer.get_busy()


def test_a_muted_game_leaves_the_audio_device_alone():
    Sounds(muted=True).play("card")
    assert pygame.mixer.get_init() is None


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sounds = opened()
    sounds.play("card")
    sounds.muted = True
    assert pygame.mixer.get_init() is None
