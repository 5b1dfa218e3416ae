"""Why an event does not enter a log. Only `Stale` and `Unknown` happen among honest machines."""


class Refused(Exception):
    """The message says why, as the end of a sentence about the event."""


class Stale(Refused):
    """It does not apply to the table as it stands. Nobody is to blame."""


class Forged(Refused):
    """It is no event, or its author did not sign it for this table."""


class Unknown(Refused):
    """It is well signed, but a later version wrote it."""

    def __init__(self, what: str) -> None:
        super().__init__(f"needs a newer version of lanhearts: {what}")


class Forked(Refused):
    """Its author saw another history than this one."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Stale(otherwise)
