"""Why an event does not enter a log. Only `Stale` can happen among honest machines."""


class Refused(Exception):
    """The message says why, as the end of a sentence about the event."""


class Stale(Refused):
    """It does not apply to the table as it stands. Nobody is to blame."""


class Forged(Refused):
    """It is no event, or its author did not sign it for this table."""


class Forked(Refused):
    """Its author saw another history than this one."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Stale(otherwise)
