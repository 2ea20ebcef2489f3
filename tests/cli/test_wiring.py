"""Which interface starts, and with what."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from p2phearts.api.openings import Solo, Start
from p2phearts.cli import main, terminal
from p2phearts.engine import PRESETS
from p2phearts.ui import plain, screen

RECORD = Path(__file__).parents[1] / "formats" / "version-1" / "solo.hearts"


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setenv("P2PHEARTS_HOME", str(tmp_path))
    monkeypatch.setattr("sys.stdin", None)
    return tmp_path / "settings.toml"


@pytest.fixture
def started(settings, monkeypatch):
    """Runs a command as far as its interface, which opens no table. Gives that and its arguments."""
    calls = []
    for interface in (plain, screen):

        async def run(services, opening, *_, interface=interface, **_options):
            calls.append((interface, opening, services.preferences))

        monkeypatch.setattr(interface, "run", run)

    def start(*arguments):
        assert main(arguments) == 0
        return calls.pop()

    return start


def test_plain_is_asked_for_saved_or_chosen_by_itself(started, settings, monkeypatch):
    assert started("solo", "--no-plain")[0] is plain
    monkeypatch.setattr(terminal, "has_full_screen", lambda: True)
    assert [started("solo")[0], started("--plain")[0]] == [screen, plain]
    settings.write_text("plain = true")
    assert [started("replay", str(RECORD))[0], started("join", "--no-plain")[0]] == [plain, screen]


def test_only_the_start_screen_offers_what_is_remembered(started, settings):
    settings.write_text('rules = "omnibus"\nbots = "easy"\n')
    assert started()[1] == Start(PRESETS["omnibus"], "easy")
    assert started("--to", "9")[1] == Start(PRESETS["omnibus"].with_settings(["to=9"]), "easy")
    assert started("--rules", "there", "--bots", "medium")[1] == Start(PRESETS["there"], "medium")
    assert started("solo")[1] == Solo(PRESETS["there"], "medium")


def test_no_color_holds_for_one_run(started, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert started("solo")[2].settings.colours == "none"


def test_settings_prints_the_file_and_fails_on_a_mistake(settings, capsys):
    assert main(["settings"]) == 0
    assert capsys.readouterr().out.startswith(f'# {settings}\nname = ""\n')
    settings.write_text('pace = "key"\nbel = false\n')
    assert main(["settings", "--json"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["settings"]["pace"] == "key"
    assert err == "p2phearts: settings.toml, line 2: There is no setting called 'bel'. Did you mean bell?\n"


def test_a_mistake_in_the_settings_does_not_stop_a_script(settings):
    settings.write_text('name = "Saved"\noops\n')
    command = [sys.executable, "-m", "p2phearts", "solo", "--json"]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n"), "line 2" in done.stderr) == (0, 1, True)


def test_the_start_screen_does_not_wait_for_the_table():
    heavy = {"p2phearts.table", "p2phearts.net", "p2phearts.crypto", "tomlkit"}
    code = f"import sys, p2phearts.cli.playing, p2phearts.library.saved; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
