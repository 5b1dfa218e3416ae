"""`--ui text`: the whole game in a terminal, told line by line."""

from lanhearts.ui.text.dialogue import TextUi

__all__ = ["TextUi"]
