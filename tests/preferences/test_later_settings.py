"""A setting that the first release does not know stays out of the file while it is at its default."""

import tomllib

import pytest

from p2phearts.preferences import Preferences


@pytest.mark.parametrize("key", ["coach", "sounds"])
def test_it_is_in_the_file_only_while_it_is_on(tmp_path, key):
    path = tmp_path / "settings.toml"
    preferences = Preferences(path)
    preferences.change(pace="fast")
    before = tomllib.loads(path.read_text())
    assert key not in before
    preferences.change(**{key: True})
    assert getattr(Preferences(path).settings, key)
    preferences.change(**{key: False})
    assert (tomllib.loads(path.read_text()), preferences.problems) == (before, [])
