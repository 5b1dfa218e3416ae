import io
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import lanhearts
from lanhearts.ui.phone import download


@pytest.fixture(scope="module")
def archive():
    return zipfile.ZipFile(io.BytesIO(download.build_download()))


def test_the_zip_is_laid_out_like_a_checkout(archive):
    names = {name.removeprefix(f"{download.NAME}/") for name in archive.namelist()}
    tops = {name.split("/")[0] for name in names}
    assert tops == {"pyproject.toml", "README.md", "LICENSE", "lanhearts", "assets", "scripts"}
    assert {"lanhearts/__init__.py", "assets/phone/index.html"} <= names
    assert not [name for name in names if name.endswith(".pyc")]


def test_only_the_launchers_are_executable(archive):
    executable = [each.filename for each in archive.infolist() if each.external_attr >> 16 & 0o111]
    assert executable == [f"{download.NAME}/{name}" for name in download.LAUNCHERS]


def test_an_incomplete_installation_names_what_it_lacks(tmp_path):
    with pytest.raises(OSError, match="pyproject"):
        download.build_download(tmp_path / "lanhearts")


def test_the_zip_builds_a_wheel_that_runs_and_hands_out_the_same_zip(archive, tmp_path):
    archive.extractall(tmp_path)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path / "dist"]
    subprocess.run(build, cwd=tmp_path / download.NAME, check=True, capture_output=True)
    site = tmp_path / "site"
    shutil.unpack_archive(next((tmp_path / "dist").iterdir()), site, "zip")

    script = (
        "import sys, lanhearts, pathlib; from lanhearts.ui.phone import files, download;"
        "assert files.load_files()['index.html'];"
        "pathlib.Path('again.zip').write_bytes(download.build_download());"
        "print(lanhearts.__version__, lanhearts.__file__)"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    assert said.decode().strip() == f"{lanhearts.__version__} {site / 'lanhearts' / '__init__.py'}"
    with zipfile.ZipFile(tmp_path / "again.zip") as again:
        assert _listing(again) == _listing(archive)


def _listing(archive):
    return [(each.filename, each.CRC, each.external_attr) for each in archive.infolist()]
