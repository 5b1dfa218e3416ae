"""Where a machine listens, and how people write it."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address

from lanhearts.net import limits

_LABEL = r"[A-Za-z0-9_](?:[A-Za-z0-9_-]{0,61}[A-Za-z0-9])?"
_WRITTEN = re.compile(rf"({_LABEL}(?:\.{_LABEL})*\.?)(?::([0-9]{{1,5}}))?")


def ipv4(host: str) -> IPv4Address | None:
    try:
        return IPv4Address(host)
    except ValueError:
        return None


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @classmethod
    def parse(cls, text: str) -> "Address | None":
        """Read ADDRESS:PORT or NAME:PORT. A bare IPv4 address means the default port."""
        text = text.strip()
        written = _WRITTEN.fullmatch(text) if len(text) <= 260 else None
        if not written:
            return None
        host, port = written.groups()
        if ipv4(host) is None and (port is None or host.replace(".", "").isdigit()):
            return None
        number = limits.PORT if port is None else int(port)
        return cls(host, number) if 0 < number < 65536 else None
