"""What a release stored says today what it said then."""

import json
import re
from contextlib import closing

import pytest

from lanhearts import settings
from lanhearts.store import Store
from lanhearts.table import read_record
from tests.cli.program import call
from tests.release.evenings import FROZEN, agrees, homes, thaw, told

EVENINGS = sorted({evening for evening, _ in homes()})


def without_bots(statistics):
    """The release counted a match against three bots as three meetings."""
    return {
        game: each | {"rivals": [rival for rival in each["rivals"] if not rival["bot"]]}
        for game, each in statistics.items()
    }


@pytest.mark.parametrize("migrated", [False, True], ids=["as it is", "migrated"])
@pytest.mark.parametrize(("evening", "name"), homes())
def test_history_and_statistics_are_as_the_release_printed_them(home, evening, name, migrated):
    thaw(evening, name, home)
    if migrated:
        with closing(Store.open(home)) as store:
            assert store.notices == []
    printed = told(evening)["printed"][name]
    for command in (each for each in printed if "--json" in each):
        now, then = json.loads(call(*command.split()).out), json.loads(printed[command][1])
        if command.startswith("stats"):
            now, then = without_bots(now), without_bots(then)
        assert len(now) == len(then) and agrees(now, then), command
    assert len(call("history").out.splitlines()) == len(printed["history"][1].splitlines())
    assert call("stats").out.splitlines()[0] == printed["stats"][1].splitlines()[0]


@pytest.mark.parametrize("evening", EVENINGS)
def test_each_record_gets_the_same_verdict_and_holds_the_same_deals(evening, monkeypatch):
    story, unseen = told(evening), set(told(evening)["matches"])
    monkeypatch.chdir(FROZEN / evening / (name := list(story["printed"])[-1]))
    verdicts = {line: said for line, said in story["printed"][name].items() if "verify" in line}
    assert verdicts
    for line, (status, text) in verdicts.items():
        ran = call(*line.split())
        assert (ran.status, numbers(ran.out + ran.err)) == (status, numbers(text))
        with open(line.split()[1], "rb") as file:
            view = read_record(file.read())
        if view.match in unseen:
            unseen.remove(view.match)
            assert agrees(json.loads(json.dumps(deals_of(view))), story["matches"][view.match])
    assert not unseen


def numbers(text):
    """Sentences may be reworded and bots renamed; counts and scores may not change."""
    return re.findall(r"-?\d+", re.sub(r"[Bb]ot \d", "", text).replace("−", "-"))


def deals_of(view):
    keys = ("verified", "scores", "cheat", "named")
    return [
        {"position": deal.position.to_dict()} | {key: getattr(deal, key) for key in keys}
        for deal in view.results
    ]


def test_every_setting_is_read(home):
    thaw("one_laptop", "Ani", home)
    switches = "muted one_click play_forced large_indices four_colours reduced_motion flat_view"
    expected = settings.Settings(
        **dict.fromkeys([*switches.split(), "full_screen"], True),
        **{"name": "Ani", "language": "en", "speed": 1.5, "tips": False, "bots": "normal"},
        window_size=(1000, 700),
        family_rules={"variant": "spot", "sun": True},
    )
    assert settings.load() == (expected, [])
