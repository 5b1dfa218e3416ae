import os
from types import SimpleNamespace

import pytest

from lanhearts import atomic_file


@pytest.fixture
def refusals(monkeypatch):
    """Windows, where each of these errors answers one try."""
    errors = []

    def replace(draft, target):
        if errors:
            raise errors.pop()
        os.replace(draft, target)

    monkeypatch.setattr(atomic_file, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(atomic_file, "os", SimpleNamespace(replace=replace))
    return errors


def test_a_file_that_is_held_open_for_a_moment_is_still_replaced(refusals, tmp_path):
    (tmp_path / "draft").write_bytes(b"new")
    refusals += [PermissionError()] * 3
    atomic_file.put_in_place(tmp_path / "draft", tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_a_lasting_refusal_is_raised(refusals, tmp_path):
    refusals += [PermissionError()] * 100
    with pytest.raises(PermissionError):
        atomic_file.put_in_place(tmp_path / "draft", tmp_path / "file")
