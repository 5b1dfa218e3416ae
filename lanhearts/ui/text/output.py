"""Puts lines on a terminal: colour, columns, and output that leaves a half-typed line alone.

Lines carry `Style` marks, which no name or chat can hold, and become escape codes only here.
"""

import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum

from lanhearts.text import is_harmless
from lanhearts.ui.stdin import is_interactive


class Style(StrEnum):
    """Lone surrogates: text that was decoded from the network never has one."""

    RESET = "\ud800"
    BOLD = "\ud801"
    DIM = "\ud802"
    RED = "\ud803"
    GREEN = "\ud804"
    BLUE = "\ud805"
    PRINT = "\ud806"  # black on white, whatever the terminal's theme

    def on(self, text: str) -> str:
        return text and f"{self}{text}{Style.RESET}"


_CODES = dict(zip(Style, ("0", "1", "2", "91", "92", "94", "38;5;16;48;5;231"), strict=True))
_ESCAPES = {ord(style): f"\x1b[{code}m" for style, code in _CODES.items()}
_UNSTYLED = dict.fromkeys(_ESCAPES)
_WIDEST = 100


class Output:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self.interactive = is_interactive()
        capable = _takes_escapes()
        self.coloured = capable and not os.environ.get("NO_COLOR")
        # The Windows console redraws a typed line where it began, so it cannot be moved down.
        self._keeps_prompt = capable and self.interactive and sys.platform != "win32"
        self._prompting = False

    def say(self, lines: Iterable[str]) -> None:
        columns = shutil.get_terminal_size().columns
        drawn = []
        for line in map(_harmless, lines):
            for piece in _wrapped(line, min(columns - 1, _WIDEST)):
                text = piece.translate(_ESCAPES if self.coloured else _UNSTYLED)
                if self._prompting:
                    drawn.append(_above_the_cursor(text, rows=1 + width(piece) // columns))
                else:
                    drawn.append(text + "\n")
        if drawn:
            self._write("".join(drawn))

    def prompt(self) -> None:
        """Call at the start, and after each line that the player has typed."""
        if self._keeps_prompt:
            self._prompting = True
            self._write("\r> ")

    def finish(self) -> None:
        if self._prompting:
            self._prompting = False
            self._write("\r\x1b[K")


def width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text.translate(_UNSTYLED)
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def padded(text: str, cells: int, *, right: bool = False) -> str:
    gap = " " * (cells - width(text))
    return gap + text if right else text + gap


def grid(rows: Sequence[Sequence[str]], *, right: bool = False) -> list[str]:
    """Rows of equal length as indented columns."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        "  " + "  ".join(padded(*pair, right=right) for pair in zip(row, widths, strict=True))
        for row in rows
    ]


def _harmless(line: str) -> str:
    return "".join(char for char in line if char in _CODES or is_harmless(char)).rstrip()


def _wrapped(line: str, cells: int) -> list[str]:
    if width(line) <= cells or Style.PRINT in line:
        return [line]
    indent = " " * (len(line) - len(line.lstrip(" -·»!")))
    columns, gap, _last = line.rpartition("  ")
    if columns.strip() and width(columns) < cells // 2:  # a row of a grid
        indent = " " * width(columns + gap)
    return textwrap.wrap(
        line,
        max(cells, 1),
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _above_the_cursor(text: str, rows: int) -> str:
    make_room = "\x1bD" * rows + f"\x1b[{rows}A"
    return f"{make_room}\x1b7\x1b[{rows}L\r{text}\x1b8\x1b[{rows}B"


def _takes_escapes() -> bool:
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        processed_wrapped_and_virtual_terminal = 0b111
        kernel = ctypes.windll.kernel32
        return bool(kernel.SetConsoleMode(handle, processed_wrapped_and_virtual_terminal))
    return True
