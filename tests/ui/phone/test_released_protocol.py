"""A program that knows only the first release's protocol, at the table of a real laptop."""

from aiohttp import ClientSession

from tests.live.household import BRISK, Household
from tests.ui.phone.laptop import LOOPBACK, reserve_address
from tests.ui.phone.wire import Visitor

RELEASED = {
    "table": "id match name phase seats you queued creator chair_levels host address private pace "
    "wait_for spectators deal winners must_move hint hold continued_by rematch",
    "deal": "number attempt pass_offset passing passed hands counts gave received turn legal "
    "refusals trick tricks points hearts_broken settled",
    "seat": "name person level bot away phone keeper score claimed_by",
    "words": "status hold names direction refusals",
    "rules": "summary page pass_size sides values",
    "row": "hands passes points before scores shooter verified verdict moon",
    "line": "serial name seat text emote nudged sentence",
}


async def play(ani):
    moved = None
    while (table := ani.parts["table"])["phase"] != "over":
        deal = table["deal"]
        if table["must_move"] and moved != (turn := (deal["passing"], deal["legal"])):
            moved = turn
            if deal["passing"]:
                await ani.send("PassCards", cards=deal["legal"][:3])
            else:
                await ani.send("PlayCard", card=deal["legal"][0])
        await ani.update()


async def test_it_sits_talks_plays_a_match_and_finds_every_field(tmp_path):
    with Household(tmp_path) as house:
        url = reserve_address(house.home_of("Laptop"))
        options = ("--phones", "--no-seat", "--interface", LOOPBACK, "--deals", 1, *BRISK)
        laptop = house.start("Laptop", "host", *options)
        laptop.until(lambda: laptop.table and laptop.table.get("phone_url"))
        async with ClientSession() as http:
            ani = await Visitor(http, url).come_in()
            await ani.send("Sit")
            await ani.until(lambda parts: parts["table"]["you"] is not None)
            await ani.send("Say", text="Hello")
            await ani.send("Start")
            await play(ani)
    parts, table = ani.parts, ani.parts["table"]
    found = parts | {"deal": table["deal"], "seat": table["seats"][0], "line": parts["chat"][0]}
    found["row"] = parts["results"]["rows"][0]
    for name, fields in RELEASED.items():
        assert set(fields.split()) <= found[name].keys(), name
    assert found["row"]["verified"] and "refusal" not in parts
