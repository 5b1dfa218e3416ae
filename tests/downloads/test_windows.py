"""The Windows downloads under Wine, on a computer with no Python and no internet."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest

if sys.platform != "linux":
    pytest.skip("these run under Wine, on Linux", allow_module_level=True)

from lanhearts import __version__
from scripts.downloads.targets import ROOT
from scripts.wine import fresh_windows, windows_python
from tests.downloads.desktop import PATIENCE_S, Desktop, until
from tests.lan import PrivateLan
from tests.live.household import BRISK, Household, finish
from tests.needs import chromium_path, need
from tests.ui.phone.browser import Phone, chromium

INSTALLED = "AppData/Local/Programs/lanhearts"
DATA = "AppData/Local/lanhearts"
SHORTCUT = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Hearts.lnk"
LISTED = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\lanhearts"
GET = (
    "import sys; from urllib.request import ProxyHandler, build_opener;"
    "sys.stdout.buffer.write(build_opener(ProxyHandler({})).open(sys.argv[1]).read())"
)
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.fixture
def lan():
    need("netns")
    with PrivateLan(3) as lan:
        yield lan


@pytest.fixture
def desktop(display):
    need("xdotool", "import")
    return Desktop(display)


@pytest.fixture
def windows(built, lan, display, tmp_path, monkeypatch):
    need("wine")
    for name in ("LANHEARTS_HOME", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name)
    with fresh_windows(tmp_path / "wine", partial(lan.command, 0), display["DISPLAY"]) as windows:
        yield windows


def run(windows, *command):
    return subprocess.run(windows.command(*command), **PIPES, timeout=PATIENCE_S)


@contextmanager
def started(windows, *command):
    with subprocess.Popen(windows.command(*command), **PIPES) as process:
        try:
            yield process
        finally:
            process.kill()


def test_it_is_installed_played_upgraded_and_removed(windows, lan, desktop, built):
    lan.unplug(0)
    # Wine's shortcuts lose the Armenian letters of the usual folder. The match below uses that.
    installer, folder = built("windows-x64-setup.exe"), windows.drive / "Our games"
    older = os.environ.get("LANHEARTS_OLDER_INSTALLER", installer)
    assert run(windows, older, "/S", r"/D=C:\Our", "games").returncode == 0
    (windows.user / DATA).mkdir()
    (windows.user / DATA / "settings.toml").write_text("firewall_explained = true\n")

    alone = ("host", "--name", "Անի", "--wait-for", "1")
    with started(windows, "start", "/unix", windows.user / SHORTCUT, *alone):
        desktop.await_hand("windows")
        assert run(windows, installer, "/S").returncode == 2, "it replaced a running game"
        run(windows, "taskkill", "/f", "/im", "Hearts.exe")
    until(lambda: b"Hearts.exe" not in run(windows, "tasklist").stdout, "the game to end")

    (folder / "program/game/lanhearts/dropped_since.py").touch()
    assert run(windows, installer, "/S").returncode == 0
    assert not (folder / "program/game/lanhearts/dropped_since.py").exists()
    assert (
        __version__ in run(windows, "reg", "query", LISTED, "/v", "DisplayVersion").stdout.decode()
    )
    with started(windows, folder / "lanhearts.exe", "resume", "--ui", "json") as game:
        turn = next(event for event in map(json.loads, game.stdout) if event["event"] == "turn")
        assert len(turn["legal"]) == 13
    until(lambda: b"lanhearts.exe" not in run(windows, "tasklist").stdout, "the game to end")

    kept = {path: path.read_bytes() for path in (windows.user / DATA).rglob("*") if path.is_file()}
    run(windows, folder / "Uninstall.exe", "/S")
    until(lambda: run(windows, "reg", "query", LISTED).returncode, "the uninstaller")
    assert not folder.exists() and not (windows.user / SHORTCUT).exists()
    assert windows.user / DATA / "lanhearts.db" in kept
    assert {path: path.read_bytes() for path in kept} == kept


def test_the_zip_runs_where_it_is_unpacked_and_shows_early_errors(windows, desktop, built):
    shutil.unpack_archive(built("windows-x64.zip"), windows.user / "Իմ խաղը (1)")
    (folder,) = (windows.user / "Իմ խաղը (1)").iterdir()
    said = run(windows, folder / "lanhearts.exe", "--version").stdout
    assert said.decode().strip() == f"lanhearts {__version__}"

    shutil.rmtree(folder / "program/packages/platformdirs")
    with started(windows, folder / "Hearts.exe") as game:
        assert desktop.dismiss_dialog(game) == 1
    shutil.rmtree(folder / "program")  # as when it is started from inside the zip
    with started(windows, folder / "Hearts.exe") as game:
        assert desktop.dismiss_dialog(game) == 1
    assert b"Extract All" in run(windows, folder / "lanhearts.exe").stderr


def test_windows_linux_and_a_phone_play_a_match(windows, linux, lan, built, tmp_path):
    need("chromium")
    installer = built("windows-x64-setup.exe")
    assert run(windows, installer, "/S").returncode == 0
    assert (windows.user / SHORTCUT).exists()
    browser = tmp_path / "chromium"
    browser.write_text(f'#!/bin/sh\nexec {" ".join(lan.command(2, [chromium_path()]))} "$@"')
    browser.chmod(0o755)

    with Household(tmp_path, lan) as house, chromium(browser) as phones:
        on_windows = windows.command(windows.user / INSTALLED / "lanhearts.exe")
        table = ("--phones", "--wait-for", 3, "--deals", 1, *BRISK)
        ani = house.start("Անի", "host", *table, launcher=on_windows)
        url = ani.until(lambda: ani.table and ani.table.get("phone_url"))
        ben = house.start("Ben", "join", launcher=[linux / "lanhearts"])
        ben.until(lambda: ben.seat("Ben"))
        handed = house.command("Ben", [sys.executable, "-c", GET, url.replace("/?", "/game?")])
        assert subprocess.check_output(handed) == installer.read_bytes()
        phone = Phone(phones).sit(url, "Nare")
        ani.play_on(), ben.play_on()
        moves = 0
        while phone.until(lambda: ani.all("over") or phone.playable()) and not ani.all("over"):
            phone.move()
            moves += 1
        (deal,) = finish(ani, ben)
    assert deal["verified"] and moves > 1 and not phone.trouble


def test_play_bat_sets_up_quietly_in_a_folder_with_armenian_letters(windows):
    root = windows.user / "Իմ խաղը (1)"
    (root / "lanhearts").mkdir(parents=True)
    (root / "lanhearts/__main__.py").write_text("import sys; print(sys.argv[1:])")
    (root / "pyproject.toml").write_text("[project]\ndependencies = ['pip']")
    (root / "scripts").mkdir()
    shutil.copy(ROOT / "scripts/play.bat", root / "scripts")
    windows.settings["WINEPATH"] = f"Z:{windows_python().parent}"
    play = windows.command("cmd", "/c", r"scripts\play.bat", "join", "Our table")
    first, second = (subprocess.run(play, cwd=root, **PIPES, timeout=600) for _ in range(2))
    assert first.stdout.strip() == second.stdout.strip() == b"['join', 'Our table']", first.stderr
    assert (first.stderr.count(b"\n"), second.stderr) == (1, b"")
