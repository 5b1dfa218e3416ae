"""Plays a whole evening for real, in a private LAN, and saves a picture of each screen on the way.

python scripts/evening.py FOLDER [--guide]

A laptop on a TV, a second laptop and three phones in Chromium play three one-deal matches of
different variants. Nobody touches the TV after Living room, and one guest moves to another browser
in the middle of a deal. The tally is checked on every screen, and the laptop then stops a fourth
match by closing its window. `--guide` also redraws the pictures of docs/guide/first-evening.md.
Needs root, iproute2, nftables, Xvfb, xdotool and Chromium.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
os.environ |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_AUDIODRIVER": "dummy", "LANGUAGE": "en"}

import pygame  # noqa: E402
import zxingcpp  # noqa: E402

from lanhearts.ui.cast import PORTRAITS  # noqa: E402
from tests.lan import PrivateLan  # noqa: E402
from tests.ui.phone.browser import Phone, chromium  # noqa: E402
from tests.ui.phone.screen import xvfb  # noqa: E402
from tests.ui.window.real_window import PATIENCE_S, RealWindow  # noqa: E402

GUESTS = {"Nare": "plaits", "Grandma Rose": "bun", "Davit": "glasses"}  # with their portraits
SETTINGS = "family_rules.deals = 1\nmuted = true\nreduced_motion = true\n"
MATCH_S = 600
GUIDE = {
    "home": "home-tv",
    "living-room": "gathering-tv",
    "waiting-room": "rules-3-laptop",
    "tally": "end-tv",
}


class Evening:
    def __init__(self, folder: Path, tv: Any, laptop: Any, browser: Any) -> None:
        self.folder, self.tv, self.laptop, self.browser = folder, tv, laptop, browser
        self.phones: list[Any] = []
        self.wins: Counter[str] = Counter()
        self.variants: list[str] = []
        self.url = ""

    def run(self) -> None:
        self.gather()
        self.play()
        self.change_rules_on_a_phone()
        self.play(moving=self.phones[1])
        self.change_rules_on_the_laptop()
        self.play()
        self.check_the_tally()
        self.stop_for_tonight()

    def look(self, moment: str) -> None:
        time.sleep(0.6)
        for name, window in (("tv", self.tv), ("laptop", self.laptop)):
            if window.process.poll() is None:
                picture = pygame.surfarray.make_surface(window.screenshot().swapaxes(0, 1))
                pygame.image.save(picture, self.folder / f"{moment}-{name}.png")
        for phone in self.phones[1:2]:
            phone.page.screenshot(path=self.folder / f"{moment}-phone.png")
        print(moment, flush=True)

    def gather(self) -> None:
        for window, name, portrait in ((self.tv, "Home", "bald"), (self.laptop, "Aram", "beard")):
            window.focus()
            window.click(f"portrait:{portrait}")
            window.xdotool("type", name)
            window.click("Let’s play", "I know how to play")
        self.tv.until(lambda frame: "invite:" in " ".join(frame["places"]))
        self.look("home")
        self.tv.click("Living room")
        self.tv.xdotool("mousemove", 0, 0)
        self.tv.until(lambda _frame: zxingcpp.read_barcodes(self.tv.screenshot()))
        self.url = zxingcpp.read_barcodes(self.tv.screenshot())[0].text
        self.phones = [self.sit(name, portrait) for name, portrait in GUESTS.items()]
        self.look("gathering")
        places = self.laptop.until(lambda frame: "join:" in " ".join(frame["places"]))["places"]
        self.laptop.click(next(key for key in places if key.startswith("join:")))

    def sit(self, name: str, portrait: str) -> Any:
        phone = Phone(self.browser)
        phone.visit(self.url)
        phone.press(f"Portrait {PORTRAITS.index(portrait) + 1}")
        phone.type("#name", name)
        phone.press("Play in this browser")
        phone.tap("#take-seat")
        phone.sees(".plate.own")
        return phone

    def play(self, moving: Any = None) -> None:
        number, deadline = len(self.variants) + 1, time.monotonic() + MATCH_S
        self.tv.at("TableScreen")
        self.variants.append(self.laptop.at("TableScreen")["variant"])
        answered, looked = None, False
        while not (frame := self.laptop.until(bool))["verified"]:
            assert time.monotonic() < deadline, frame
            if frame["legal"] and frame["turn"] != answered:
                answered = frame["turn"]
                chosen = ["space", "Right", "space", "Right"] * frame["passing"]
                self.laptop.press(*chosen, "space", "Return")
            for phone in [phone for phone in self.phones if phone.playable()]:
                if len(frame["played"]) >= 3 and not looked:
                    looked = True
                    self.look(f"play-{number}")
                if phone is moving and looked:
                    phone, moving = self.move(phone), None
                phone.move()
            time.sleep(0.1)
        assert frame["verified"] == [True] and moving is None
        scores = frame["scores"]
        self.wins.update(name for name, score in scores.items() if score == min(scores.values()))
        for phone in self.phones:
            phone.tap("#celebrate")
        self.laptop.at("MatchOver")
        self.tv.at("MatchOver")
        self.look(f"result-{number}")

    def move(self, old: Any) -> Any:
        """The guest opens the link in another browser, and confirms that in the first."""
        cards, name = old.cards(), list(GUESTS)[self.phones.index(old)]
        new = Phone(self.browser).come_in(self.url, name)
        new.sees("dialog", "Who are you?")
        new.tap("dialog .list button:first-child")
        self.tv.until(lambda frame: f"Is {name} moving" in frame["text"])
        self.look("moving")
        old.press("Yes")
        new.until(lambda: new.cards() == cards and new.playable(), "the same cards")
        self.phones[self.phones.index(old)] = new
        old.context.close()
        return new

    def change_rules_on_a_phone(self) -> None:
        chooser = self.phones[1]
        chooser.press("Rules and seats")
        chooser.press("Rules")
        chooser.press("Omnibus")
        chooser.press("Close")
        self.tv.until(lambda frame: "Omnibus" in frame["text"])
        self.look("rules-2")
        self.laptop.click("Play again")
        self.get_ready()

    def change_rules_on_the_laptop(self) -> None:
        self.laptop.click("Waiting room", "Change the rules", "variant:teams", "Use these rules")
        self.tv.until(lambda frame: "Teams" in frame["text"])
        self.phones[0].press("Ready")
        self.laptop.until(lambda frame: "rules were changed" not in frame["text"])
        self.look("rules-3")
        self.laptop.click("I’m ready")
        self.get_ready(1)

    def get_ready(self, first: int = 0) -> None:
        for phone in self.phones[first:]:
            phone.press("Ready")

    def check_the_tally(self) -> None:
        assert self.variants == ["classic", "omnibus", "teams"], self.variants
        right = {name: self.wins[name] for name in ("Aram", *GUESTS)}
        for phone in self.phones:
            rows = (row.split() for row in phone.texts("#end-of-match .ranking tbody tr"))
            shown = {" ".join(name): (int(played), int(won)) for *name, played, won in rows}
            assert shown == {name: (3, wins) for name, wins in right.items()}, shown
        self.laptop.click("Waiting room")
        lines = [f"{wins} of 3 {name}" for name, wins in right.items()]
        for window in (self.laptop, self.tv):
            window.until(lambda frame: all(line in frame["text"] for line in lines))
        self.tv.until(lambda frame: "Standings" in frame["text"])
        self.look("end")
        assert not any(phone.trouble for phone in self.phones)
        print(f"The tally is right on all five screens: {right}")

    def stop_for_tonight(self) -> None:
        self.laptop.click("I’m ready")
        self.get_ready()
        self.laptop.until(lambda frame: frame["legal"])
        self.laptop.ask_to_close()
        self.laptop.at("LeaveDialog")
        self.look("closing")
        self.laptop.click("Stop for tonight")
        assert self.laptop.process.wait(PATIENCE_S) == 0
        self.tv.until(lambda frame: "Aram stopped for tonight" in frame["text"])
        self.phones[0].sees("body", "Aram stopped for tonight")
        self.look("stopped")


def on_the_phones_host(folder: Path, laptops: list[tuple[str, list[str]]]) -> None:
    with ExitStack() as stack:
        homes, windows = Path(stack.enter_context(tempfile.TemporaryDirectory())), []
        for number, (display, enter) in enumerate(laptops):
            home = homes / str(number)
            home.mkdir()
            (home / "settings.toml").write_text(SETTINGS)
            screen = {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
            windows.append(stack.enter_context(closing(RealWindow(screen, home, enter=enter))))
        evening = Evening(folder, windows[0], windows[1], stack.enter_context(chromium()))
        try:
            evening.run()
        except Exception:
            evening.look("failure")
            raise


def redraw_the_guide(folder: Path) -> None:
    pictures = ROOT / "docs" / "guide" / "pictures"
    pictures.mkdir(exist_ok=True)
    for name, moment in GUIDE.items():
        small = pygame.transform.smoothscale(
            pygame.image.load(folder / f"{moment}.png"), (640, 360)
        )
        pygame.image.save(small, pictures / f"{name}.jpg")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--guide", action="store_true")
    parser.add_argument("--laptops", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    if args.laptops:
        on_the_phones_host(args.folder, args.laptops)
        return 0
    with PrivateLan(3) as lan, xvfb(1366, 900) as first, xvfb(1366, 900) as second:
        laptops = [(first, lan.command(0, [])), (second, lan.command(1, []))]
        again = [sys.executable, __file__, args.folder, "--laptops", json.dumps(laptops)]
        status = subprocess.run(lan.command(2, again)).returncode
    if args.guide and not status:
        redraw_the_guide(args.folder)
    return status


if __name__ == "__main__":
    sys.exit(main())
