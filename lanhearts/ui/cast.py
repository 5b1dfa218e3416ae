"""Who and what is drawn at a table: people's portraits, the bots' characters, backs and felts."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Literal

from lanhearts.i18n import N_
from lanhearts.paths import ASSETS
from lanhearts.views import Player

Mood = Literal["calm", "thinking", "glad", "sad", "shocked", "cross", "asleep"]

PORTRAITS = (
    "long-hair",
    "beard",
    "bun",
    "flat-cap",
    "curls",
    "freckles",
    "plaits",
    "glasses",
    "bob",
    "bald",
    "ponytail",
    "cap",
)
# In the order of the bots' numbers, of which a table has each only once.
CHARACTERS = {
    "dog": N_("Patch"),
    "fox": N_("Rusty"),
    "bear": N_("Bruno"),
    "owl": N_("Olive"),
    "cat": N_("Misty"),
    "hare": N_("Clover"),
}
# The first of each is the default.
BACKS = {
    "classic": N_("Classic"),
    "pomegranate": N_("Pomegranate"),
    "carpet": N_("Carpet"),
    "night": N_("Night"),
}
FELTS = {
    "green": N_("Green"),
    "blue": N_("Blue"),
    "carpet": N_("Carpet"),
    "slate": N_("Slate"),
}
EMOTE_MOODS: dict[str, Mood] = {
    "smile": "glad",
    "laugh": "glad",
    "wow": "shocked",
    "sad": "sad",
    "angry": "cross",
    "clap": "glad",
}


def character(player: Player) -> str | None:
    """The animal that a bot is. None for a person, also while a bot stands in."""
    bot = re.fullmatch(r"Bot ([1-6])", player.name) if player.person is None else None
    return list(CHARACTERS)[int(bot[1]) - 1] if bot else None


def portrait(player: Player) -> str:
    """The picture of a player who is shown alone."""
    if player.portrait in PORTRAITS:
        return player.portrait
    identity = (player.person or player.name).encode(errors="replace")
    return character(player) or PORTRAITS[zlib.crc32(identity) % len(PORTRAITS)]


def portraits(players: Sequence[Player | None]) -> list[str]:
    """A picture for each seat, "" if it is empty. Whoever chose none gets one that nobody has."""
    pictures = [portrait(player) if player else "" for player in players]
    taken = {player.portrait for player in players if player}
    # By person and not by seat, so that changing chairs changes no face.
    for _person, seat in sorted((p.person or p.name, at) for at, p in enumerate(players) if p):
        player, picture = players[seat], pictures[seat]
        if player and picture in PORTRAITS and picture != player.portrait:
            start = PORTRAITS.index(picture)
            free = (each for each in PORTRAITS[start:] + PORTRAITS[:start] if each not in taken)
            pictures[seat] = next(free, picture)
            taken.add(pictures[seat])
    return pictures


def drawing(picture: str, mood: Mood = "calm") -> str:
    """A square SVG of a portrait or a character, to be shown in a circle."""
    text = _read(picture)
    for part in re.findall(r'<g id="(?:eyes|mouth)">.*', _read(f"moods/{mood}")):
        opening = part[: part.index(">") + 1]
        text = re.sub(opening + ".*", part.replace("#333333", colour(picture, "brow")), text)
    return text


def colour(picture: str, part: Literal["hand", "sleeve", "brow"]) -> str:
    return _read(picture).partition(f'data-{part}="')[2][:7]


def back(chosen: str) -> str:
    """The name in assets/cards, without ".svg", of the back that a setting stands for."""
    return f"back-{chosen}" if chosen in BACKS and chosen != "classic" else "back"


def felt(chosen: str) -> str:
    return chosen if chosen in FELTS else "green"


@cache
def _read(name: str) -> str:
    return (ASSETS / "portraits" / f"{name}.svg").read_text(encoding="utf-8")
