"""The laptop's guests. A person is not a browser: any number of those can stand for one guest."""

import hashlib
from dataclasses import dataclass
from typing import Literal

import msgspec

from lanhearts.node.people import OWN, People
from lanhearts.node.ports import Disk
from lanhearts.table.state import State
from lanhearts.views import BrowserMove, Identity, KnownGuest, Notice

MOST_GUESTS = 64
MOST_BROWSERS = 8


class Guest(msgspec.Struct):
    id: bytes
    name: str
    portrait: str
    browsers: list[bytes]  # hashes of tokens; the last one holds the seat
    unproven: list[bytes]  # those of them that neither the guest nor the laptop confirmed


@dataclass
class _Request:
    guest: Guest
    status: Literal["asked", "confirmed", "declined"] = "asked"
    attempt: int = 0  # once confirmed: the deal that must end first


class GuestList:
    def __init__(self, disk: Disk, people: People) -> None:
        self._disk, self._people = disk, people
        self._stored = disk.guest_list()
        try:
            guests = msgspec.msgpack.decode(self._stored or b"\x90", type=list[Guest])
        except ValueError:
            guests = []
        self.guests = {guest.id: guest for guest in guests}
        self.online: dict[bytes, tuple[str, str]] = {}  # by browser: the name and portrait given
        self._requests: dict[bytes, _Request] = {}
        self._moved: list[bytes] = []
        self._changed = False
        self._tell_people()

    def _guest_of(self, browser: bytes) -> Guest | None:
        return next((guest for guest in self.guests.values() if browser in guest.browsers), None)

    def viewer(self, browser: bytes) -> bytes:
        """Whom a browser acts for. One that holds no guest's seat is a stranger."""
        guest = self._guest_of(browser)
        if guest and guest.browsers[-1] == browser:
            return guest.id
        while browser in self.guests:
            browser = hashlib.sha256(b"lanhearts stranger" + browser).digest()[:16]
        return browser

    def owner(self, browser: bytes) -> bytes:
        """Whose browser it is, even while another holds the seat."""
        guest = self._guest_of(browser)
        return guest.id if guest else self.viewer(browser)

    def follows(self, state: State | None, browser: bytes) -> bytes | None:
        """The guest of another laptop at our table, if this browser has come from there."""
        if state is None or state.has_place(self.viewer(browser).hex()):
            return None
        return self._people.guest_elsewhere(state, browser)

    def take_in(self, browser: bytes, id: bytes) -> None:
        self._move(browser, self.guests.setdefault(id, Guest(id, "", "", [], [])), proven=False)

    def arrive(self, browser: bytes, name: str, portrait: str) -> None:
        self.online[browser] = name, portrait
        if guest := self._guest_of(browser):
            if guest.browsers[-1] not in self.online:
                self._move(browser, guest, browser not in guest.unproven)
            if guest.browsers[-1] == browser:
                guest.name, guest.portrait, self._changed = name, portrait or guest.portrait, True
        self._tell_people()

    def depart(self, browser: bytes) -> None:
        self.online.pop(browser, None)
        if (request := self._requests.get(browser)) and request.status != "confirmed":
            del self._requests[browser]
        self._tell_people()

    def _tell_people(self) -> None:
        here = {self.viewer(browser): given for browser, given in self.online.items()}
        here |= {
            id: (guest.name, guest.portrait) for id, guest in self.guests.items() if id in here
        }
        self._people.set_guests(here)
        self._people.browsers = {id: b for id, g in self.guests.items() for b in g.browsers[-1:]}

    def ask(self, state: State | None, browser: bytes, wanted: str) -> Notice | None:
        guest = next((each for each in self.guests.values() if each.id.hex() == wanted), None)
        self._requests.pop(browser, None)
        if guest is None or browser not in self.online:
            return Notice("not-now") if wanted else None
        at_stake = guest.id in self._people.names or (state and state.has_place(wanted))
        if browser in guest.browsers:
            self._move(browser, guest, browser not in guest.unproven)
        elif at_stake:
            self._requests[browser] = _Request(guest)
        else:
            self._move(browser, guest, proven=False)
        return None

    def confirm(self, state: State | None, viewer: bytes, wanted: str, yes: bool) -> Notice | None:
        for browser, request, at_once in self._to_confirm(state, viewer):
            if request.guest.id.hex() != wanted:
                continue
            if not yes:
                request.status = "declined"
            elif at_once or not (state and state.live):
                self._move(browser, request.guest, proven=at_once)
            else:
                request.status, request.attempt = "confirmed", state.attempt
            return None
        return Notice("not-now")

    def _to_confirm(self, state: State | None, viewer: bytes) -> list[tuple[bytes, _Request, bool]]:
        """Another player's word counts only from the next deal, or a private tab could peek."""
        plays = state is not None and state.has_place(self._people.id(viewer))
        return [
            (browser, request, at_once)
            for browser, request in self._requests.items()
            if request.status != "declined" and self.viewer(browser) != viewer
            if (at_once := viewer in (OWN, request.guest.id))
            or (plays and request.status == "asked")
        ]

    def _move(self, browser: bytes, guest: Guest, proven: bool) -> None:
        self._requests.pop(browser, None)
        if guest.browsers[-1:] == [browser]:
            return
        self._people.stand(self.viewer(browser))
        self._disown(browser)
        # Whoever proves to be the guest shuts out those who only said so.
        kept = [each for each in guest.browsers if not (proven and each in guest.unproven)]
        guest.browsers = [*kept[1 - MOST_BROWSERS :], browser]
        guest.unproven = (
            [] if proven else [*(b for b in guest.unproven if b in guest.browsers), browser]
        )
        self._moved.append(guest.id)
        self._changed = True
        self._tell_people()

    def _disown(self, browser: bytes) -> None:
        if guest := self._guest_of(browser):
            guest.browsers.remove(browser)

    def step(self, state: State | None) -> list[bytes]:
        """Enrol those who sit, carry out the moves that are due, and return who has moved."""
        for id in self._people.placed(state) if state else ():
            if id not in (OWN, *self.guests) and (person := state and state.person(id.hex())):
                browser = next((each for each in self.online if self.viewer(each) == id), id)
                self._disown(browser)
                name, portrait = self.online.get(browser, (person.given, person.portrait))
                self.guests[id] = Guest(id, name, portrait, [browser], [])
                self._changed = True
        for browser, request in list(self._requests.items()):
            if request.status == "confirmed" and not (state and state.attempt == request.attempt):
                self._move(browser, request.guest, proven=False)
        if self._changed:
            self._save()
        moved, self._moved = self._moved, []
        return moved

    def _save(self) -> None:
        self._changed = False
        self.guests = dict(list(self.guests.items())[-MOST_GUESTS:])
        data = msgspec.msgpack.encode(list(self.guests.values()))
        if data != self._stored:
            self._disk.put_guest_list(data)
            self._stored = data

    def _known(self, state: State | None, guest: Guest) -> KnownGuest:
        person = state and state.person(guest.id.hex())
        name = person.name if person else guest.name
        return KnownGuest(
            id=guest.id.hex(), name=name, portrait=guest.portrait, seated=bool(person)
        )

    def moves(self, state: State | None, viewer: bytes) -> tuple[BrowserMove, ...]:
        return tuple(
            BrowserMove(
                guest=self._known(state, request.guest),
                at_once=at_once,
                own=viewer == request.guest.id,
            )
            for _, request, at_once in self._to_confirm(state, viewer)
        )

    def identity(self, state: State | None, browser: bytes) -> Identity:
        viewer, guest, request = (
            self.viewer(browser),
            self._guest_of(browser),
            self._requests.get(browser),
        )
        seated = state is not None and state.has_place(viewer.hex())
        others = (each for each in self.guests.values() if each.id != viewer and not seated)
        return Identity(
            name=self._people.names.get(viewer, ""),
            portrait=self._people.portraits.get(viewer, ""),
            choices=tuple(self._known(state, each) for each in others),
            asked=self._known(state, request.guest) if request else None,
            confirmed=request is not None and request.status == "confirmed",
            declined=request is not None and request.status == "declined",
            displaced=self._known(state, guest) if guest and guest.id != viewer else None,
        )
