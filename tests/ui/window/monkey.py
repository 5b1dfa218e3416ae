"""Presses whatever the real screens offer, against real nodes in a simulated home.

python -m tests.ui.window.monkey FIRST_SEED LAST_SEED [--steps N]

It fails if a node refuses something that was offered, or if people who want to play cannot.
Nothing happens between a frame and a press, so no refusal is a race.
"""

import argparse
import os
import tempfile
import traceback
from collections import Counter
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

import pygame
from msgspec.structs import replace

from lanhearts import i18n
from lanhearts.ui.window.app import App
from lanhearts.ui.window.scene.picture import Picture
from lanhearts.views import intents as ask
from tests.sim.home import Home
from tests.sim.shortcuts import shortcuts
from tests.sim.tables import Phone, first_legal
from tests.ui.window.driver import Driver
from tests.ui.window.gallery import PHONES

ROUND = 40  # random steps, after which everyone tries to finish a deal
PATIENCE = 150  # turns that this may take
# These reach no node, or the real network and disk.
ELSEWHERE = {"Learn to play", "Practice", "Standings", "Statistics", "History", "How to play"}
ELSEWHERE |= {"Settings", "Someone missing? Check the network", "Check the network", "Quit"}
ELSEWHERE |= {"Replay the deal", "Review my play", "Copy the link", "Full screen", "language"}
ELSEWHERE |= {"book", "scores", "Scores", "cards", "sound", "mute", "eye", "length", "portrait"}
# Chance alone would seldom bring two laptops to one table.
WEIGHTS = {"join": 40, "accept": 20, "watch": 8, "invite": 8, "Resume": 12, "Living room": 8}
WEIGHTS |= {"Menu": 10, "remedy": 8, "go on": 20, "sit": 10, "swap": 5, "away": 4, "Start": 2}
WEIGHTS |= {"Change the rules": 12, "Use these rules": 8, "variant": 12, "Waiting room": 10}
# What someone presses who wants to play on, the most pressing first.
ONWARDS = ("rejoin:0", "go on", "remedy", "continue", "take over", "results", "Play again")
ONWARDS += ("I’m ready", "Start", "Start anyway", "Waiting room", "Watch")
BASE_SCREENS = ("Home", "Searching", "Waiting", "LivingRoom", "Table")


class Client:
    """A simulated laptop, as its window sees it."""

    failure = None

    def __init__(self, laptop, counts):
        self.laptop, self.counts, self.serving, self.sent = laptop, counts, False, []

    @property
    def view(self):
        return replace(self.laptop.view, phones=PHONES if self.serving else None)

    def subscribe(self, changed):
        pass

    def send(self, intent):
        self.counts[type(intent).__name__] += 1
        if isinstance(intent, ask.ServePhones):
            self.serving = intent.on
            return
        if isinstance(intent, ask.Resume):
            self.serving |= any(s.phones for s in self.view.saved if s.id == intent.match)
        before = self.laptop.view.notices
        self.laptop.act(intent)
        refusals = [n for n in self.laptop.view.notices if n not in before and n.code != "too-fast"]
        assert not refusals, f"{self.laptop.name} was offered {intent}, and got {refusals}"


