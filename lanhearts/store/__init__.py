"""What a machine keeps on disk: its identity, the logs and seeds of its tables, its results."""

from lanhearts.store.errors import Damaged, StoreError, explained
from lanhearts.store.files import RECORDS, name_for_damaged, write_private
from lanhearts.store.identity import former_ids, person_of, stored_key
from lanhearts.store.profiles import profiles_in_use, read_profile, stored_bookmarks
from lanhearts.store.store import Store

__all__ = [
    "RECORDS",
    "Damaged",
    "Store",
    "StoreError",
    "explained",
    "former_ids",
    "name_for_damaged",
    "person_of",
    "profiles_in_use",
    "read_profile",
    "stored_bookmarks",
    "stored_key",
    "write_private",
]
