"""The keyboard of a real Windows console, through each of prompt_toolkit's two readers."""

import json
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.system, pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")]

MOUSE, QUICK_EDIT = 0x10, 0x40


def test_emoji_undo_and_esc_arrive_and_quick_edit_is_off_meanwhile(tmp_path, pytestconfig):
    report = tmp_path / "report.json"
    subprocess.run(
        [sys.executable, "-m", "tests.ui.screen.windows_console", report],
        cwd=pytestconfig.rootpath,
        creationflags=subprocess.CREATE_NO_WINDOW,
        check=True,
        timeout=200,
    )
    modern, legacy = json.loads(report.read_text()).values()
    for seen in (modern, legacy):
        assert seen["said"] == "hi 😀 there"
        assert seen["found"] & QUICK_EDIT
        assert seen["during"] & (MOUSE | QUICK_EDIT) == MOUSE
        assert seen["left"] == seen["found"]
