"""Saved games: what is written comes back, and what is harmed says so and harms nothing else."""

import os
import random
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from msgspec.structs import replace

from p2phearts.api.owners import Player
from p2phearts.library.choosing import to_resume
from p2phearts.library.saved import saved_games
from p2phearts.storage.database import is_in_use
from p2phearts.storage.errors import Damaged, InUse, StorageError, TooNew
from p2phearts.storage.games import GameFile, summary_of
from p2phearts.storage.home import Home
from p2phearts.wire.saved import Hints, Started
from tests.wire.samples import B32, ENTRY, SAVED, SUMMARY, TABLE

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")
BULK = [replace(ENTRY, body=bytes(8000))] * 40


@pytest.fixture
def home(tmp_path):
    # Characters that mean something in a URI.
    home = Home(tmp_path / "Zoë's #1 100%")
    home.prepare()
    return home


def save(home, key=B32, records=SAVED):
    with closing(GameFile(home.game_file(TABLE, key))) as file:
        file.append(records)
    return file.path


def load(path):
    with closing(GameFile(path)) as file:
        return list(file.load())


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def test_records_come_back_in_order_across_openings(home):
    path, later = save(home), replace(SUMMARY, hands=3)
    with closing(GameFile(path)) as file:
        assert list(file.load()) == SAVED
        file.append([Started(), later])
        assert summary_of(path) == later
    assert load(path) == [*SAVED, Started(), later]


def test_a_game_keeps_the_first_format_until_it_holds_an_addition(home):
    def version():
        with closing(sqlite3.connect(path)) as database:
            return database.execute("PRAGMA user_version").fetchone()[0]

    path = save(home)
    assert version() == 1
    with closing(GameFile(path)) as file:
        file.load()
        file.append([Hints(True)])
        file.append([Started()])
    assert (version(), load(path)) == (2, [*SAVED, Hints(True), Started()])


def test_a_new_game_never_overwrites_another(home):
    path = save(home)
    with pytest.raises(StorageError):
        save(home)
    assert load(path) == SAVED


def test_an_open_game_is_locked_but_can_be_listed(home):
    path = save(home)
    with closing(GameFile(path)) as file:
        file.load()
        with pytest.raises(InUse):
            load(path)
        assert [(game.name, game.state) for game in saved_games(home)] == [("Kitchen", "in use")]
    assert [game.state for game in saved_games(home)] == ["unfinished"]


def test_a_killed_program_frees_its_lock_and_loses_nothing(home):
    path = save(home)
    script = (
        "import sys, pathlib; from p2phearts.storage.games import GameFile;"
        "from p2phearts.wire.saved import Hints, Started;"
        "file = GameFile(pathlib.Path(sys.argv[1])); file.load(); file.append([Started()]);"
        "print(flush=True); sys.stdin.read()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script, path], stdin=pipe, stdout=pipe) as holder:
        assert holder.stdout.readline()
        assert is_in_use(path)
        holder.kill()
    assert not is_in_use(path)
    assert load(path) == [*SAVED, Started()]


@posix
def test_only_the_owner_can_read_any_file_with_content(tmp_path):
    home, before = Home(tmp_path), os.umask(0)
    try:
        home.games.mkdir(0o777)
        home.prepare()
        with closing(GameFile(save(home))) as file:
            file.load()
            file.append([Started()])
            modes = {path.suffix: path.stat().st_mode for path in home.games.iterdir() if path.stat().st_size}
    finally:
        os.umask(before)
    assert {stat.S_IMODE(mode) for mode in modes.values()} == {0o600}
    assert modes.keys() == {".sqlite", ".sqlite-wal", ".sqlite-shm"}
    assert stat.S_IMODE(home.games.stat().st_mode) == 0o700


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


HARMS = {
    "emptied": (lambda path: path.write_bytes(b""), Damaged, "not a saved game"),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:5000]), Damaged, "is damaged"),
    "overwritten": (lambda path: path.write_bytes(b"shopping list\n" * 500), Damaged, "is damaged"),
    "changed": (
        lambda path: path.write_bytes(path.read_bytes().replace(b"sesame", b"sesamf")),
        Damaged,
        "record 2 has changed",
    ),
    "a record gone": (lambda path: run_sql(path, "DELETE FROM saved WHERE number = 3"), Damaged, "missing"),
    "no table": (lambda path: run_sql(path, "DROP TABLE saved"), Damaged, "is damaged"),
    "foreign": (foreign, Damaged, "not a saved game"),
    "newer": (lambda path: run_sql(path, "PRAGMA user_version = 3"), TooNew, "Upgrade"),
}


@pytest.mark.parametrize("name", HARMS)
def test_a_harmed_file_is_named_left_alone_and_passed_over(home, name):
    harm, error, words = HARMS[name]
    sound, path = save(home, bytes(32)), save(home)
    harm(path)
    os.utime(sound, (1, 1))
    before = path.read_bytes()
    with pytest.raises(error, match=words) as raised:
        load(path)
    assert str(path) in str(raised.value)
    taken, faults = to_resume(home, None, Player("Zoë", "given"))
    taken.file.close()
    assert (taken.file.path, list(taken.records), faults) == (sound, SAVED, [str(raised.value)])
    assert path.read_bytes() == before


def test_a_newer_game_is_not_listed_as_damaged(home):
    run_sql(save(home), "PRAGMA user_version = 3")
    assert [game.state for game in saved_games(home)] == ["too new"]


def test_no_changed_byte_gives_other_records(home):
    path, rng = save(home), random.Random(1)
    sound, refused = path.read_bytes(), 0
    for at in [*range(16, 120, 2), *rng.sample([at for at, byte in enumerate(sound) if byte], 100)]:
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 0x80]) + sound[at + 1 :])
        assert len(saved_games(home)) == 1
        try:
            assert load(path) == SAVED
        except StorageError:
            refused += 1
    assert refused > 50


@contextmanager
def files_limited_to(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@posix
def test_a_write_that_does_not_fit_is_undone_whole(home):
    path = save(home)
    with closing(GameFile(path)) as file:
        file.load()
        with pytest.raises(StorageError, match="free space"), files_limited_to(100_000):
            file.append(BULK)
    assert load(path) == SAVED


@posix
def test_a_first_write_that_does_not_fit_leaves_no_file(home):
    with pytest.raises(StorageError, match="free space"), files_limited_to(100_000):
        save(home, records=[*SAVED, *BULK])
    assert not list(home.games.iterdir())


def test_a_full_disk_is_called_that(home):
    path = save(home)
    with closing(GameFile(path)) as file:
        file.load()
        file._database.execute("PRAGMA max_page_count = 5")
        with pytest.raises(StorageError, match=r"disk is full.*nothing is lost"):
            file.append(BULK)
    assert load(path) == SAVED


def test_the_home_that_is_given_wins_over_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("P2PHEARTS_HOME", str(tmp_path / "set"))
    assert Home.at(None).path == tmp_path / "set"
    assert Home.at(str(tmp_path / "given")).path == tmp_path / "given"


def test_a_home_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="Choose another with --home"):
        Home(tmp_path / "file").prepare()
