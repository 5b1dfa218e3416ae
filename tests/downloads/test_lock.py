import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the downloads are built on Linux", allow_module_level=True)

from scripts.downloads import fetch, lock
from scripts.downloads.targets import LINUX, TARGETS, BuildError


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.name)
def test_the_lock_file_is_up_to_date_with_the_dependencies(target):
    assert any(name.startswith("pygame_ce-") for name in lock.pins(target, "wheels"))


def test_a_file_with_another_hash_is_refused(tmp_path, monkeypatch):
    def download(target, requirements, folder):
        folder.mkdir()
        (folder / "polib-1-py3-none-any.whl").write_text("something else")

    monkeypatch.setattr(fetch, "CACHE", tmp_path)
    monkeypatch.setattr(fetch, "pip_download", download)
    with pytest.raises(BuildError, match="hash does not match polib"):
        fetch.wheels(LINUX, {"polib-1-py3-none-any.whl": "0" * 64})
