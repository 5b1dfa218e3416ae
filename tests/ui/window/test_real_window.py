"""The whole product under Xvfb: a real window, a real node, and real mouse and keyboard events."""

import os
import signal
import subprocess
import sys
import time
import urllib.request

import pytest
import zxingcpp

from tests.needs import need
from tests.ui.window.real_window import RealWindow

ONE_DEAL = ("host", "--deals", "1", "--pace", "0", "--bots", "easy")


@pytest.fixture
def start(display, home, tmp_path):
    need("xdotool")
    home.mkdir()
    (home / "settings.toml").write_text("window_size = [800, 600]\nspeed = 10\nmuted = true\n")
    windows = []

    def start(*arguments):
        windows.append(RealWindow(display, home, *arguments))
        windows[-1].focus()
        return windows[-1]

    yield start
    assert [window.close() for window in windows] == [128 + signal.SIGTERM] * len(windows)


def play_the_deal(window, move):
    """Returns the cards that were chosen for the tricks, and the last frame."""
    answered, chosen = None, []
    while True:
        frame = window.until(
            lambda f, answered=answered: f["verified"] or (f["legal"] and f["turn"] != answered)
        )
        if frame["verified"]:
            return chosen, frame
        answered, cards = frame["turn"], move(frame)
        chosen += [] if frame["passing"] else cards


def test_a_whole_deal_is_played_by_mouse_and_the_match_is_played_again(start):
    window = start(*ONE_DEAL, "--name", "Ani")
    window.click("Start")

    def move(frame):
        cards = frame["legal"][: 3 if frame["passing"] else 1]
        time.sleep(0.45)  # or the same spot, clicked again, is a double click and ignored
        for card in cards:
            window.click(card)
            window.until(lambda f, card=card: card in f["selected"])
        window.click("prompt")
        return cards

    chosen, frame = play_the_deal(window, move)
    assert chosen and frame["played"][: len(chosen)] == chosen
    assert frame["verified"] == [True]
    window.at("MatchOver")
    window.click("Play again")
    window.until(lambda frame: frame["passing"] and not frame["verified"])


def test_a_first_run_and_a_whole_deal_need_only_the_keyboard(start, home):
    window = start(*ONE_DEAL)
    window.at("WelcomeScreen")
    window.xdotool("type", "Ani")
    window.press("Return")
    window.until(lambda frame: frame["focus"] == "Start" and "Ani You" in frame["text"])
    window.press("Return")

    def move(frame):
        count = 3 if frame["passing"] else 1
        window.press(*(["space", "Right", "space", "Right", "space"] if count > 1 else ["space"]))
        cards = window.until(lambda f: len(f["selected"]) == count)["selected"]
        window.press("Return")
        return cards

    chosen, frame = play_the_deal(window, move)
    assert chosen and frame["played"][: len(chosen)] == chosen
    assert frame["verified"] == [True]
    assert 'name = "Ani"' in (home / "settings.toml").read_text()


def test_the_qr_code_on_the_screen_opens_the_page_for_phones(start):
    window = start("host", "--name", "Ani")
    window.click("Phones and friends")
    assert window.at("PhonesScreen")["phone_url"] is None
    window.click("Show the QR code")
    url = window.until(lambda frame: frame["phone_url"])["phone_url"]
    window.until(lambda _frame: zxingcpp.read_barcodes(window.screenshot()))
    [code] = zxingcpp.read_barcodes(window.screenshot())
    assert code.text == url
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(code.text, timeout=60) as page:
        assert b"<html" in page.read()


def test_without_a_screen_the_program_says_so_in_one_sentence():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    need("xvfb")  # elsewhere than on X11, there is no taking the screen away
    command = [sys.executable, "-m", "lanhearts"]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90)
    assert ended.returncode == 1
    assert ended.stderr.count("\n") == 1 and "--ui text" in ended.stderr
