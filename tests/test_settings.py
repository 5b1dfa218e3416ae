import plistlib
import tomllib
from dataclasses import replace

import pytest

from lanhearts import settings
from lanhearts.settings import Settings, SettingsError, load, save, system_language

MINE = Settings(
    name='Անի "A\\B" 🙂',
    speed=1.5,
    muted=True,
    tips=False,
    window_size=(900, 700),
    family_rules={"variant": "spot", "sun": True, "deals": 4},
    bots="expert",
)


def rewrite(change, encoding="utf-8"):
    save(MINE)
    text = change(settings.path().read_text("utf-8"))
    settings.path().write_bytes(text.encode(encoding))


def test_without_a_file_the_defaults_apply_and_nothing_is_written(home):
    assert load() == (Settings(), [])
    assert not home.exists()


def test_what_is_saved_is_loaded_and_is_toml_with_a_version(home):
    save(MINE)
    assert load() == (MINE, [])
    assert tomllib.loads(settings.path().read_text("utf-8"))["version"] == 1
    assert [path.name for path in home.iterdir()] == ["settings.toml"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_any_editors_encoding_and_line_ending_is_read(encoding, ending):
    rewrite(lambda text: text.replace("\n", ending), encoding)
    assert load() == (MINE, [])


@pytest.mark.parametrize(
    "line",
    [
        *("speed = ", "speed = 1,5", 'speed = "fast"', "speed = nan", "speed = 0", "speed = true"),
        *("speed = [", 'speed = """', "sped = 1.5", "\0\0\0", "speed = " + "[" * 5000),
    ],
    ids=lambda line: repr(line[:16]),
)
def test_a_bad_line_costs_one_setting_and_is_named(line):
    rewrite(lambda text: text.replace("speed = 1.5", line))
    loaded, (problem,) = load()
    assert loaded == replace(MINE, speed=1.0)
    assert "Line 4 of" in problem


def test_a_bad_family_rule_costs_only_that_rule():
    rewrite(lambda text: text.replace('"spot"', '"poker"'))
    loaded, (problem,) = load()
    assert loaded.family_rules == {"sun": True, "deals": 4}
    assert "poker" in problem


def test_a_name_in_an_old_code_page_is_reported_rather_than_garbled(home):
    home.mkdir()
    settings.path().write_bytes('name = "Zoë"\nmuted = true'.encode("cp1252"))
    loaded, problems = load()
    assert (loaded, len(problems)) == (Settings(muted=True), 1)


def test_sections_and_values_over_several_lines_are_read(home):
    home.mkdir()
    settings.path().write_text("window_size = [\n 800,\n 600,\n]\n[family_rules]\ntarget = 50\n")
    expected = Settings(window_size=(800, 600), family_rules={"target": 50})
    assert load() == (expected, [])
    save(expected)
    assert load() == (expected, [])


def test_saving_keeps_comments_unknown_keys_and_broken_lines():
    rewrite(lambda text: text + "# mine\nrug = 'blue'\nspeed = oops\n[later]\nname = 'x'\n")
    save(MINE)
    once = settings.path().read_text("utf-8")
    save(MINE)
    assert settings.path().read_text("utf-8") == once
    assert once.endswith("# mine\nrug = 'blue'\n# speed = oops\n[later]\nname = 'x'\n")
    loaded, problems = load()
    assert loaded == MINE
    assert [each.rpartition(": ")[2] for each in problems] == [
        "rug = 'blue'",
        "[later]",
        "name = 'x'",
    ]


def test_a_settings_header_is_named_and_the_lines_below_it_count():
    rewrite(lambda text: "[Settings]\n" + text)
    loaded, (problem,) = load()
    assert loaded == MINE and "Line 1 of" in problem
    save(loaded)
    assert load() == (MINE, [])


def test_a_problem_is_told_in_the_files_own_language():
    rewrite(lambda text: text.replace('language = ""', 'language = "hy"') + "?")
    assert "տող" in load()[1][0]


def test_a_home_that_cannot_be_written_gives_a_sentence(home):
    home.write_text("a file")
    with pytest.raises(SettingsError, match="cannot be saved"):
        save(MINE)


def test_a_file_that_cannot_be_read_gives_the_defaults_and_a_sentence():
    settings.path().mkdir(parents=True)
    loaded, (problem,) = load()
    assert loaded == Settings()
    assert "cannot be read" in problem


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "hy_AM.UTF-8"}, "hy"),
        ({"LANG": "hy_AM.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US", "LANGUAGE": "ru:hy:en"}, "hy"),
        ({"LANG": "de_DE"}, "en"),
        ({}, "en"),
    ],
)
def test_the_systems_language_is_the_first_preferred_one_we_speak(monkeypatch, variables, expected):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("os.environ", variables)
    assert system_language() == expected


def test_a_mac_is_asked_for_its_desktops_languages(monkeypatch, tmp_path):
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["hy-AM", "en-US"]}))
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("os.environ", {"LANG": "en_US.UTF-8"})
    assert system_language() == "hy"
