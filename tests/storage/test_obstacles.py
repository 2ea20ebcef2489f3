"""Files that are sound but out of reach. The cause is named, and all is there once it has gone."""

import errno
import os
import sqlite3
import subprocess
import sys
import time
import unicodedata
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from p2phearts.api.listings import Failure
from p2phearts.api.owners import Player
from p2phearts.client.shelf import obstacle
from p2phearts.lessons.progress import Progress
from p2phearts.library import Library, caches
from p2phearts.library.choosing import to_delete, to_resume
from p2phearts.library.saved import state_of
from p2phearts.practice import keeping
from p2phearts.preferences import Preferences
from p2phearts.school import School
from p2phearts.storage import database, rosters
from p2phearts.storage.errors import Damaged, InUse, StorageError
from p2phearts.storage.games import GameFile
from p2phearts.storage.home import Home
from p2phearts.storage.records import read_record, write_record
from p2phearts.storage.writing import replace_file
from p2phearts.system import files
from p2phearts.wire.records import Record
from p2phearts.wire.saved import Started
from tests.storage.obstacles import (
    UNREADABLE,
    handles_left,
    held,
    unreadable,
    windows,
    with_limits,
    with_mode,
    with_modes,
)
from tests.storage.test_rosters import ROSTER
from tests.wire.samples import B32, SAVED, TABLE

pytestmark = pytest.mark.system

ZOE = Player("Zoë", "given")
RECORD = Record(TABLE, (), (), ())


@pytest.fixture(autouse=True)
def _without_waiting(monkeypatch):
    monkeypatch.setattr(files, "_PAUSES", files._PAUSES[:1])


def furnished(path):
    home = Home.at(str(path))
    home.prepare()
    with closing(GameFile(home.game_file(TABLE, B32))) as file:
        file.append(SAVED)
    write_record(home.record_of(file.path), RECORD)
    rosters.keep(home.roster_of(file.path), ROSTER)
    return home


@pytest.fixture
def home(tmp_path):
    return furnished(tmp_path)


@pytest.fixture
def game(home):
    return home.game_file(TABLE, B32)


def resumed(home, target=None):
    taken, faults = to_resume(home, target, ZOE)
    with closing(taken.file):
        taken.file.append([Started()])
    assert not faults
    return list(taken.records)


def contents(home):
    return {path: path.read_bytes() for path in home.path.rglob("*") if path.is_file()}


def delete(home):
    library = Library(home)
    library.delete(*library.games())


@pytest.mark.parametrize(
    "name",
    [
        "50% off #1 & more",
        "%41%00",
        "李 Zoë 🂡",
        unicodedata.normalize("NFD", "Zoë"),
        "dots.. ",
        "[a]",
        "x" * 90,
    ]
    + ["what?mode=ro"] * (sys.platform != "win32"),
    ids=lambda name: ascii(name[:9]),
)
def test_any_name_will_do_for_a_home(tmp_path_factory, name):
    home = furnished(tmp_path_factory.mktemp("h") / name)
    assert resumed(home) == SAVED
    delete(home)
    assert contents(home) == {}


def test_a_home_whose_path_is_too_long_is_refused_before_any_game(tmp_path):
    with pytest.raises(StorageError, match=r"path is too long\. Choose another with --home"):
        Home(tmp_path.joinpath(*["x" * 100] * 11)).prepare()


def test_what_a_file_manager_leaves_is_no_game(home, game):
    home.practice.mkdir()
    for litter in (game.with_name(f"._{game.name}"), home.games / ".DS_Store", home.practice / "._a.json"):
        litter.write_bytes(b"\0\5\26\7")
    assert [game.state for game in Library(home).games()] == ["unfinished"]
    with pytest.raises(Failure, match=r"to take up\.$"):
        keeping.find(home.practice, "Zoë")


def test_a_game_is_known_by_any_spelling_of_its_file(home, game):
    for target in (game.stem.upper(), game.name, f"{home.games}/../games/{game.name}"):
        assert to_delete(home, target, ZOE).file == str(game)


def test_an_unreadable_game_is_not_damaged(home, game):
    with unreadable(game):
        (listed,) = Library(home).games()
        assert (listed.state, state_of(game)) == ("unreadable", "unfinished")
        assert obstacle(listed).startswith(f"Cannot use {game.name}: {UNREADABLE}.")
        # SQLite waits three seconds each time for a file that is held.
        if sys.platform != "win32":
            for attempt in (Library(home).stats, lambda: resumed(home, "Kitchen"), lambda: resumed(home)):
                with pytest.raises((Failure, StorageError), match=UNREADABLE):
                    attempt()
    assert resumed(home) == SAVED


