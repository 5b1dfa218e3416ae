"""Keeps the fine backdrop from arriving in the middle of a test, and from costing its time."""

import pytest

from lanhearts.ui.window.scene import backdrops


@pytest.fixture(autouse=True)
def rough_backdrop(monkeypatch):
    monkeypatch.setattr(backdrops._Studio, "order", lambda *_: None)