class Monkey:
    def __init__(self, seed):
        self.rng, self.home = Random(seed), Home(seed)
        self.setup = ask.Setup(rules={"deals": 3 if seed % 3 == 1 else 1}, pace=0, grace_s=5)
        self.counts, self.story = Counter(), []
        self.laptops = [
            self.home.add(name, matches=None) for name in ("Ani", "Aram")[: 1 + seed % 2]
        ]
        if seed % 4 == 2:
            self.laptops += [self.home.add(name, matches=None) for name in ("Aram", "Davit")]
        self.windows = {laptop: self._window(laptop) for laptop in self.laptops}

    def _window(self, laptop):
        window = Driver(client=Client(laptop, self.counts), reduced_motion=True, speed=10.0)
        window.app.setup = self.setup
        return window

    def run(self, steps):
        for step in range(1, steps + 1):
            self._step()
            self._pass(self.rng.choice((0.01, 0.1, 0.1, 0.5, 0.5, 2, 7)))
            if step % ROUND == 0:
                self._play_on()
        self.counts["matches"] = len({v.match for each in self.laptops for v, _ in each.filed})
        return self.counts

    def _tell(self, who, what):
        self.story.append(f"{self.home.now:7.2f} {who}: {what}")

    def _pass(self, seconds):
        self.home.run(seconds)
        for laptop, window in list(self.windows.items()):
            window.now += seconds
            if not window.app.stack:
                self._shut_down(laptop)
            elif not window.client.serving:
                for phone in [each for each in self.home.phones if each.laptop is laptop]:
                    phone.open(False)

    def _shut_down(self, laptop, power_cut=False):
        self._tell(laptop.name, "loses power" if power_cut else "has closed")
        del self.windows[laptop]
        if not power_cut:
            laptop.act(ask.Leave(keep_seat=True))
            self.home.run_until(lambda: laptop.machine.idle, 10)
        self.home.phones[:] = [each for each in self.home.phones if each.laptop is not laptop]
        laptop.crash(power_cut)

    def _step(self):
        rng, roll, laptop = self.rng, self.rng.random(), self.rng.choice(self.laptops)
        window = self.windows.get(laptop)
        if window is None:
            if roll < 0.3:
                self._tell(laptop.name, "starts")
                laptop.boot()
                self.windows[laptop] = self._window(laptop)
        elif roll < 0.015:
            self._tell(laptop.name, "closes the window")
            window.draw().app.quit()
        elif roll < 0.02:
            self._shut_down(laptop, power_cut=True)
        elif roll < 0.07 and len(self.laptops) > 1:
            self._tell(laptop.name, "mends" if self.home.blocked else "is cut off")
            self.home.mend() if self.home.blocked else self.home.cut(laptop)
            self._pass(rng.choice((1, 4, 15)))
            for _turn in range(rng.choice((0, 0, 25))):  # long enough to score a deal apart
                self._everyone_onwards()
        elif roll < 0.17:
            for _turn in range(rng.choice((2, 4, 20))):
                self._everyone_onwards()
        elif roll < 0.25 and window.client.serving and len(self.home.phones) < 4:
            self._open_phone(laptop)
        elif roll < 0.38 and self.home.phones:
            self._tap(rng.choice(self.home.phones))
        elif not (roll < 0.45 and self._move(window.draw())):
            self._press_any(window.draw())

    def _open_phone(self, laptop):
        token = f"{laptop.name}'s guest {self.rng.randrange(4)}"
        self._tell(token, "opens the page")
        self.home.phones[:] = [each for each in self.home.phones if each.name != token]
        phone = Phone(laptop, token, sit=False)
        if phone.table and phone.table.actions.sit:
            self._send(phone, ask.Sit())

    def _press_any(self, window):
        controls = window.controls
        offered = [
            each.key
            for each in controls.drawn
            if each.action and each.focusable and not each.typing
            if each.key.partition(":")[0] not in ELSEWHERE
            if each.scroll or controls.at(each.visible.center) is each
        ]
        # A form's many options must not crowd out its few buttons.
        kinds = Counter(key.partition(":")[0] for key in offered)
        named = [key.partition(":")[0] for key in offered]
        weights = [WEIGHTS.get(kind, 3 if kind[0].isupper() else 1) / kinds[kind] for kind in named]
        if offered:
            self._press(window, self.rng.choices(offered, weights)[0])

    def _press(self, window, key):
        self._tell(window.client.laptop.name, f"{screen_name(window)}, {key}")
        self.counts["presses"] += 1
        window.controls.find(key).action()

    def _move(self, window):
        """The scene's own tests choose cards by hand; that would take most of the time here."""
        table = window.app.view.table
        if screen_name(window) == "Table" and table and table.must_move:
            window.app.send(replace(first_legal(table), turn_id=table.turn_id))
            return True
        return False

    def _tap(self, phone):
        table = phone.table
        if table is None or self.rng.random() < 0.1:
            self._tell(phone.name, "closes the page")
            phone.open(False)
        elif offered := _offered(table):
            self._send(phone, self.rng.choice(offered))

    def _send(self, phone, intent):
        self._tell(phone.name, intent)
        refusal = phone.act(intent)
        assert refusal is None or refusal.code == "too-fast", f"{phone.name}: {intent}, {refusal}"

    def _play_on(self):
        """With the network whole, whoever sits at a table must get to the end of a deal."""
        self._tell("everyone", "plays on")
        self.home.mend()
        self._pass(12)
        before = {laptop: _progress(laptop) for laptop in self.windows}
        for _turn in range(PATIENCE):
            waiting = [w for at, w in self.windows.items() if _progress(at) <= before[at]]
            if not (waiting := [window for window in waiting if self._awaits_play(window)]):
                return
            self._everyone_onwards()
        raise AssertionError(
            " | ".join(f"{w.client.laptop.name}: {w.draw().text}" for w in waiting)
        )

    def _everyone_onwards(self):
        moved = [self._phone_onwards(phone) for phone in list(self.home.phones)]
        moved += [self._onwards(window) for window in self.windows.values()]
        self._pass(0.2 if any(moved) else 3)

    def _awaits_play(self, window):
        view = window.client.view
        if view.table is None:
            return view.stage != "lobby"
        phones = (each.table for each in self.home.phones if each.laptop is window.client.laptop)
        return any(table and table.you is not None for table in (view.table, *phones))

    def _onwards(self, window):
        window.app.before_frame()
        if self._move(window):
            return True
        table = window.draw().app.view.table
        if screen_name(window) not in (*BASE_SCREENS, "MatchOver", "StartWithout"):
            window.app.screen.back()
            return True
        # Whoever only watches presses nothing: the players must not need them.
        if table is None or (table.you is None and not table.queued):
            return False
        unwanted = ["remedy"] * table.actions.keep_waiting
        usable = (
            k for k in ONWARDS if k not in unwanted and (c := window.controls.find(k)) and c.action
        )
        if key := next(usable, None):
            self._press(window, key)
        return key is not None

    def _phone_onwards(self, phone):
        table = phone.table
        if table is None or (table.you is None and not table.queued):
            return False
        may = table.actions
        wishes = [
            (may.rejoin, ask.Rejoin()),
            (may.go_on, ask.ContinueWithBots()),
            (may.end_break, ask.TeaBreak(on=False)),
            (may.stop_waiting, ask.KeepWaiting(on=False)),
            (may.proceed, ask.Proceed()),
            (may.ready, ask.Ready()),
            (may.start, ask.Start()),
            (may.move_on, ask.MoveOn()),
        ]
        if table.must_move:
            phone.act(first_legal(table))
        elif intent := next((intent for offered, intent in wishes if offered), None):
            self._send(phone, intent)
        return table.must_move


