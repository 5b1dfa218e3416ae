"""The machines nearby that share no wire version with us."""

import logging
from collections.abc import Callable

from lanhearts.net import versions
from lanhearts.net.sightings import Sightings
from lanhearts.net.versions import Relation, Versions

log = logging.getLogger(__name__)

_Seen = tuple[Relation, bytes | None]  # a caller hangs up before it names its key


class OtherVersions:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._seen = Sightings[str, _Seen](self._note)
        self._changed = changed
        self.by_host: dict[str, Relation] = {}
        self.tick = self._seen.tick

    def see(self, host: str, theirs: Versions, key: bytes | None) -> None:
        _relation, known = self._seen.present.get(host, (None, None))
        self._seen.see(host, (versions.SPOKEN.relation_of(theirs), key or known))

    def updated(self, key: bytes) -> None:
        """This machine has a link to us now."""
        for host in [host for host, (_, known) in self._seen.present.items() if known == key]:
            self._seen.forget(host)

    def _note(self, _host: str, _seen: _Seen | None) -> None:
        # A machine with several addresses is listed once, and stays under the same one.
        listed: dict[bytes | str, tuple[str, Relation]] = {}
        for host, (relation, key) in self._seen.present.items():
            if host in self.by_host or (key or host) not in listed:
                listed[key or host] = host, relation
        if (by_host := dict(listed.values())) != self.by_host:
            log.info("other versions nearby: %s", str(by_host or "none"))
            self.by_host = by_host
            self._changed()
