import uuid

import pytest


@pytest.fixture(autouse=True)
def no_discovery(monkeypatch):
    monkeypatch.setenv("LANHEARTS_DISCOVERY", "off")
    monkeypatch.setenv("LANHEARTS_REALM", uuid.uuid4().hex)


@pytest.fixture
def discovery(no_discovery, monkeypatch):
    monkeypatch.delenv("LANHEARTS_DISCOVERY")
