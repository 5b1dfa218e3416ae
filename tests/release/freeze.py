"""Plays evenings with a released version, and keeps the homes that it leaves in `frozen/`.

    python -m tests.release.freeze CHECKOUT

CHECKOUT holds that version's source. An evening that is frozen already is never played again:
the data is worth something only while it stays as the release wrote it.
"""

import json
import os
import shutil
import sys
from tempfile import TemporaryDirectory

from tests.live.household import BRISK, Household, finish
from tests.live.program import before_trick
from tests.release.evenings import FROZEN
from tests.release.phone import Phone

THREE = ("Ani", "Ben", "Chen")
GUEST, TOKEN = "Նարե", "a" * 32
SETTINGS = """
from lanhearts.settings import Settings, save
save(Settings(
    name="Ani", language="en", speed=1.5, muted=True, one_click=True, play_forced=True,
    large_indices=True, four_colours=True, reduced_motion=True, flat_view=True, full_screen=True,
    tips=False, window_size=(1000, 700), family_rules={"variant": "spot", "sun": True},
))
"""
CHEAT = """
import sys, msgspec
from lanhearts.cli import main
from lanhearts.table import events, owed
honest = owed.owed
def steered(event):
    if not isinstance(event, events.Shuffle) or event.attempt:
        return event
    first, *middle, last = event.points
    return msgspec.structs.replace(event, points=(last, *middle, first))
owed.owed = lambda *given: [steered(event) for event in honest(*given)]
sys.exit(main())
"""


class Evening(Household):
    def __init__(self, folder):
        super().__init__(folder)
        self.matches = {}  # by id, the deals of each finished one
        self.unfinished = {}

    def play_out(self, *players):
        deals = finish(*players)
        latest = json.loads(self.run(players[0].name, "history", "--json").stdout)[0]
        self.matches[latest["id"]] = [_timeless(deal) for deal in deals]

    def hold(self, thinker, players, answers):
        """Play until the thinker declines a turn, and everyone has seen the cards before it."""
        for player in set(players) - {thinker}:
            player.play_on()
        position = thinker.play_on(answers).await_turn()["position"]
        cards = len(position.get("plays", ()))
        for player in players:
            player.until(lambda p=player: len(p.all("play", deal=position["deal"])) == cards)

    def stop(self, thinker, players, **notes):
        self.unfinished = {
            "thinker": thinker.name,
            "position": thinker.turn["position"],
            "deals": [_timeless(deal) for deal in thinker.all("deal")],
        } | notes
        for player in players:
            player.quit()


def mid_trick(deal, trick=5):
    def answers(turn):
        position = turn["position"]
        leads = len(position.get("plays", ())) % len(position["hands"]) == 0
        return before_trick(trick, deal)(turn) or (leads and before_trick(11, deal)(turn))

    return answers


def first(evening):
    """A home from before this script: two deals against bots, and a match left in the pass."""
    shutil.copytree(FROZEN / "first" / "Ani", evening.home_of("Ani"))
    shutil.copytree(FROZEN / "first" / "Ani", evening.home_of("spare"))
    spare = evening.start("spare", "resume")
    spare.await_turn()
    evening.stop(spare, [spare])
    evening.unfinished["thinker"] = "Ani"
    shutil.rmtree(evening.home_of("spare"))


def one_laptop(evening):
    """Several games, every setting changed, and a crash that leaves a write-ahead log."""
    games = ((), ("--variant", "omnibus", "--players", 5), ("--variant", "teams"), ("--sun",))
    for options in games:
        evening.play_out(*evening.seat(["Ani"], *options))
    (ani,) = evening.seat(["Ani"])
    evening.hold(ani, [ani], mid_trick(1, trick=2))
    evening.stop(ani, [])
    ani.kill()
    writer = evening.start("Ani", "", launcher=(sys.executable, "-c", SETTINGS))
    assert writer.exit_status() == 0, writer.errors


def two_laptops(evening):
    """Stopped in the second deal's pass, at a private table."""
    evening.play_out(*evening.seat(THREE[:2]))
    private = ("--password", "ծիրան")
    ani = evening.start("Ani", "host", "--wait-for", 2, "--deals", 2, *BRISK, *private)
    ben = evening.start("Ben", "join", ani.expect("table")["id"], *private)
    evening.hold(ben, [ani, ben], before_trick(1, deal=2))
    ani.until(lambda: ani.all("turn")[-1]["position"]["deal"] == 2)
    evening.stop(ben, [ben, ani])


def three_laptops(evening):
    """All three have one seat each, so a tie-break says who keeps the bot's cards."""
    evening.play_out(*evening.seat(THREE))
    players = evening.seat(THREE, deals=2)
    evening.hold(players[1], players, mid_trick(2))
    evening.stop(players[1], players)


