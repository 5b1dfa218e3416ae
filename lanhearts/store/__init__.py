"""What a machine keeps on disk: its identity, the logs and seeds of its tables, its results."""

from lanhearts.store.errors import StoreError
from lanhearts.store.profiles import profiles_in_use, read_profile
from lanhearts.store.store import Store

__all__ = ["Store", "StoreError", "profiles_in_use", "read_profile"]
