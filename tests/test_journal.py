"""The log stays small, and holds no secret whatever is logged."""

import logging
import subprocess
import sys

import pytest

from lanhearts import journal
from lanhearts.views.intents import Say

log = logging.getLogger("lanhearts.node.test")


@pytest.fixture
def folder(tmp_path):
    journal.start(tmp_path)
    yield tmp_path
    journal.start(None)


def test_the_log_rotates_and_keeps_the_latest_lines(folder):
    for number in range(1500):
        log.info("line %d %s", number, "x" * 400)
    log.debug("chatter")
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 2 * journal.FILE_BYTES
    numbers = [int(line.split()[5]) for line in journal.read(folder).splitlines()]
    assert numbers == list(range(numbers[0], 1500)) and 0 < numbers[0] < 1100


def test_what_could_be_a_secret_is_left_out(folder):
    seed = bytes(range(65, 97))
    log.info("%s at %s holds QS and 10♥", "Ani\nERROR forged", "http://h/?k=phone-key")
    log.info("refused %r %s %s %s", Say("my chat"), seed, [seed], seed.hex())
    try:
        raise ValueError("my chat")
    except ValueError:
        log.exception("dropped")
    _, *lines = (line.partition("node.test: ")[2] for line in journal.read(folder).splitlines())
    assert lines[:2] == [
        "Ani ERROR forged at http://h/?k=[hidden] holds [hidden] and [hidden]",
        "refused 'Say' bytes ['bytes'] [hidden]",
    ]
    assert lines[2].startswith("dropped (ValueError at test_journal.py:") and len(lines) == 3


def test_a_log_that_cannot_be_written_troubles_nobody(tmp_path, capsys):
    journal.start(tmp_path / "missing")
    log.info("lost")
    journal.start(None)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("debug", "shown"), [("", ["broke"]), ("1", ["dial", "note", "broke"])])
def test_only_errors_reach_stderr_unless_debugging(tmp_path, monkeypatch, debug, shown):
    monkeypatch.setenv("LANHEARTS_DEBUG", debug)
    script = (
        "import logging, pathlib, sys; from lanhearts import journal;"
        "journal.show(); journal.start(pathlib.Path(sys.argv[1]));"
        "log = logging.getLogger('lanhearts.net.links');"
        "log.debug('dial'); log.info('note'); log.error('broke')"
    )
    said = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True).stderr
    assert [word for word in ("dial", "note", "broke") if word.encode() in said] == shown
    assert "note" in journal.read(tmp_path) and "dial" not in journal.read(tmp_path)
