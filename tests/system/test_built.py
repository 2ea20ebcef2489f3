"""The built program keeps its libraries to itself."""

import os
import sys

import pytest

from p2phearts.system import built


@pytest.mark.skipif(sys.platform != "linux", reason="the path is the Linux loader's")
@pytest.mark.parametrize("players_own", ["/opt/lib", None])
def test_what_it_starts_gets_the_environment_that_the_player_had(monkeypatch, players_own):
    before = {"HOME": "/home/ann"} | ({"LD_LIBRARY_PATH": players_own} if players_own else {})
    loaders = {"_PYI_ARCHIVE_FILE": "/games/p2phearts", "LD_LIBRARY_PATH": "/games/_internal"}
    saved = {"LD_LIBRARY_PATH_ORIG": players_own} if players_own else {}
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", before | loaders | saved)
        built.hide_libraries()
        assert os.environ == before
