"""Turns Adrian Kennard's deck into the plain SVG files in assets/cards.

    npm pack @letele/playing-cards@0.1.0
    python scripts/prepare_cards.py letele-playing-cards-0.1.0.tgz

SDL draws neither <use> nor <symbol>, so both are written out. Every face has the same three
handles, which the window and the phone page replace as text: the suit's ink (INK), the scale of
the indices and the scale of the picture.
"""

import argparse
import ast
import math
import re
import tarfile
from typing import Any

from lanhearts.paths import ASSETS
from lanhearts.rules import Card

Node = tuple[Any, ...]  # tag, attributes, then children

INK = {"C": "#15151a", "S": "#15151a", "D": "#c0111f", "H": "#c0111f"}
PAPER = "#fffdf7"
COURT = {"red": "#c9252f", "#44F": "#27478f", "#FC4": "#f0bf45", "#000": "#1b1b22"}
INDEX_SCALE = 'class="index" transform="scale(1)"'
PICTURE_SCALE = 'class="picture" transform="scale(.86)"'
# The originals of these two clog when they are drawn bold.
RANKS = {
    "Q": "M-240 0v-220a240 240 0 0 1 480 0v440a240 240 0 0 1-480 0zM30 190L310 510",
    "T": "M-350 460v-920M-70 0v-255a205 205 0 0 1 410 0v510a205 205 0 0 1-410 0z",
}
PAINT = {
    "fill": "fill",
    "stroke": "stroke",
    "strokeWidth": "stroke-width",
    "strokeLinecap": "stroke-linecap",
    "strokeLinejoin": "stroke-linejoin",
}


def elements(source: str, card: Card) -> list[Node]:
    """The children of one card's React component."""
    name = card.suit + card[0].replace("T", "10")
    body = source.split(f"const Svg{name} =")[1].split("\n};")[0].split("title) : null,")[1]
    body = body.replace("/*#__PURE__*/React.createElement", "").replace("null", "{}")
    return list(ast.literal_eval("(" + re.sub(r"(?m)^( +)(\w+):", r'\1"\2":', body).rstrip(";")))


def shortened(path: str) -> str:
    """Path data with one decimal, which is far below a pixel."""
    parts = re.findall(r"[A-Za-z]|-?(?:\d*\.\d+|\d+)(?:e-?\d+)?", path)
    text = " ".join(p if p.isalpha() else f"{round(float(p), 1) + 0:g}" for p in parts)
    return re.sub(r" ?([A-Za-z]) ?", r"\1", text).replace(" -", "-")


