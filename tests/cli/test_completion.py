"""The completion scripts, in whichever of the shells are installed."""

import shutil
import subprocess
import sys

import pytest

from p2phearts.cli import main
from p2phearts.cli.arguments import SHELLS
from p2phearts.cli.reports import COMMANDS
from p2phearts.engine import LEVELS, PRESETS

ASKING = {
    "bash": "source ./script; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); "
    '_shtab_p2phearts; printf "%s\\n" "${{COMPREPLY[@]}}"',
    "fish": "source ./script; complete --do-complete '{line}'",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_a_script_names_the_commands_and_their_values(shell, capsys):
    assert main(["completion", shell]) == 0
    script = capsys.readouterr().out
    words = [
        *COMMANDS,
        *PRESETS,
        *LEVELS,
        "replace-after",
        "moon=deduct",
        "queen_breaks=true",
        "passing=hold",
    ]
    assert [word for word in words if word not in script] == []


@pytest.mark.parametrize("shell", ASKING)
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ho", "host"),
        ("host --op", "--open"),
        ("solo --rules om", "omnibus"),
        ("rules st", "standard"),
        ("solo --bots ha", "hard"),
        ("join --autoplay of", "off"),
        ("arena hard ea", "easy"),
        ("verify fri", "friday.hearts"),
    ],
)
def test_a_shell_completes(shell, line, offered, tmp_path, capsys):
    if sys.platform == "win32" or not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    main(["completion", shell])
    (tmp_path / "script").write_text(capsys.readouterr().out)
    (tmp_path / "friday.hearts").touch()
    # Without this, fish would set up the tester's own home.
    bare = ["--no-config"] if shell == "fish" else []
    command = [shell, *bare, "-c", ASKING[shell].format(line=f"p2phearts {line}")]
    answer = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=30)
    assert [row.partition("\t")[0] for row in answer.splitlines()] == [offered]


def test_other_commands_do_not_load_the_library():
    code = "import sys, p2phearts.cli.playing, p2phearts.cli.reports; print('shtab' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
