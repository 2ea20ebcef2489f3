from contextlib import closing

import pytest

from tests.e2e.room import Room


@pytest.fixture
def room(tmp_path):
    with closing(Room(tmp_path / "home")) as room:
        yield room
