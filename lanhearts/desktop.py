"""The game as an icon starts it. There is no terminal, so a failure is shown in a dialog.

It imports only the standard library up front: the failure may be that the rest does not load.
"""

import io
import os
import subprocess
import sys
from contextlib import suppress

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
    with suppress(Exception):  # SDL's own is plain, and may be the very thing that is broken.
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import textwrap

        import pygame

        pygame.display.message_box(title, textwrap.fill(sentence, 70), "error")


def _title() -> str:
    with suppress(Exception):
        from lanhearts.i18n import _

        return _("Hearts")
    return "Hearts"


if __name__ == "__main__":
    raise SystemExit(main())
