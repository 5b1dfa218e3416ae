"""Whether the system is about to ask if the game may use the network, and by what name."""

import sys

from lanhearts.settings import Settings


def program_name() -> str:
    """What the system's question and its list of allowed programs call the game."""
    return "Hearts" if _is_download() else "Python"


def will_ask(settings: Settings, interface: str | None) -> bool:
    if settings.firewall_explained or (interface or "").startswith("127."):
        return False
    # On a Mac, whatever Terminal starts has the permission already.
    return sys.platform == "win32" or (sys.platform == "darwin" and _is_download())


def _is_download() -> bool:
    from lanhearts.distribution.bundle import Bundle  # not needed for the first frame

    return Bundle.at() is not None
