"""The settings file, as the menu writes it and as people do."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.api.settings import CHOICES, Settings
from p2phearts.engine import PRESETS
from p2phearts.preferences import Preferences
from tests.engine.positions import any_rules, quick


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_every_value_comes_back_from_a_new_file_that_explains_it(path):
    preferences = Preferences(path)
    assert (preferences.settings, preferences.problem, path.exists()) == (Settings(), "", False)
    for choice in CHOICES:
        for value in choice.values:
            preferences.change(**{choice.field: value})
            assert Preferences(path).settings == preferences.settings
        assert f"# {choice.meaning[:30]}" in path.read_text()
    assert list(path.parent.iterdir()) == [path]


def test_a_change_keeps_comments_order_and_edits_made_meanwhile(path):
    path.write_text('version = 1\n# mine\nColors = "four"  # why\nbell = true\n')
    preferences = Preferences(path)
    path.write_text(path.read_text().replace("true", "false"))
    preferences.change(colours="none")
    assert path.read_text() == 'version = 1\n# mine\nColors = "none"  # why\nbell = false\n'


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("changes", [[], ["ends=exceed", "shooter_leads=yes"]])
def test_house_rules_with_dotted_keys_can_be_changed(path, preset, changes):
    path.write_text('house_rules.jack = 0\nbell = false\nhouse_rules.moon = "add"\n')
    rules = PRESETS[preset].with_settings(changes)
    Preferences(path).change(rules=rules, name="Ann")
    assert (Preferences(path).settings, Preferences(path).problem) == (
        Settings("Ann", bell=False, rules=rules),
        "",
    )


def test_house_rules_under_a_heading_are_changed_in_place(path):
    path.write_text('[house_rules]\njack = 0  # no jack\nmoon = "add"\n')
    rules = PRESETS["there"].with_settings(["jack=0", "shooter_leads=yes", "to=75"])
    Preferences(path).change(rules=rules, name="李")
    assert Preferences(path).settings == Settings("李", rules=rules)
    assert "jack = 0  # no jack" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_notepad_and_people_write_is_read_and_kept(path, encoding):
    text = (
        'Name = " Zoë "\r\n PACE="Fast "\r\nbell = Off\r\nrun-out = "yes"\r\nrules = "Omnibus"\r\nto = "75"'
    )
    path.write_bytes(text.encode(encoding))
    Preferences(path).change(tracker=True)
    rules = PRESETS["omnibus"].with_settings(["to=75"])
    wanted = Settings("Zoë", pace="fast", bell=False, run_out=True, tracker=True, rules=rules)
    assert Preferences(path).settings == wanted
    assert path.read_bytes().startswith('Name = " Zoë "\r\n'.encode(encoding))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"pace = fast", 'Words need quotes: pace = "fast"'),
        (b'name = "Ann', "not TOML"),
        ("name = “Ann”".encode(), "straight quotes"),
        (b'name = "Zo\xeb"', "not UTF-8"),
        (b"name = [" + b"[" * 5000, "not TOML"),
        (b"a." * 30_000 + b"a = 1", "more than 100 dots"),
        (b"[" + b'"#" . ' * 10_000 + b"a]", "more than 100 dots"),
        (b"house_rules = {" + b"a." * 30_000 + b"a = 1}", "more than 100 dots"),
        (b"version = 0x" + b"f" * 5000, "not TOML"),
        (b"pace = 0o" + b"7" * 9000, "not TOML"),
        (b"```toml", "Backticks"),
        (b'pase = "fast"', "Did you mean pace?"),
        (b'pace = "quick"', "slow, normal, fast or key, not 'quick'"),
        (b"tracker = 3", "true or false"),
        (b'bots = "genius"', "easy"),
        (b'rules = "bridge"', "no rules called"),
        (b"house_rules = {jack = 5}", "jack must be"),
        (b"jack = 0", "is a house rule"),
        (b"to = 0", "1 to 1000"),
        (b'name = "' + b"n" * 25 + b'"', "at most 24"),
        (b"Bell = true", "already set on line 1"),
        (b"version = 2", "newer p2phearts"),
        (b'version = "2"', "newer p2phearts"),
        ("scores\xa0= true".encode(), "no-break space"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_with_its_line_and_spoils_nothing_else(path, line, words):
    raw = b"bell = false\n\n" + line + b'\ntheme = "light"\n'
    path.write_bytes(raw)
    preferences = Preferences(path)
    preferences.change(scores=False)
    assert preferences.problem.startswith("settings.toml, line 3: ")
    assert words in preferences.problem
    assert preferences.settings == Settings(bell=False, theme="light", scores=False)
    assert path.read_bytes() == raw


def test_a_comment_may_have_any_number_of_dots(path):
    path.write_text(f"# {'a.' * 500}\nbell = off # {'.' * 500}\n")
    Preferences(path).change(tracker=True)
    assert (Preferences(path).settings, Preferences(path).problem) == (Settings(bell=False, tracker=True), "")


@quick(30)
@given(any_rules, st.sampled_from(["", "house_rules.jack = 0\n", '[house_rules]\npassing = ["left"]\n']))
def test_any_rules_come_back_in_any_layout(tmp_path_factory, rules, before):
    (path := tmp_path_factory.mktemp("home") / "settings.toml").write_text(before)
    Preferences(path).change(rules=rules)
    assert (Preferences(path).settings.rules, Preferences(path).problem) == (rules, "")


def test_a_list_of_passes_that_stays_the_same_keeps_its_layout(path):
    path.write_text(passes := '[house_rules]\npassing = [\n  "left",  # first\n  "hold",\n]\n')
    Preferences(path).change(rules=PRESETS["there"].with_settings(["passing=left,hold", "to=60"]))
    assert Preferences(path).settings.rules.to == 60
    assert passes in path.read_text()


def test_changes_wait_until_the_mistake_is_mended(path):
    path.write_text("oops\n")
    preferences = Preferences(path)
    preferences.change(bell=False)
    path.write_text("")
    preferences.change(tracker=True)
    assert (Preferences(path).settings, preferences.problem) == (Settings(bell=False, tracker=True), "")


def test_a_file_that_is_too_large_or_cannot_be_written_is_reported(path):
    path.write_text("#" * 70_000)
    large, nowhere = Preferences(path), Preferences(path / "settings.toml")
    for preferences, words in ((large, "64 KiB"), (nowhere, "Cannot write")):
        preferences.change(bell=False)
        assert words in preferences.problem
        assert not preferences.settings.bell
    assert path.read_text() == "#" * 70_000


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_linked_file_stays_linked(path, tmp_path):
    (tmp_path / "dotfile").write_text("version = 1\n")
    path.symlink_to(tmp_path / "dotfile")
    Preferences(path).change(bell=False)
    assert (tmp_path / "dotfile").read_text() == "version = 1\nbell = false\n"


def test_what_is_given_for_one_run_is_not_saved_and_gives_way_to_the_menu(path, monkeypatch):
    monkeypatch.setenv("LOGNAME", "login")
    preferences = Preferences(path, "Guest", colours="none", ascii=True)
    preferences.change(colours="four")
    assert (preferences.name, preferences.settings) == ("Guest", Settings(colours="four", ascii=True))
    later = Preferences(path)
    assert (later.name, later.is_named, later.settings) == ("login", False, Settings(colours="four"))
    preferences.change(name="Ann")
    assert (preferences.name, Preferences(path).name) == ("Ann", "Ann")
