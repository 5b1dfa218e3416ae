"""The downloads that scripts/package.py has left in the folder that LANHEARTS_DOWNLOADS names."""

import os
import shutil
from pathlib import Path

import pytest

from lanhearts import __version__
from tests.needs import need


@pytest.fixture(scope="session")
def built():
    need("downloads")
    folder = Path(os.environ["LANHEARTS_DOWNLOADS"]).resolve()
    return lambda ending: folder / f"lanhearts-{__version__}-{ending}"


@pytest.fixture(scope="session")
def linux(built, tmp_path_factory):
    """The unpacked folder."""
    parent = tmp_path_factory.mktemp("linux")
    shutil.unpack_archive(built("linux-x64.tar.gz"), parent)
    (folder,) = parent.iterdir()
    yield folder.rename(parent / 'Իմ խաղը (1) "100%" $5')
    shutil.rmtree(parent)