def handed_over(evening):
    """Ani keeps two seats and goes missing. A tie-break says who gets her recovered seed."""

    def without_ani():
        ani, ben, chen = players = evening.seat(THREE, "--grace", 8)
        evening.hold(ani, players, before_trick(4))
        ben.play_on(mid_trick(1, trick=7))
        ani.kill()
        evening.hold(ben, [ben, chen], mid_trick(1, trick=7))
        assert ben.seat("Ani") == {"name": "Ani", "bot": True, "away": True}
        return ben, chen

    evening.play_out(*without_ani())
    shutil.rmtree(evening.home_of("Ani"))
    ben, chen = without_ani()
    evening.stop(ben, [ben, chen])


def departed(evening):
    """Ani leaves mid-deal and hands her seed over herself."""
    ani, ben = players = evening.seat(THREE[:2])
    evening.hold(ani, players, before_trick(5))
    ani.send({"leave": True})
    ani.exit_status()
    evening.play_out(ben)
    shutil.rmtree(evening.home_of("Ani"))


def continued(evening):
    """Ben vanishes in the second deal, and Ani goes on with bots at a new table."""

    def without_ben():
        ani, ben = players = evening.seat(THREE[:2], deals=2)
        evening.hold(ani, players, before_trick(1, deal=2))
        ben.kill()
        ani.expect("paused", reason="stuck")
        parent, ani.turn = ani.table["id"], None
        ani.send({"continue": True})
        ani.until(lambda: ani.table["id"] != parent)
        shutil.rmtree(evening.home_of("Ben"))
        return ani

    evening.play_out(without_ben())
    ani = without_ben()
    ani.play_on(mid_trick(2)).await_turn()
    evening.stop(ani, [ani])


def phones(evening):
    """One laptop and a guest's phone."""

    def seated():
        ani = evening.start("Ani", "host", "--phones", "--wait-for", 2, "--deals", 1, *BRISK)
        return ani, Phone(ani.expect("table")["phone_url"], GUEST, TOKEN)

    evening.play_out(seated()[0])
    ani, phone = seated()
    evening.hold(ani, [ani], mid_trick(1))
    key = ani.table["phone_url"].partition("?k=")[2]
    guest = {"name": GUEST, "token": TOKEN, "key": key, "seat": phone.table["you"]}
    evening.stop(ani, [ani], guest=guest)


def cheat(evening):
    """Ben's changed program swaps two cards in its first shuffle."""
    ani = evening.start("Ani", "host", "--wait-for", 2, "--deals", 2, *BRISK)
    table = ani.expect("table")["id"]
    ben = evening.start("Ben", "join", table, launcher=(sys.executable, "-c", CHEAT))
    evening.play_out(ani, ben)
    shutil.rmtree(evening.home_of("Ben"))


EVENINGS = (
    *(first, one_laptop, two_laptops, three_laptops),
    *(handed_over, departed, continued, phones, cheat),
)


def freeze(play):
    target = FROZEN / play.__name__
    with TemporaryDirectory() as folder, Evening(folder) as evening:
        play(evening)
        homes = [path for path in sorted(evening.folder.iterdir()) if path.is_dir()]
        for home in homes:
            if not (target / home.name).exists():
                unwanted = shutil.ignore_patterns("lock", "*.lock", "*-shm")
                shutil.copytree(home, target / home.name, ignore=unwanted)
        printed = {home.name: _printed(evening, home) for home in homes}
    told = {"printed": printed, "matches": evening.matches, "unfinished": evening.unfinished}
    (target / "told.json").write_text(json.dumps(told, ensure_ascii=False) + "\n", "utf-8")


def _printed(evening, home):
    commands = [(name, *flag) for name in ("stats", "history") for flag in ((), ("--json",))]
    if (home / "phones").exists():
        commands.append(("stats", "--json", "--player", GUEST))
    commands += [("verify", path) for path in sorted(home.glob("records/*"))]
    printed = {}
    for command in commands:
        ran = evening.run(home.name, *command)
        line, text = " ".join(map(str, command)), ran.stdout + ran.stderr
        printed[line.replace(f"{home}/", "")] = [ran.returncode, text.replace(f"{home}/", "")]
    return printed


def _timeless(event):
    return {key: value for key, value in event.items() if key not in ("at", "event")}


if __name__ == "__main__":
    os.chdir(sys.argv[1])  # `python -m` and `python -c` look here first
    os.environ |= {"TZ": "UTC", "PYTHONDONTWRITEBYTECODE": "1"}
    for each in EVENINGS:
        if not (FROZEN / each.__name__ / "told.json").exists():
            print(each.__name__, flush=True)
            freeze(each)
