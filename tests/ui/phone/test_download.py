import asyncio
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile

import msgspec
import pytest
from aiohttp import ClientPayloadError, web
from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Server

import lanhearts
from lanhearts import i18n
from lanhearts.distribution import archives, source
from lanhearts.distribution.bundle import KEPT_INSTALLER, MANIFEST, Manifest
from lanhearts.ui.phone import download

BROWSERS = {
    "windows": "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/140.0.0.0 Safari/537.36 Edg/140",
    "macos": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.0 Safari/605.1.15",
    "linux": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
    "android": "Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36",
    "iphone": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 Safari/604.1",
}


def fetch(path, game=source.PACKAGE.parent):
    """The status, the file's name and its bytes."""

    async def answer(request):
        return await download.send(request, path, game)

    async def ask():
        app = web.Application()
        app.router.add_get("/", answer)
        async with Client(Server(app)) as client, client.get("/") as got:
            name = got.content_disposition and got.content_disposition.filename
            return got.status, name, await got.read()

    return asyncio.run(ask())


def bundled(folder, system):
    game = folder / "Իմ խաղը" / "program" / "game"
    game.mkdir(parents=True)
    (game.parents[1] / "start").write_text("the launcher")
    (game.parents[1] / "diary.txt").write_text("private")
    manifest = Manifest(system, "x64", 2, ["start", f"program/game/{MANIFEST}"], ["start"])
    (game / MANIFEST).write_bytes(msgspec.json.encode(manifest))
    return game


@pytest.fixture(scope="module")
def archive():
    return zipfile.ZipFile(io.BytesIO(fetch(download.SOURCE)[2]))


def test_the_zip_is_laid_out_like_a_checkout(archive):
    names = {name.removeprefix(f"{download.NAME}/") for name in archive.namelist()}
    tops = {name.split("/")[0] for name in names}
    assert tops == {"pyproject.toml", "README.md", "LICENSE", "lanhearts", "assets", "scripts"}
    assert {"lanhearts/__init__.py", "assets/phone/index.html"} <= names
    assert not [name for name in names if name.endswith(".pyc")]
    assert archive.testzip() is None


def test_only_the_launchers_are_executable(archive):
    executable = [each.filename for each in archive.infolist() if each.external_attr >> 16 & 0o111]
    assert executable == [f"{download.NAME}/{name}" for name in source.LAUNCHERS]


def test_the_zips_readme_names_only_files_that_it_has_and_says_what_to_press(archive):
    readme = archive.read(f"{download.NAME}/README.md").decode()
    named = set(re.findall(r"[a-z_/]+\.[a-z]+", readme))
    assert named == {name.removeprefix("scripts/") for name in source.LAUNCHERS}
    assert all(words in readme for words in ("Run anyway", "Open Anyway", "Հարթս"))


@pytest.mark.parametrize("system", ["windows", "macos", "linux"])
def test_only_a_guest_on_the_same_system_is_offered_the_laptops_own(tmp_path, system):
    game = bundled(tmp_path, system)
    for guest, browser in BROWSERS.items():
        paths = [offer.path for offer in download.offers(browser, game)]
        assert paths == [download.OWN] * (guest == system) + [download.SOURCE]


@pytest.mark.parametrize(
    ("system", "button"), [("windows", "Run anyway"), ("macos", "Open Anyway")]
)
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_offer_says_what_to_press_when_the_system_objects(tmp_path, system, button, language):
    with i18n.speaking(language):
        offers = download.offers(BROWSERS[system], bundled(tmp_path, system))
    assert [button in " ".join(offer.steps) for offer in offers] == [True, True]


def test_a_bundle_hands_out_what_it_came_with_and_nothing_else(tmp_path):
    _, name, body = fetch(download.OWN, bundled(tmp_path, "linux"))
    assert name == f"{download.NAME}-linux-x64.tar.gz"
    with tarfile.open(fileobj=io.BytesIO(body)) as packed:
        modes = {each.name.partition("/")[2]: each.mode for each in packed}
    assert modes == {"README.txt": 0o644, "start": 0o755, f"program/game/{MANIFEST}": 0o644}


def test_an_installed_game_hands_out_its_installer(tmp_path):
    game, installer = bundled(tmp_path, "windows"), bytes(range(256)) * 9000
    (game / KEPT_INSTALLER).write_bytes(installer)
    name = download.offers(BROWSERS["windows"], game)[0].file_name
    assert name.endswith("-setup.exe") and fetch(download.OWN, game) == (200, name, installer)


def test_a_checkout_has_no_download_of_its_own():
    assert fetch(download.OWN)[0] == 404


def test_an_incomplete_copy_is_refused_and_names_what_it_lacks(tmp_path, caplog):
    assert fetch(download.SOURCE, tmp_path)[0] == 500
    assert "pyproject" in caplog.text


def test_a_file_that_cannot_be_read_breaks_the_download_instead_of_ending_it(tmp_path, monkeypatch):
    def failing(name, entries):
        yield b"the start"
        raise PermissionError

    monkeypatch.setattr(archives, "pack", failing)
    with pytest.raises(ClientPayloadError):
        fetch(download.OWN, bundled(tmp_path, "linux"))


def test_the_zip_builds_a_wheel_that_runs_and_hands_out_the_same_zip(archive, tmp_path):
    archive.extractall(tmp_path)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path / "dist"]
    subprocess.run(build, cwd=tmp_path / download.NAME, check=True, capture_output=True)
    site = tmp_path / "site"
    shutil.unpack_archive(next((tmp_path / "dist").iterdir()), site, "zip")

    script = (
        "import lanhearts, pathlib; from lanhearts.distribution import archives, source;"
        "from lanhearts.paths import ASSETS; assert (ASSETS / 'phone/index.html').exists();"
        "pathlib.Path('again.zip').write_bytes(b''.join(archives.pack('.zip', source.entries())));"
        "print(lanhearts.__version__, lanhearts.__file__)"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    assert said.decode().strip() == f"{lanhearts.__version__} {site / 'lanhearts' / '__init__.py'}"
    with zipfile.ZipFile(tmp_path / "again.zip") as again:
        assert _listing(again) == _listing(archive)


def _listing(archive):
    return [
        (each.filename.removeprefix(f"{download.NAME}/"), each.CRC, each.external_attr)
        for each in archive.infolist()
    ]