@with_modes
@pytest.mark.parametrize("folder", ["path", "games"])
def test_a_folder_that_cannot_be_read_is_not_empty(home, game, folder):
    with with_mode(getattr(home, folder), 0):
        for attempt in (Library(home).games, Library(home).stats, lambda: resumed(home)):
            with pytest.raises(Failure, match=r"Cannot read .*games: Permission denied"):
                attempt()
        assert state_of(game) == "unfinished"
        assert School(home, lambda: "Zoë").stopped() is None


@with_modes
def test_a_game_in_a_read_only_folder_is_listed_but_neither_played_nor_half_deleted(home, game):
    before = contents(home)
    with with_mode(home.games, 0o500):
        assert [(game.name, game.state) for game in Library(home).games()] == [("Kitchen", "unfinished")]
        with pytest.raises(StorageError, match=r"Permission denied\. Mend that, then resume"):
            resumed(home)
        with pytest.raises(Failure, match=r"Permission denied\. Nothing was deleted"):
            delete(home)
    assert contents(home) == before


@with_modes
def test_a_game_goes_on_while_its_folder_is_out_of_reach(home, game):
    with closing(GameFile(game)) as file:
        file.load()
        file.append([Started()])
        with with_mode(home.path, 0):
            file.append([Started()])
    assert resumed(home) == [*SAVED, Started(), Started()]


@with_modes
def test_a_lock_that_cannot_be_written_lets_nobody_in(game):
    lock = game.with_suffix(".lock")
    with (
        with_mode(lock, 0o400),
        closing(GameFile(game)) as file,
        pytest.raises(StorageError, match=r"\.lock: It is read-only"),
    ):
        file.load()


def test_a_game_that_another_program_has_locked_says_so(home, game):
    with closing(GameFile(game)) as file, closing(sqlite3.connect(game, isolation_level=None)) as other:
        file.load()
        file._database.execute("PRAGMA busy_timeout = 0")
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="Another program has locked it"):
            file.append([Started()])
    assert resumed(home) == SAVED


@with_limits
@pytest.mark.parametrize("left", range(4))
def test_too_few_handles_are_named(home, left):
    with handles_left(left), pytest.raises((Failure, StorageError), match="Too many open files"):
        resumed(home)
    assert resumed(home) == SAVED


@pytest.mark.parametrize(
    "code",
    [
        "PERM",
        "LOCKED",
        "PROTOCOL",
        "NOLFS",
        "IOERR_SHMMAP",
        "IOERR_FSYNC",
        "BUSY_RECOVERY",
        "READONLY_DBMOVED",
    ],
)
def test_only_what_is_in_the_file_counts_as_damage(game, code):
    error = sqlite3.OperationalError("its own words")
    error.sqlite_errorcode = getattr(sqlite3, f"SQLITE_{code}")
    with pytest.raises(StorageError, match="Cannot use") as raised, database.explained(game):
        raise error
    assert not isinstance(raised.value, Damaged)


def test_every_connection_flushes_to_the_disk_itself(game):
    with closing(database.connected_to_read(game)) as reader:
        assert reader.execute("PRAGMA fullfsync").fetchall() == [(1,)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a small disk of its own")
def test_a_disk_that_is_truly_full_and_then_read_only(tmp_path):
    own = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m none "$0" && exec "$@"', tmp_path]
    if subprocess.run(["env", *own, "true"], capture_output=True).returncode:
        pytest.skip("this account may not mount a disk")
    script = f"from {__name__} import on_a_small_disk; on_a_small_disk({str(tmp_path)!r})"
    root = Path(__file__).parents[2]
    done = subprocess.run([*own, sys.executable, "-c", script], capture_output=True, text=True, cwd=root)
    assert (done.stderr, done.returncode) == ("", 0)


def on_a_small_disk(disk):
    home, filler = furnished(disk), Path(disk, "filler")

    def fill():
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(2**20))

    with closing(GameFile(home.game_file(TABLE, B32))) as file:
        file.load()
        file.append([Started()])
        fill()
        with pytest.raises(StorageError, match="disk is full"):
            file.append([Started()] * 500)
    filler.unlink()
    assert resumed(home) == [*SAVED, Started()]

    for flag, cause in (("rw", "disk is full"), ("ro", "Read-only file system")):
        fill() if flag == "rw" else subprocess.run(["mount", "-o", "remount,bind,ro", disk], check=True)
        assert [game.state for game in Library(home).games()] == ["unfinished"]
        for attempt in (home.prepare, lambda: resumed(home)):
            with pytest.raises(StorageError, match=cause):
                attempt()
    subprocess.run(["mount", "-o", "remount,bind,rw", disk], check=True)
    delete(home)
    assert list(contents(home)) == [filler]


