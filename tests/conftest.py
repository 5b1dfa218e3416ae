"""Keeps every test away from the user's files, screen, speakers and network."""

import gc
import os
import subprocess
import uuid

import pytest

from lanhearts import i18n
from tests.needs import need

os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["LANHEARTS_INTERFACE"] = "127.0.0.1"
os.environ["LANGUAGE"] = "en"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
# As in the game. Tests import numpy before the game does, and its spare threads would spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_collection_finish():
    """Or the collector would visit every test and module over and over."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LANHEARTS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANHEARTS_REALM", uuid.uuid4().hex)
    i18n.set_language("en")
    return tmp_path / "home"


@pytest.fixture
def display():
    """The environment variables that put a window on a private Xvfb screen."""
    need("xvfb")
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1920x1080x24"]
    server = subprocess.Popen(
        [*command, "-nolisten", "tcp", "-noreset"], pass_fds=[writer], stderr=subprocess.DEVNULL
    )
    os.close(writer)
    with os.fdopen(reader) as announced:
        number = announced.readline().strip()
    yield {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
    server.terminate()
    server.wait()
