"""The two ways to be wrong: input that means nothing, and a move that the rules forbid."""


class RulesError(ValueError):
    """`code` is stable and meant for programs; the message is a sentence for people."""

    def __init__(self, code: str, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.at = at


class Malformed(RulesError):
    """Not a card, not a rule, or not a position."""

    def __init__(self, message: str) -> None:
        super().__init__("bad-position", message)


class IllegalMove(RulesError):
    """A pass or a play that the rules forbid. `at` is the index of a wrong play."""
