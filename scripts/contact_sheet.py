"""Render every screen, in both languages, small and large, into contact sheets.

python scripts/contact_sheet.py FOLDER [SCREEN ...]   each picture, and a sheet for each set
python scripts/contact_sheet.py --readme              docs/table.png
"""

import argparse
import math
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

import pygame  # noqa: E402

from lanhearts import i18n  # noqa: E402
from lanhearts.settings import Settings  # noqa: E402
from lanhearts.ui.window.scene import backdrop, fonts  # noqa: E402
from tests.ui.window.gallery import SCREENS, open_screen  # noqa: E402

SIZES = {"small": (800, 600), "large": (1920, 1080)}
THUMBNAIL_PX, COLUMNS = 640, 5


def picture(name: str, size: tuple[int, int]) -> pygame.Surface:
    window = open_screen(name, size)
    table = window.app.view.table
    backdrop(size, Settings(), whole=table is not None and table.you is None, wait=True)
    for _frame in range(20):  # the table spreads the drawing of a new hand over frames
        window.draw()
        if window.app.frame_due_at > window.now:
            break
    for text in window.app.ui.clipped:
        print(f"{name} ({i18n.language()}, {size[0]}x{size[1]}): cut short: {text}")
    return window.surface


def sheet(thumbnails: dict[str, pygame.Surface]) -> pygame.Surface:
    width, height = next(iter(thumbnails.values())).get_size()
    cell, columns = (width + 12, height + 36), min(COLUMNS, len(thumbnails))
    whole = pygame.Surface((cell[0] * columns, cell[1] * math.ceil(len(thumbnails) / columns)))
    for index, (name, thumbnail) in enumerate(thumbnails.items()):
        x, y = index % columns * cell[0] + 6, index // columns * cell[1]
        whole.blit(fonts.render(name, 18, "white"), (x, y + 6))
        whole.blit(thumbnail, (x, y + 32))
    return whole


def render(folder: Path, names: list[str], language: str, label: str) -> None:
    i18n.set_language(language)
    thumbnails, size = {}, SIZES[label]
    for name in names:
        shot = picture(name, size)
        pygame.image.save(shot, folder / f"{name}-{language}-{label}.png")
        thumbnails[name] = pygame.transform.smoothscale_by(shot, THUMBNAIL_PX / size[0])
    pygame.image.save(sheet(thumbnails), folder / f"sheet-{language}-{label}.png")


def readme() -> None:
    shot = pygame.transform.smoothscale(picture("play", SIZES["large"]), (1024, 576))
    # Dropping the lowest bits of the felt's grain halves the file.
    pygame.surfarray.pixels3d(shot)[...] &= 0b11111100
    pygame.image.save(shot, ROOT / "docs" / "table.png")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("screens", nargs="*", metavar="screen", help=", ".join(SCREENS))
    parser.add_argument("--lang", choices=i18n.LANGUAGES)
    parser.add_argument("--size", choices=SIZES)
    parser.add_argument("--readme", action="store_true")
    args = parser.parse_intermixed_args()
    if not (args.folder or args.readme):
        parser.error("give a folder, or --readme")
    if unknown := set(args.screens) - set(SCREENS):
        parser.error(f"there is no screen called {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["LANHEARTS_HOME"] = home
        if args.readme:
            readme()
        if args.folder:
            args.folder.mkdir(parents=True, exist_ok=True)
            for language in [args.lang] if args.lang else i18n.LANGUAGES:
                for label in [args.size] if args.size else SIZES:
                    render(args.folder, args.screens or list(SCREENS), language, label)


if __name__ == "__main__":
    main()
