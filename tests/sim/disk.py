"""A disk that can lose power between any two writes."""

from itertools import count

from lanhearts.consensus import Saved
from lanhearts.store import StoreError


class PowerCut(BaseException):
    """Not an Exception, so that nothing in the product can catch it."""


class SimDisk:
    def __init__(self):
        self.rows = {}
        self._synced = {}
        self._writes = count()
        self.failing = False
        self.writes_until_cut = None
        self.cut_comes_first = False  # before that write rather than after it

    def lose_unsynced(self):
        self.rows = dict(self._synced)

    def _write(self, rows, durable):
        if self.failing:
            raise StoreError("The disk is full.")
        cut = self.writes_until_cut == 0
        if self.writes_until_cut is not None:
            self.writes_until_cut = None if cut else self.writes_until_cut - 1
        if not (cut and self.cut_comes_first):
            self.rows = {k: v for k, v in (self.rows | rows).items() if v is not None}
            if durable:
                self._synced = self.rows
        if cut:
            raise PowerCut

    def add_table(self, table_id, saved):
        self._write({("log", table_id): saved}, True)

    def load(self, table_id):
        return self.rows.get(("log", table_id))

    def save(self, table_id, changes):
        saved = (self.load(table_id) or Saved()).after(changes)
        self._write({("log", table_id): saved}, changes.durable)

    def seed(self, table_id, attempt):
        return self.rows.get(("seed", table_id, attempt))

    def put_seed(self, table_id, attempt, seed):
        self._write({("seed", table_id, attempt): seed}, True)

    def set_bookmark(self, table_id, data, at):
        self._write({("mark", table_id): (next(self._writes), table_id, data, at)}, False)

    def clear_bookmark(self, table_id):
        self._write({("mark", table_id): None}, False)

    def bookmarks(self):
        marks = [row for key, row in self.rows.items() if key[0] == "mark"]
        return [row[1:] for row in sorted(marks, reverse=True)]

    def table_ids(self):
        return sorted({key[1] for key in self.rows if key[0] in ("log", "seed")})

    def is_cut(self, table_id):
        return ("cut", table_id) in self.rows

    def mark_whole(self, table_id):
        self._write({("cut", table_id): None}, True)

    def guest_list(self):
        return self.rows.get(("guests", None))

    def put_guest_list(self, data):
        self._write({("guests", None): data}, True)

    def drop_table(self, table_id):
        doomed = [key for key in self.rows if key[1] == table_id]
        self._write(dict.fromkeys(doomed), False)
