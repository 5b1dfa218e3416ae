"""The key, code and port, kept so that open pages find this laptop again after a restart."""

import logging
import os
import secrets
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Meta, Struct

from lanhearts.atomic_file import put_in_place

log = logging.getLogger(__name__)

VERSION = 1
INSTANCES = 16


class Keys(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    key: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}\Z")]
    code: Annotated[str, Meta(pattern=r"^[0-9]{6}\Z")]
    port: Annotated[int, Meta(ge=0, le=65535)] = 0  # 0: none yet

    @classmethod
    def fresh(cls) -> "Keys":
        return cls(key=secrets.token_urlsafe(16), code=f"{secrets.randbelow(10**6):06}")


class _Versioned(Struct):
    version: int


class Keyring:
    """Holds the first key file in `folder` that no other instance holds, until `release`.

    Trouble with the disk costs only the memory of the keys, never the service.
    """

    def __init__(self, folder: Path) -> None:
        self.keys = Keys.fresh()
        self._held: tuple[Path, BaseFileLock] | None = None
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for number in range(1, INSTANCES + 1):
                if self._take(folder / f"keys-{number}.json"):
                    break
        except OSError as error:
            self.release()
            log.warning("Phones must scan the QR code again after a restart: %s", error)

    def _take(self, path: Path) -> bool:
        lock = FileLock(path.with_suffix(".lock"), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        self._held = path, lock
        try:
            stored = path.read_bytes()
            if msgspec.json.decode(stored, type=_Versioned).version > VERSION:
                self.release()  # A newer release's file stays as it is.
                return False
            self.keys = msgspec.json.decode(stored, type=Keys)
        except FileNotFoundError:
            pass
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            log.warning("%s is damaged, so phones get a new key: %s", path, error)
        return True

    def remember(self, port: int) -> None:
        """Store the keys with the port that is now served."""
        if port == self.keys.port:
            return
        self.keys = msgspec.structs.replace(self.keys, port=port)
        if self._held is None:
            return
        path = self._held[0]
        draft = path.with_suffix(".new")
        try:
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(msgspec.json.encode(self.keys))
                file.flush()
                os.fsync(file.fileno())
            put_in_place(draft, path)
        except OSError as error:
            log.warning("Phones must scan the QR code again after a restart: %s", error)

    def release(self) -> None:
        if self._held:
            self._held[1].release()
            self._held = None
