"""The text of a one-line field, and how keys, input methods and the clipboard edit it."""

import contextlib

import pygame

from lanhearts.text import is_harmless
from lanhearts.ui.window.scene.emoji import signs

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


def letter(event: pygame.Event) -> str:
    """The Latin letter of a key press, by the key's place when the layout is not Latin."""
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key)
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    return chr(ord("a") + place) if 0 <= place < 26 and event.key > 127 else ""


def copy(text: str) -> None:
    with contextlib.suppress(pygame.error):
        pygame.scrap.put_text(text)


class Field:
    """A screen keeps one for each text field, and draws it with `Ui.field`."""

    def __init__(self, text: str = "", *, limit: int = 64, digits: bool = False) -> None:
        self.limit, self.digits = limit, digits
        self.composing = ""  # what an input method is still working on
        self.shift = 0.0  # how far the text is scrolled, in units
        self.set(text)

    def set(self, text: str, *, selected: bool = False) -> None:
        self.text = text
        self.caret = len(text)
        self.anchor = 0 if selected else self.caret

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def place(self, caret: int, *, extend: bool = False) -> None:
        self.caret = min(max(caret, 0), len(self.text))
        if not extend:
            self.anchor = self.caret

    def insert(self, typed: str) -> None:
        start, end = self.selection
        kept = "".join(
            sign
            for sign in " ".join(typed[: self.limit * 8].splitlines())
            if (sign in "0123456789" if self.digits else is_harmless(sign))
        )[: max(0, self.limit - len(self.text) + end - start)]
        self.text = self.text[:start] + kept + self.text[end:]
        self.place(start + len(kept))

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self.composing = ""
            self.insert(event.text)
            return True
        if event.type == pygame.TEXTEDITING:
            self.composing = event.text
            return True
        if self.composing:
            return True
        # AltGr arrives as Ctrl+Alt on Windows, and types a character.
        if event.mod & _COMMAND and not event.mod & pygame.KMOD_ALT and self._command(event):
            return True
        return self._edit(event)

    def _command(self, event: pygame.Event) -> bool:
        start, end = self.selection
        match letter(event):
            case "a":
                self.set(self.text, selected=True)
            case "c" | "x" as key if start < end:
                copy(self.text[start:end])
                if key == "x":
                    self.insert("")
            case "v":
                with contextlib.suppress(pygame.error):
                    self.insert(pygame.scrap.get_text().strip())
            case _:
                return False
        return True

    def _edit(self, event: pygame.Event) -> bool:
        by_word = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT)
        before = len("".join(signs(self.text[: self.caret])[:-1]))
        after = len(self.text) - len("".join(signs(self.text[self.caret :])[1:]))
        if by_word:
            before = self.text[: self.caret].rstrip().rfind(" ") + 1
            after = (self.text + "  ").index(" ", self.caret + 1)
        moves = {
            pygame.K_LEFT: before,
            pygame.K_RIGHT: after,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if event.key in moves:
            self.place(moves[event.key], extend=bool(event.mod & pygame.KMOD_SHIFT))
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self.caret == self.anchor:
                self.place(before if event.key == pygame.K_BACKSPACE else after, extend=True)
            self.insert("")
        else:
            # A key that types is ours, although its text comes in an event of its own.
            return event.key == pygame.K_SPACE or bool(letter(event))
        return True
