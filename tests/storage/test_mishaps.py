"""Files that are deleted or spoiled around a game that is open."""

import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from p2phearts.storage.database import is_in_use
from p2phearts.storage.errors import InUse
from p2phearts.storage.games import GameFile
from p2phearts.wire.saved import Started
from tests.e2e.room import posix
from tests.wire.samples import BARRED, SAVED


def load(path):
    with closing(GameFile(path)) as file:
        return list(file.load())


@posix
@pytest.mark.parametrize("resumed", [False, True])
@pytest.mark.parametrize("gone", ["home", ".sqlite", ".sqlite-wal", ".lock"])
def test_a_deleted_game_is_written_again_whole(tmp_path, gone, resumed):
    file = GameFile(path := tmp_path / "home" / "games" / "game.sqlite")
    file.append(SAVED)
    if resumed:
        file.close()
        file.load()
    file.append([BARRED])

    shutil.rmtree(tmp_path / "home") if gone == "home" else path.with_suffix(gone).unlink()
    file.append([Started()])
    file.append([Started()])

    assert is_in_use(path)
    file.close()
    assert load(path) == [*SAVED, BARRED, Started(), Started()]
    assert [stat.S_IMODE(one.stat().st_mode) for one in (path, path.parent)] == [0o600, 0o700]
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)


@pytest.mark.parametrize("junk", [b"x", b"junk" * 2000, b"SQLite format 3\0" + bytes(200)], ids=len)
def test_junk_in_the_lock_neither_damages_a_game_nor_unlocks_it(tmp_path, junk):
    with closing(GameFile(path := tmp_path / "game.sqlite")) as file:
        file.append(SAVED)
    path.with_suffix(".lock").write_bytes(junk)

    assert not is_in_use(path)
    with closing(GameFile(path)) as file:
        assert list(file.load()) == SAVED
        with pytest.raises(InUse):
            load(path)
