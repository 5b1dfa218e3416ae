import json
import os
import shutil
import subprocess
import tarfile

import pytest

from lanhearts import __version__
from tests.downloads.desktop import Desktop, until
from tests.needs import need
from tests.ui.phone.screen import running

REPACK = (
    "import sys; from lanhearts.distribution.bundle import Bundle;"
    "from lanhearts.distribution.archives import pack;"
    "sys.stdout.buffer.writelines(pack('.tar.gz', Bundle.at().entries(), 0))"
)
IMPORT_ALL = (
    "import importlib, pkgutil, lanhearts;"
    "modules = [m.name for m in pkgutil.walk_packages(lanhearts.__path__, 'lanhearts.')];"
    "[importlib.import_module(name) for name in modules if name != 'lanhearts.__main__'];"
    "import openskill.models, polib, segno, spake2, wakepy, zeroconf.asyncio"
)


@pytest.fixture
def desktop(display):
    need("xdotool", "import")
    return Desktop(display)


def test_it_runs_whatever_python_and_locale_the_user_has(linux, tmp_path):
    (tmp_path / "argparse.py").write_text("raise SystemExit('the wrong one')")
    (tmp_path / "link").symlink_to(linux / "lanhearts")
    foreign = {"PYTHONPATH": str(tmp_path), "PYTHONHOME": str(tmp_path), "LC_ALL": "C"}
    said = subprocess.check_output(["./link", "--version"], cwd=tmp_path, env=os.environ | foreign)
    assert said.decode() == f"lanhearts {__version__}\n"


def test_every_module_loads_and_none_has_to_be_compiled(linux):
    before = set(linux.rglob("*"))
    subprocess.run([linux / "program/bin/python", "-c", IMPORT_ALL], check=True)
    assert set(linux.rglob("*")) == before


def test_every_package_and_asset_has_its_licence(linux):
    packages = {path.stem for path in linux.glob("program/packages/*.dist-info")}
    licensed = {path.name for path in (linux / "licences").iterdir() if any(path.iterdir())}
    assert len(packages) > 15 and packages <= licensed
    assert {"python", "openssl", "libffi"} <= {name.partition("-")[0] for name in licensed}
    for path in linux.glob("program/game/assets/*/LICEN*"):
        assert (linux / "licences/lanhearts/assets" / path.parent.name / path.name).exists()


def test_what_it_hands_a_guest_is_the_download_itself(linux, built):
    def contents(archive):
        return [(each.name, each.mode, hash(archive.extractfile(each).read())) for each in archive]

    command = [linux / "program/bin/python", "-c", REPACK]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as python,
        tarfile.open(fileobj=python.stdout, mode="r|gz") as again,
        tarfile.open(built("linux-x64.tar.gz"), "r|gz") as original,
    ):
        assert contents(again) == contents(original)


def test_the_menu_entry_is_valid_and_starts_the_launcher_beside_it(linux, tmp_path):
    need("desktop-file-validate", "gio")
    folder = tmp_path / linux.name
    folder.mkdir()
    for name in ("add-to-menu", "lanhearts.desktop"):
        shutil.copy(linux / name, folder)
    (folder / "lanhearts").write_text(f"touch '{tmp_path}/started'")
    subprocess.run([folder / "add-to-menu"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)})
    entry = tmp_path / "applications/lanhearts.desktop"
    subprocess.run(["desktop-file-validate", entry, folder / "lanhearts.desktop"], check=True)
    subprocess.run(["gio", "launch", entry], check=True)
    until((tmp_path / "started").exists, "the launcher")


def test_the_window_deals_a_hand_that_the_terminal_resumes(linux, desktop):
    alone = ("host", "--name", "Անի", "--wait-for", 1)
    with running(linux / "lanhearts", *alone, env=desktop.environment) as game:
        desktop.await_hand("linux")
        assert desktop.xdotool("search", "--class", "^lanhearts$")
    game.wait()
    with running(linux / "lanhearts", "resume", "--ui", "json", stdout=subprocess.PIPE) as game:
        turn = next(event for event in map(json.loads, game.stdout) if event["event"] == "turn")
    assert len(turn["legal"]) == 13


def test_an_error_before_the_window_opens_is_shown_in_a_dialog(linux, desktop, tmp_path):
    broken = shutil.copytree(linux, tmp_path / "broken", copy_function=os.link)
    shutil.rmtree(broken / "program/packages/platformdirs")
    with running(broken / "lanhearts", env=desktop.environment, stderr=subprocess.PIPE) as game:
        assert desktop.dismiss_dialog(game) == 1
        assert "No module named 'platformdirs'" in game.stderr.read()