def _progress(laptop):
    return len(laptop.filed), len(laptop.table.results) if laptop.table else 0


def screen_name(window):
    return type(window.app.screen).__name__.removesuffix("Screen")


def _offered(table):
    """What a phone's page would show buttons for."""
    may, identity = table.actions, table.identity
    switches = {
        ask.SitOut(): may.sit_out,
        ask.SwapSeats(0, 2): may.swap_seats,
        ask.Start(): may.start,
        ask.Ready(): may.ready,
        ask.Ready(on=False): may.unready,
        ask.MoveOn(): may.move_on,
        ask.Claim(): may.claim,
        ask.Proceed(): may.proceed,
        ask.TeaBreak(): may.call_break,
        ask.TeaBreak(on=False): may.end_break,
        ask.KeepWaiting(): may.keep_waiting,
        ask.KeepWaiting(on=False): may.stop_waiting,
        ask.Autopilot(): may.autopilot,
        ask.Autopilot(on=False): may.take_over,
        ask.ContinueWithBots(): may.go_on,
        ask.Rejoin(): may.rejoin,
        ask.Leave(): table.you is not None,
    }
    return [
        *(intent for intent, offered in switches.items() if offered),
        *map(ask.Sit, may.sit),
        *map(ask.SendAway, may.send_away),
        *map(ask.Nudge, may.nudge),
        *(ask.IAm(guest.id) for guest in (identity.choices if identity else ())),
        *(ask.ConfirmMove(move.guest.id) for move in table.browser_moves),
        *([first_legal(table)] if table.must_move else []),
    ]


@contextmanager
def quickly():
    with ExitStack() as stack:
        stack.enter_context(shortcuts())
        stack.enter_context(patch.object(App, "background", lambda *_: None))
        stack.enter_context(patch.object(Picture, "draw", lambda *_: None))  # it has no controls
        stack.enter_context(patch("lanhearts.settings.save"))
        yield


def evening(seed, steps):
    monkey = Monkey(seed)
    try:
        return monkey.run(steps)
    except Exception as error:
        error.add_note("\n".join([f"seed {seed}, ending with:", *monkey.story[-60:]]))
        raise


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--steps", type=int, default=4 * ROUND)
    args, total, failed = parser.parse_args(), Counter(), []
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"LANHEARTS_HOME": home, "SDL_VIDEODRIVER": "dummy"}
        pygame.display.init()
        i18n.set_language("en")
        for seed in range(args.first, args.last + 1):
            try:
                with quickly():
                    total += evening(seed, args.steps)
            except Exception:
                failed.append(seed)
                traceback.print_exc()
    print(dict(total.most_common()), f"failed: {failed}", sep="\n")
    return bool(failed)


if __name__ == "__main__":
    raise SystemExit(main())
