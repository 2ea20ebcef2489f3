import pytest

from p2phearts.storage import rosters
from p2phearts.storage.errors import Damaged, TooNew
from p2phearts.storage.rosters import Invitation, Listed, Roster

VERSION_1 = (
    '{"port":47475,"seats":{"key":"aaaaaaaaaaaaaaaaaaaaaa","code":"ABC234"},'
    '"screens":{"key":"bbbbbbbbbbbbbbbbbbbbbb","code":"DEF567"},"hosts":true,'
    '"guests":[{"name":"Zoë","token":"00ff","game":"0123456789ab-cdef01.sqlite","settings":{"pace":"fast"}}],'
    '"version":1}'
)
ROSTER = Roster(
    47475,
    Invitation("a" * 22, "ABC234"),
    Invitation("b" * 22, "DEF567"),
    True,
    (Listed("Zoë", "00ff", "0123456789ab-cdef01.sqlite", {"pace": "fast"}),),
)


def test_version_1_is_read_and_written(tmp_path):
    path = tmp_path / "game.phones"
    assert rosters.load(path) is None
    rosters.keep(path, ROSTER)
    assert path.read_text(encoding="utf-8") == VERSION_1
    assert rosters.load(path) == ROSTER
    assert "ABC234" not in repr(ROSTER)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"version":1', '"version":2', TooNew),
        ("47475", "0", Damaged),
        ("ABC234", "", Damaged),
        ("0123456789ab-cdef01", "../../games/other", Damaged),
        ('"version":1}', "", Damaged),
    ],
)
def test_anything_else_is_refused(tmp_path, old, new, fault):
    path = tmp_path / "game.phones"
    path.write_text(VERSION_1.replace(old, new), encoding="utf-8")
    with pytest.raises(fault, match=r"game\.phones"):
        rosters.load(path)
