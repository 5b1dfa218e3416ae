import errno
import os
import sys
from types import SimpleNamespace

import pytest

from lanhearts import atomic_file
from lanhearts.atomic_file import write_whole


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


@pytest.mark.skipif(sys.platform == "win32", reason="links and pipes need rights on Windows")
def test_a_whole_write_goes_through_a_link_or_a_pipe(tmp_path):
    link, real, pipe = (tmp_path / name for name in ("link", "real", "pipe"))
    link.symlink_to(real)
    write_whole(link, b"first")
    real.chmod(0o600)
    write_whole(link, b"second")
    assert link.is_symlink() and (real.read_bytes(), real.stat().st_mode & 0o777) == (
        b"second",
        0o600,
    )
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"third")
        assert reader.read() == b"third" and pipe.is_fifo()


def test_a_whole_write_to_a_full_disk_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "full")

    (tmp_path / "record").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(OSError, match="full"):
        write_whole(tmp_path / "record", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
