"""A name that cannot be seen is refused wherever one is chosen, and still read from the wire."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.cli import main
from p2phearts.preferences import Preferences
from p2phearts.text import UNSEEN_NAME, is_visible
from p2phearts.wire.codec import encode
from p2phearts.wire.messages import Knock, Refuse, decode_message
from tests.sitting.people import ANN, BEN
from tests.table.company.test_admission import OPEN, knock
from tests.table.viewpoint import Viewpoint

UNSEEN = "\u2060\u200d"
blanks = st.text("\u2060\u200d\u200c\u00ad\u034f\u115f\u180e\u2800\u3164\ufe0f\uffa0\U000e0041 \u00a0")


@given(blanks, st.sampled_from(["A", "7", "李", "ب", "♥", "👩\u200d🚀", "."]), blanks)
def test_one_character_with_ink_is_needed_and_enough(before, ink, after):
    assert not is_visible(before + after)
    assert is_visible(before + ink + after)


def test_as_an_option(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["solo", "--json", "--name", UNSEEN, "--home", str(tmp_path)])
    assert "--name: it must have a character that can be seen" in capsys.readouterr().err


def test_in_the_settings_and_as_a_login(tmp_path, monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: UNSEEN)
    (path := tmp_path / "settings.toml").write_text(f'name = "{UNSEEN}"\n', encoding="utf-8")
    preferences = Preferences(path)
    assert preferences.name == "Player"
    assert preferences.problems == ["settings.toml, line 1: name must have a character that can be seen."]


def test_in_a_knock():
    assert decode_message(encode(Knock(UNSEEN, watch=False))).name == UNSEEN
    assert knock(Viewpoint(ANN, OPEN), BEN, UNSEEN) == Refuse(UNSEEN_NAME)
