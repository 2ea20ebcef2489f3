"""Finding a program that plays a sound."""

import sys

import pytest

from p2phearts.system import speaker

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows plays it with no program.")


def test_a_player_that_fails_gives_way_to_the_next_in_silence(tmp_path, monkeypatch, capfd):
    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o700)

    monkeypatch.setenv("PATH", str(tmp_path))
    assert not speaker.play(b"RIFF")
    install("paplay", "echo Connection refused >&2; exit 1")
    assert not speaker.play(b"RIFF")
    install("aplay", f'/bin/cp "$2" "{tmp_path}/heard"')
    assert speaker.play(b"RIFF")
    assert ((tmp_path / "heard").read_bytes(), capfd.readouterr().err) == (b"RIFF", "")
