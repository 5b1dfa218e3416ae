"""Which wire versions a machine speaks, and which one two machines use."""

from typing import Literal, NamedTuple

Relation = Literal["older", "newer"]


class Versions(NamedTuple):
    lowest: int
    highest: int

    def shared_with(self, theirs: "Versions") -> int | None:
        version = min(self.highest, theirs.highest)
        return version if version >= max(self.lowest, theirs.lowest) else None

    def relation_of(self, theirs: "Versions") -> Relation:
        return "newer" if theirs.highest > self.highest else "older"

    def tail(self) -> bytes:
        """Version 1 knows one number, the highest, and ignores this at the end of a packet."""
        return self.lowest.to_bytes(2)

    @classmethod
    def read(cls, highest: int, tail: bytes) -> "Versions":
        return cls(min(highest, int.from_bytes(tail[:2])) if len(tail) >= 2 else highest, highest)


WIRE_VERSION = 2
SPOKEN = Versions(2, WIRE_VERSION)