@pytest.mark.parametrize("step", range(3))
def test_deleting_is_undone_whichever_step_fails(home, monkeypatch, step):
    before, replace, steps = contents(home), Path.replace, iter(range(99))

    def failing(path, to):
        if next(steps) == step:
            raise OSError(errno.EIO, "It broke")
        return replace(path, to)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(Failure, match=r"It broke\. Nothing was deleted"):
        delete(home)
    assert contents(home) == before


def test_deleting_needs_no_room_and_minds_no_read_only_mark(home, game, monkeypatch):
    def full(path, to):
        raise OSError(errno.ENOSPC, "No space")

    home.record_of(game).chmod(0o400)
    monkeypatch.setattr(Path, "replace", full)
    delete(home)
    assert contents(home) == {}


@windows
@pytest.mark.parametrize("suffix", [".hearts", ".sqlite", ".phones"])
def test_nothing_is_deleted_while_any_part_is_open_elsewhere(home, suffix):
    before, library = contents(home), Library(home)
    (game,) = library.games()
    (part,) = home.path.rglob(f"*{suffix}")
    with part.open("rb"), pytest.raises(Failure, match=rf"{suffix}: Another program has it open\. Nothing"):
        library.delete(game)
    assert contents(home) == before
    library.delete(game)
    assert contents(home) == {}


def test_a_failure_leaves_no_file_open(home, game):
    with closing(sqlite3.connect(game, isolation_level=None)) as other:
        other.execute("UPDATE saved SET crc = 0")
    with pytest.raises(Failure) as kept:
        resumed(home)
    assert "damaged" in str(kept.value)
    # The last connection to close takes the log away.
    assert not game.with_suffix(".sqlite-wal").exists()
    delete(home)


def test_a_game_in_use_is_kept_even_if_its_lock_cannot_be_taken(home, game, monkeypatch):
    def failing(path):
        raise sqlite3.OperationalError

    with closing(GameFile(game)) as file:
        file.load()
        monkeypatch.setattr("p2phearts.storage.games.locked", failing)
        with pytest.raises(Failure) as raised:
            delete(home)
    assert isinstance(raised.value.__cause__, InUse)


@windows
def test_a_file_that_is_held_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    (path := tmp_path / "file").write_bytes(b"old")
    with ExitStack() as scanner:
        scanner.enter_context(held(path))
        monkeypatch.setattr(time, "sleep", lambda _: scanner.close())
        replace_file(path, b"new")
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"new"]


@windows
def test_each_write_to_a_held_file_says_so_and_spoils_nothing(home, game):
    preferences, record = Preferences(home.settings_file), home.record_of(game)
    preferences.change(name="Ann")
    Progress(home.lessons_file).finish("trick")
    caches.keep(home.stats_cache, 1, {"a": 1})
    before = contents(home)
    with ExitStack() as others:
        for path in before:
            others.enter_context(held(path))
        write_record(record, RECORD)
        caches.keep(home.stats_cache, 1, {"a": 2})
        preferences.change(name="Ben")
        said = [preferences.problem, Progress(home.lessons_file).finish("pass")]
        for write in (
            lambda: write_record(record, Record(bytes(len(TABLE)), (), (), ())),
            lambda: rosters.keep(home.roster_of(game), ROSTER),
        ):
            with pytest.raises(StorageError) as raised:
                write()
            said.append(str(raised.value))
    assert [line for line in said if ": Another program has it open." not in line] == []
    assert contents(home) == before
    preferences.change()
    assert Preferences(home.settings_file).name == "Ben"


def test_what_cannot_be_read_is_not_written_over(home, game):
    Preferences(home.settings_file).change(name="Ann")
    Progress(home.lessons_file).finish("trick")
    before = contents(home)
    with unreadable(home.settings_file):
        (preferences := Preferences(home.settings_file)).change(bots="easy")
    with unreadable(home.lessons_file):
        progress = Progress(home.lessons_file)
        said = [preferences.problem, progress.read(), progress.finish("pass")]
    for load, path in ((read_record, home.record_of(game)), (rosters.load, home.roster_of(game))):
        with unreadable(path), pytest.raises(StorageError) as raised:
            load(path)
        said.append(str(raised.value))
    assert [line for line in said if UNREADABLE not in line or "afresh" in line] == []
    assert contents(home) == before
    assert (progress.finish("moon"), progress.done) == (None, {"trick", "pass", "moon"})


@with_modes
def test_a_disk_with_no_modes_will_do(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "chmod", refuse)
    home = furnished(tmp_path)
    rosters.keep(home.roster_of(home.game_file(TABLE, B32)), ROSTER)
    assert resumed(home) == SAVED

    monkeypatch.setattr(os, "geteuid", lambda: -1)
    with pytest.raises(StorageError, match="not permitted"):
        home.prepare()
