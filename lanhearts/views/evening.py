"""What outlasts one match: tonight's tally, and a laptop's guests."""

from msgspec import Struct


class TallyRow(Struct, frozen=True, kw_only=True):
    person: str
    name: str
    portrait: str = ""
    matches: int = 0
    wins: int = 0


class KnownGuest(Struct, frozen=True, kw_only=True):
    """Someone who has played on a phone at this laptop."""

    id: str
    name: str
    portrait: str = ""
    seated: bool = False


class BrowserMove(Struct, frozen=True, kw_only=True):
    """A browser says that it is this guest, and waits for someone to confirm it."""

    guest: KnownGuest
    at_once: bool  # if this viewer confirms; else from the next deal
    own: bool = False  # the viewer is that guest


class Identity(Struct, frozen=True, kw_only=True):
    """Who a browser is, and who it could be."""

    name: str = ""  # as the laptop knows this guest; it replaces what a new browser typed
    portrait: str = ""
    choices: tuple[KnownGuest, ...] = ()  # IAm(id)
    asked: KnownGuest | None = None  # waiting for someone to confirm
    confirmed: bool = False  # and it takes effect at the next deal
    declined: bool = False
    displaced: KnownGuest | None = None  # another browser has this one's seat; IAm takes it back