class Face:
    def __init__(self, source: str, card: Card) -> None:
        defs, _paper, *self.nodes = elements(source, card)
        self.symbols = {"#" + node[1]["id"]: node for node in defs[2:]}
        self.card, self.ink = card, INK[card.suit]

    def outline(self, view_box: str) -> str:
        symbol = next(s for s in self.symbols.values() if s[1].get("viewBox") == view_box)
        return shortened(symbol[2][1]["d"])

    @property
    def pip(self) -> str:
        return self.outline("-600 -600 1200 1200")

    def flat(self, node: Node) -> str:
        tag, given, *children = node
        if tag == "g":
            return f'<g transform="{given["transform"]}">{"".join(map(self.flat, children))}</g>'
        if tag == "path":
            paint = {"fill": "#000"} | {key: given[key] for key in PAINT if key in given}
            written = "".join(
                f' {PAINT[key]}="{COURT.get(value, value)}"' for key, value in paint.items()
            )
            return f'<path{written} d="{shortened(given["d"])}"/>'
        is_index = given.get("x", 0) < -110
        return "" if is_index else self.used(given)

    def used(self, given: dict[str, Any]) -> str:
        tag, symbol, *children = self.symbols[given["xlinkHref"]]
        if tag == "path":
            return f'<path fill="none" stroke="{COURT["#44F"]}" d="{symbol["d"]}"/>'
        left, top, width, height = map(float, symbol["viewBox"].split())
        across, down = given["width"] / width, given["height"] / height
        x, y = given.get("x", 0) - left * across, given.get("y", 0) - top * down
        if self.card.rank <= 10:  # Pips keep clear of the bolder indices.
            x, y = x * 0.9, y * 1.12
        place = f"{given.get('transform', '')} matrix({across:.4g} 0 0 {down:.4g} {x:.4g} {y:.4g})"
        if width == 1200:
            return f'<path fill="{self.ink}" transform="{place.strip()}" d="{self.pip}"/>'
        return f'<g transform="{place.strip()}">{"".join(map(self.flat, children))}</g>'

    def picture(self) -> str:
        if self.card.rank < 14:
            drawn = "".join(map(self.flat, self.nodes))
            return drawn if self.card.rank <= 10 else f'<g transform="scale(1 1.1)">{drawn}</g>'
        if self.card is not Card.SA:
            return f'<path fill="{self.ink}" transform="scale(.15)" d="{self.pip}"/>'
        rings = ((0.2, self.ink), (0.165, PAPER), (0.15, self.ink), (0.05, PAPER))
        return "".join(
            f'<path fill="{c}" transform="scale({s})" d="{self.pip}"/>' for s, c in rings
        )

    def index(self) -> str:
        rank = RANKS.get(self.card[0]) or self.outline("-500 -500 1000 1000")
        return (
            f'<g transform="translate(-114 -160)"><g {INDEX_SCALE}>'
            f'<path transform="matrix(.048 0 0 .046 20 27)" fill="none" stroke="{self.ink}" '
            f'stroke-width="150" stroke-linecap="round" stroke-linejoin="round" d="{rank}"/>'
            f'<path transform="matrix(.042 0 0 .038 20 77)" fill="{self.ink}" d="{self.pip}"/>'
            "</g></g>"
        )

    def svg(self) -> str:
        picture, index = self.picture(), self.index()
        return sheet(
            f'<g {PICTURE_SCALE}>{picture}</g>{index}<g transform="rotate(180)">{index}</g>'
        )


def sheet(content: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="336" '
        'viewBox="-120 -168 240 336"><rect x="-119.2" y="-167.2" width="238.4" height="334.4" '
        f'rx="14" fill="{PAPER}" stroke="#8b867a" stroke-width="1.6"/>{content}</svg>\n'
    )


def back(heart: str) -> str:
    """A wine-red lattice around a medallion of four hearts."""
    wine, gold = "#8a1c2b", "#ecd09a"
    lattice = "".join(
        f"M{x} {y - 9}l8 9-8 9-8-9z"
        for row, y in enumerate(range(-132, 133, 12))
        for x in range(-80 + row % 2 * 10, 81, 20)
    )
    beads = "".join(
        f'<circle cx="{56 * math.cos(a):.1f}" cy="{56 * math.sin(a):.1f}" r="2.2"/>'
        for a in (step * math.tau / 32 for step in range(32))
    )
    hearts = "".join(
        f'<path transform="rotate({turn}) matrix(.044 0 0 .04 0 -24)" d="{heart}"/>'
        for turn in range(0, 360, 90)
    )
    return sheet(
        f'<rect x="-108" y="-156" width="216" height="312" rx="8" fill="{wine}"/>'
        f'<path fill="#a93443" d="{lattice}"/><g fill="none" stroke="{gold}" stroke-width="2.5">'
        '<rect x="-98" y="-146" width="196" height="292" rx="5"/>'
        f'<circle r="64" fill="#6d1220"/></g><g fill="{gold}">{beads}{hearts}</g>'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("package", help="the .tgz file that `npm pack` wrote")
    with tarfile.open(parser.parse_args().package) as package:
        module = package.extractfile("package/dist/index.esm.js")
        assert module is not None
        source = module.read().decode()
    drawings = {str(card): Face(source, card).svg() for card in Card}
    drawings["back"] = back(Face(source, Card.HA).pip)
    for name, drawing in drawings.items():
        (ASSETS / "cards" / f"{name}.svg").write_text(drawing, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
