"""Render every screen, in both languages and at three sizes, into contact sheets.

python scripts/contact_sheet.py FOLDER [SCREEN ...]   each picture, and a sheet for each set
python scripts/contact_sheet.py FOLDER --film         a whole deal, as a player and on a TV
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
from tests.ui.sample_views import SampleDeal  # noqa: E402
from tests.ui.window.driver import Driver, at_table  # noqa: E402
from tests.ui.window.gallery import SCREENS, open_screen  # noqa: E402

SIZES = {"small": (800, 600), "laptop": (1366, 768), "large": (1920, 1080)}
THUMBNAIL_PX, COLUMNS = 640, 5


def picture(name: str, size: tuple[int, int]) -> pygame.Surface:
    window = open_screen(name, size)
    scenes = [screen.scene for screen in window.app.stack if hasattr(screen, "scene")]
    backdrop(size, window.app.settings, whole=bool(scenes) and scenes[-1].layout.tv, wait=True)
    for _frame in range(60):  # the table spreads the drawing of a new hand over frames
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


def film(folder: Path, language: str, label: str, you: int | None) -> None:
    """Some thirty moments of one deal, with cards in the air as well as at rest."""
    i18n.set_language(language)
    size, sample = SIZES[label], SampleDeal(seed=5, number=3, you=you, bots=(1, 3))
    backdrop(size, Settings(), whole=you is None, wait=True)
    plays = [play.card for play in sample.plays]
    queen, heart = plays.index("QS") + 1, next(i for i, c in enumerate(plays, 1) if c.suit == "H")
    ends = {4, 52, *(-(-at // 4) * 4 for at in (queen, heart))}
    shots_s = dict.fromkeys((1, 2, 3, queen, heart), (0.17, 0.7)) | dict.fromkeys(ends, (0.9, 1.45))
    script = [(sample.passing(), (0.5, 0.9, 2)), (sample.passing((0, 1, 3)), (0.25, 1))]
    script += [(sample.after(0), (0.25, 1))]
    script += [(sample.after(n), shots_s.get(n, ())) for n in range(1, 53)]
    script += [(sample.scored(), (0.3, 0.8, 3))]
    window, frames = Driver(at_table(sample.dealing()), size=size), {}
    for step, (view, moments) in enumerate(script):
        began = window.show(view).now
        for moment in moments:
            while window.now < began + moment:
                window.wait(0.06)
            name = f"{step}: {view.phase}, {moment} s"
            frames[name] = pygame.transform.smoothscale_by(window.surface, THUMBNAIL_PX / size[0])
        window.now += 0 if moments else 2
    viewer = "tv" if you is None else "player"
    pygame.image.save(sheet(frames), folder / f"film-{viewer}-{language}-{label}.png")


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
    parser.add_argument("--film", action="store_true")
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
                    for you in (0, None) if args.film else ():
                        film(args.folder, language, label, you)
                    if not args.film:
                        render(args.folder, args.screens or list(SCREENS), language, label)


if __name__ == "__main__":
    main()
