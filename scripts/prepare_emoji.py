"""Packs Twemoji into assets/emoji/twemoji.zip.

    npm pack @iconify-json/twemoji@1.2.5
    python scripts/prepare_emoji.py iconify-json-twemoji-1.2.5.tgz

A page of the zip holds a drawing on each line, and `index` holds each page's emoji on one line.
Drawings that differ only in skin or gender stand together, which is what makes the file small.
"""

import argparse
import json
import re
import tarfile
import zipfile
from typing import Any

from lanhearts.ui.window.scene.emoji import PACK, bare

PAGE = 48
_VARIANTS = re.compile("[\U0001f3fb-\U0001f3ff\u200d\u2640\u2642]")
_ADULTS = str.maketrans("👨👩", "🧑🧑")


def drawings(package: str) -> dict[str, str]:
    with tarfile.open(package) as tar:

        def read(name: str) -> Any:
            file = tar.extractfile(f"package/{name}.json")
            assert file
            return json.load(file)

        icons, names = read("icons"), read("chars")
    found = {}
    for codes, name in names.items():
        while name not in icons["icons"]:
            name = icons["aliases"][name]["parent"]
        sequence = "".join(chr(int(code, 16)) for code in codes.split("-"))
        found[bare(sequence)] = written_out(icons["icons"][name]["body"])
    return found


def written_out(body: str) -> str:
    """SDL does not draw <use>."""

    def copy(use: re.Match[str]) -> str:
        shape = re.search(rf'<\w+ [^>]*id="{use["id"]}"[^>]*/>', body)
        assert shape
        return f"<g{use['before']}{use['after']}>{shape[0]}</g>"

    return re.sub(r'<use(?P<before>[^>]*) href="#(?P<id>[^"]+)"(?P<after>[^>]*)/>', copy, body)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package")
    found = drawings(parser.parse_args().package)
    order = sorted(
        found,
        key=lambda each: (_VARIANTS.sub("", each).translate(_ADULTS), len(found[each]), each),
    )
    pages = [order[start : start + PAGE] for start in range(0, len(order), PAGE)]
    files = {str(n): "\n".join(found[each] for each in page) for n, page in enumerate(pages)}
    files["index"] = "\n".join(map(" ".join, pages))
    with zipfile.ZipFile(PACK, "w") as pack:
        for name, text in files.items():
            pack.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 9)
    print(f"{len(found)} emoji, {PACK.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
