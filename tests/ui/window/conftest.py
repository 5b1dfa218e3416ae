from functools import cache

import pytest

from lanhearts.ui.window.scene import backdrops, lighting


@cache
def sketch(table, size):
    return list(lighting.LitTable(*table).rows(size))


class Remembered:
    """A table that is lit once for all tests, as each has a home and so a cache of its own."""

    def __init__(self, *table):
        self._table = table

    def rows(self, size):
        return sketch(self._table, size)


@pytest.fixture(autouse=True)
def rough_backdrop(monkeypatch):
    """Keeps the fine backdrop from arriving in the middle of a test, and from costing its time."""
    monkeypatch.setattr(backdrops._Studio, "order", lambda *_: None)
    monkeypatch.setattr(backdrops, "LitTable", Remembered)
