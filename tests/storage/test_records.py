"""The form of a `.hearts` file."""

import hashlib
import os

import pytest

from p2phearts.storage.errors import StorageError
from p2phearts.storage.records import LARGEST_RECORD, read_record, write_record
from p2phearts.wire.codec import encode
from p2phearts.wire.records import Record
from tests.wire.samples import ENTRY, PROPOSE, TABLE

RECORD = Record(TABLE, (PROPOSE,), (ENTRY,) * 1000, ())


def sealed(version, content):
    raw = b"p2phearts record\n" + version.to_bytes(2) + content
    return raw + hashlib.sha256(raw).digest()


SOUND = sealed(1, encode(RECORD))


def test_a_record_is_written_as_documented_and_comes_back(tmp_path):
    path = tmp_path / "game.hearts"
    write_record(path, RECORD)
    assert path.read_bytes() == SOUND
    assert read_record(path) == RECORD
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        pytest.param(b"", "not a p2phearts record", id="empty"),
        pytest.param(b"%PDF-1.7" * 20, "not a p2phearts record", id="foreign"),
        pytest.param(SOUND[:18], "cut short", id="header only"),
        pytest.param(SOUND[:-1], "cut short", id="truncated"),
        pytest.param(SOUND.replace(b"body", b"BODY", 1), "changed", id="changed"),
        pytest.param(sealed(2, b"anything"), "Upgrade", id="newer"),
        pytest.param(sealed(1, encode(ENTRY)), "damaged", id="not a record inside"),
    ],
)
def test_a_bad_file_is_named(tmp_path, raw, words):
    path = tmp_path / "game.hearts"
    path.write_bytes(raw)
    with pytest.raises(StorageError, match=rf"game\.hearts.*{words}"):
        read_record(path)


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "game.hearts"
    path.write_bytes(SOUND)
    os.truncate(path, LARGEST_RECORD + 1)
    with pytest.raises(StorageError, match="64 MiB"):
        read_record(path)


def test_a_missing_file_and_a_folder_cannot_be_read(tmp_path):
    for path in (tmp_path / "missing.hearts", tmp_path):
        with pytest.raises(StorageError, match="Cannot read"):
            read_record(path)


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    folder, file = tmp_path / "folder.hearts", tmp_path / "file"
    folder.mkdir()
    file.touch()
    for path in (folder, file / "game.hearts"):
        with pytest.raises(StorageError, match="Cannot write"):
            write_record(path, RECORD)
    assert set(tmp_path.iterdir()) == {folder, file}
