"""The people at this machine: its own player, and the guests on phones."""

import hashlib
from dataclasses import dataclass, field

from lanhearts.table.state import person_id

OWN = b""  # the guest id of the machine's own player


def guest_id(token: str) -> bytes:
    return hashlib.sha256(b"lanhearts seat token" + token.encode()).digest()[:16]


@dataclass
class People:
    """Outlives a table, so that everyone moves together to the next."""

    machine: bytes
    names: dict[bytes, str]  # of those who are here now, by guest id
    seat_requests: dict[bytes, tuple[str, int | None]] = field(
        default_factory=dict
    )  # name and seat
    phone_page: str = ""

    def id(self, guest: bytes) -> str:
        return person_id(self.machine, guest)

    def request_seat(self, guest: bytes, seat: int | None = None) -> None:
        """Ask for a seat. The laptop's own player asks again whenever they have none."""
        self.seat_requests[guest] = self.names[guest], seat
