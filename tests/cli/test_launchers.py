"""The launcher's own decisions, with a stand-in for uv so that nothing is downloaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
FAKE_UV = """#!/bin/sh
echo "$1" >> "$HOME/uv.log"
[ -e "$HOME/offline" ] && exit 1
[ "$1" = pip ] && [ -e "$HOME/too-new" ] && grep -q '>=' "$HOME/wanted" && exit 1
if [ "$1" = venv ]; then
    echo "$5" > "$HOME/wanted"
    for folder; do :; done
    mkdir -p "$folder/bin"
    printf '#!/bin/sh\\nprintf "<%%s>" "$@"' > "$folder/bin/python"
    chmod +x "$folder/bin/python"
fi
"""
FAKE_PYTHON = """#!/bin/sh
case "$1 $2" in
    "-c import ensurepip"*) echo {version} ;;
    "-m venv") mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
    "-m pip") exit {pip_status} ;;
    "-P -m") echo played on {version} ;;
esac
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="relies on a bare PATH")


@pytest.fixture
def game(tmp_path):
    tools, root = tmp_path / "bin", tmp_path / "lan hearts (1)"
    tools.mkdir()
    (root / "scripts").mkdir(parents=True)
    for name in (
        "cat",
        "chmod",
        "cmp",
        "dirname",
        "cp",
        "grep",
        "mkdir",
        "readlink",
        "rm",
        "uname",
    ):
        (tools / name).symlink_to(shutil.which(name))
    (tools / "uv").write_text(FAKE_UV)
    (tools / "uv").chmod(0o755)
    (root / "pyproject.toml").write_text("one")
    for name in ("play.sh", "play.command"):
        shutil.copy(SCRIPTS / name, root / "scripts")
    return root


def play(root, *arguments, script="play.sh"):
    return subprocess.run(
        [root / "scripts" / script, *arguments],
        env={"PATH": os.fspath(root.parent / "bin"), "HOME": os.fspath(root.parent)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("script", ["play.sh", "play.command"])
def test_arguments_reach_the_game_and_the_set_up_stays_off_stdout(game, script):
    done = play(game, "join", "Our table", script=script)
    assert done.stdout == "<-P><-m><lanhearts><join><Our table>"


def test_the_game_is_found_even_if_python_skips_its_pth_file(game):
    play(game)
    (game / ".venv-play/bin/python").write_text('#!/bin/sh\nprintf %s "$PYTHONPATH"')
    assert play(game).stdout == str(game.resolve())


def test_it_sets_up_once_and_again_only_when_the_project_changes(game):
    log = game.parent / "uv.log"
    play(game)
    play(game)
    assert log.read_text().split() == ["venv", "pip"]
    (game / "pyproject.toml").write_text("two")
    play(game)
    play(game.rename(game.parent / "moved"))
    assert log.read_text().split() == ["venv", "pip", "pip"]


def test_a_failed_set_up_says_so_and_is_tried_again(game):
    (game.parent / "offline").touch()
    done = play(game)
    assert (done.returncode, "set-up failed" in done.stderr) == (1, True)
    (game.parent / "offline").unlink()
    assert play(game).returncode == 0


def test_without_uv_or_python_nothing_is_installed_unasked(game):
    (game.parent / "bin" / "uv").unlink()
    done = play(game)
    assert (done.returncode, "Nothing was installed" in done.stderr) == (1, True)


def with_pythons(game, *pythons):
    """Each is a version, and whether the wheels exist for it."""
    (game.parent / "bin/uv").unlink()
    for name, (version, wheels) in zip(("python3", "python3.12"), pythons, strict=False):
        python = game.parent / "bin" / name
        python.write_text(FAKE_PYTHON.format(version=version, pip_status=int(not wheels)))
        python.chmod(0o755)
    return play(game)


def test_a_python_of_any_later_version_will_do(game):
    assert with_pythons(game, ("3.19", True)).stdout == "played on 3.19\n"


def test_a_python_without_wheels_gives_way_to_another(game):
    done = with_pythons(game, ("3.19", False), ("3.12", True))
    assert done.stdout == "played on 3.12\n"


def test_when_no_python_has_wheels_it_names_one_that_does(game):
    done = with_pythons(game, ("3.19", False))
    assert done.returncode == 1
    assert "with Python 3.19" in done.stderr and "Python 3.13 (python.org)" in done.stderr


def test_uv_fetches_a_proven_python_when_its_own_has_no_wheels(game):
    (game.parent / "too-new").touch()
    assert play(game).returncode == 0
    assert (game.parent / "wanted").read_text() == "3.13\n"
