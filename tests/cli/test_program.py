import argparse
import subprocess
import sys
from dataclasses import fields

import pytest

from lanhearts import __version__, settings
from lanhearts.cli.options import add_rule_options
from lanhearts.cli.program import COMMANDS
from lanhearts.rules import Rules
from lanhearts.views import intents
from tests.cli.program import call


@pytest.fixture
def launched(monkeypatch):
    """The config and the first intents that a command would have started a node with."""
    seen = []
    monkeypatch.setattr(
        "lanhearts.cli.launch._in_terminal",
        lambda ui, config, first, *_rest: seen.extend([config, *first]) or 0,
    )
    return seen


def test_the_version_is_printed():
    assert call("--version") == (0, f"lanhearts {__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(command):
    assert f"\n  {command} " in call("--help").out
    assert call(command, "--help").out.startswith(f"usage: lanhearts {command}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("plya", "did you mean play?"),
        ("play --colour", "--colour"),
        ("play --variant teams --players 5", "needs four players"),
        ("host --wait-for 5", "has 4 seats"),
        ("host --players 3 --wait-for 4", "has 3 seats"),
        ("host --pace nan", "not a number"),
        ("host --grace -1", "not a number"),
        ("host --target 0", "whole number"),
        ("join --interface wifi", "not an IPv4 address"),
        ("join --name \x1b", "visible character"),
        ("--ui json", "needs a command"),
        ("--json", "--json needs a command, one of: "),
        ("--json host", "unrecognized arguments: --json (see lanhearts host --help)"),
        ("--lang en stast", "did you mean stats?"),
    ],
)
def test_wrong_usage_exits_2_with_one_line(arguments, cause):
    ran = call(*arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_options_reach_the_node(launched):
    options = "--ui json --name Ani --auto --bots easy --table T --variant spot --sun --pace 0"
    call("host", *options.split(), "--no-seat", "--phones", "--wait-for=2", "--password=pw")
    config, opening, phones = launched
    assert (config.name, config.auto, config.level) == ("Ani", True, "easy")
    assert (config.finish_settled, config.follow) == (False, True)
    rules = {"variant": "spot", "sun": True}
    setup = intents.Setup(name="T", rules=rules, bots="easy", pace=0, wait_for=2, password="pw")
    assert (opening, phones) == (intents.OpenTable(setup, seated=False), intents.ServePhones())


def test_options_may_stand_before_the_command(launched):
    call("--name", "play", "--auto", "--ui=none", "watch", "host")
    assert (launched[0].name, launched[1]) == ("play", intents.Join("host", watch=True))


def test_every_commands_switches_may_stand_before_it(launched):
    assert call("--json", "stats") == (0, "{}\n", "")
    assert call("--limit", 1, "--json", "history") == (0, "[]\n", "")
    call("--table", "stats", "--ui=none", "--no-seat", "host")
    assert (launched[1].setup.name, launched[1].seated) == ("stats", False)


def test_the_first_name_and_the_last_language_are_remembered(launched):
    call("resume", "--ui", "none", "--name", "Անի", "--lang", "hy")
    call("resume", "--ui", "none", "--name", "Guest")
    assert settings.load()[0] == settings.Settings(name="Անի", language="hy")
    assert "գրառումը" in call("verify", "missing").err


def test_a_record_that_cannot_be_written_is_refused_before_the_match(launched, tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "match.rec"):
        ran = call("play", "--ui", "none", "--record", path)
        assert (ran.status, launched) == (1, [])
        assert "cannot be written" in ran.err


def test_checking_the_records_path_changes_no_file(launched, tmp_path):
    (tmp_path / "old").write_text("kept")
    for name in ("old", "new"):
        assert call("play", "--ui", "none", "--record", tmp_path / name).status == 0
    assert (tmp_path / "old").read_text() == "kept"
    assert not (tmp_path / "new").exists()


def test_a_fault_of_ours_is_one_line_too(monkeypatch):
    monkeypatch.delenv("LANHEARTS_DEBUG", raising=False)
    monkeypatch.setattr("lanhearts.cli.judge.run", lambda args: 1 / 0)
    ran = call("judge")
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert "ZeroDivisionError" in ran.err


def test_the_command_line_and_the_bridge_load_no_heavy_module():
    modules = "lanhearts.cli.host, lanhearts.ui.bridge, lanhearts.ui.text, lanhearts.ui.json"
    heavy = "{'pygame', 'numpy', 'aiohttp', 'zeroconf', 'cryptography', 'segno'}"
    code = f"import sys, {modules}; print(sys.modules.keys() & {heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_window_leaves_openssl_to_the_node():
    modules = "lanhearts.cli.program, lanhearts.ui.bridge, lanhearts.ui.window.router"
    code = f"import sys, {modules}; print(sys.modules.keys() & {{'_hashlib', '_ssl'}})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


def test_every_rule_has_an_option():
    parser = argparse.ArgumentParser()
    add_rule_options(parser)
    assert vars(parser.parse_args([])).keys() == {rule.name for rule in fields(Rules)}
