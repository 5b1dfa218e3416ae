"""The game as an icon starts it. There is no terminal, so a failure is shown in a dialog.

It imports only the standard library up front: the failure may be that the rest does not load.
"""

import io
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_FAILED = (1, 2)  # the other statuses are signals
_LONGEST = 1500
_ALERT = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv)\nend run"


class _LastWords(io.TextIOBase):
    """Stands in for stderr, and remembers the last line that was written to it."""

    line = ""

    def write(self, text: str) -> int:
        self.line = text.strip()[-_LONGEST:] or self.line
        return len(text)


def main() -> int:
    said = sys.stderr = _LastWords()
    try:
        from lanhearts import cli

        status = cli.main()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        print(f"The game cannot start ({cause}). Install or unpack it again.", file=said)
        status = 1
    if status in _FAILED and said.line:
        show_error(_title(), said.line)
    return status


def show_error(title: str, sentence: str) -> None:
    if sys.platform == "win32":
        import ctypes

        error_icon, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, sentence, title, error_icon | in_front)
        return
    print(sentence, file=sys.__stderr__)
    for command in (
        ["osascript", "-e", _ALERT, title, sentence],
        ["zenity", "--error", "--no-markup", f"--title={title}", f"--text={sentence}"],
        ["kdialog", "--title", title, "--error", sentence],
    ):
        with suppress(OSError):
            subprocess.run(command, check=False)
            return
    with suppress(Exception):  # pygame may be the very thing that is broken.
        _show_in_a_window(title, sentence)


def _show_in_a_window(title: str, sentence: str) -> None:
    """SDL's own message box needs X11's bitmap fonts, which many systems no longer have."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    pygame.display.init()
    pygame.font.init()
    if pygame.display.get_driver() in ("offscreen", "dummy"):
        return
    here = Path(__file__).parent
    fonts = (folder / "assets/fonts/DejaVuSans.ttf" for folder in (here, here.parent))
    font = pygame.Font(next(filter(Path.exists, fonts), None), 18)
    text = font.render(sentence, True, "black", wraplength=560)
    window = pygame.display.set_mode(text.get_rect().inflate(64, 64).size)
    pygame.display.set_caption(title)
    while pygame.event.wait().type not in (pygame.QUIT, pygame.KEYDOWN, pygame.MOUSEBUTTONUP):
        window.fill("white")
        window.blit(text, (32, 32))
        pygame.display.flip()


def _title() -> str:
    with suppress(Exception):
        from lanhearts.i18n import _

        return _("Hearts")
    return "Hearts"


if __name__ == "__main__":
    raise SystemExit(main())
