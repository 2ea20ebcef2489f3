"""`--log`: a file with a match and then its finished rounds, a JSON line each."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from p2phearts.api.listings import Failure
from p2phearts.system.files import cause, is_special, patiently

from .match import Match, Round

FORMAT = "p2phearts arena"
VERSION = 1
LONGEST_LINE = 2**20


class MatchLog:
    """Made from a new file, or from that of an earlier run of the same match."""

    def __init__(self, path: Path, match: Match) -> None:
        self._path = path
        self._header = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(match)}
        self._header["rules"] = match.rules.stated()
        self.earlier: dict[int, Round] = {}
        """The rounds that were in the file, by number."""
        with self._opened() as file:
            file.seek(0)
            self._take_up(file)

    def add(self, played: Round) -> None:
        with self._opened() as file:
            file.write(_line(played))

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            if is_special(self._path):
                raise Failure(f"The log {self._path} is not a file. Name another with --log.")
            with patiently(lambda: self._path.open("a+b")) as file:
                yield file
        except OSError as error:
            raise Failure(f"Cannot keep the log {self._path}: {cause(error, self._path)}.") from error

    def _take_up(self, file: BinaryIO) -> None:
        # Notepad may put a mark before a log that is mended in it.
        header, first = _line(self._header), file.readline(LONGEST_LINE).removeprefix(codecs.BOM_UTF8)
        if header.startswith(first) and first != header:
            file.seek(0, os.SEEK_END)
            file.write(header.removeprefix(first))
            return
        self._check(first)
        for row, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), start=2):
            if not line.endswith(b"\n") and len(line) < LONGEST_LINE:
                # The run was stopped while it wrote this, so the round is played again.
                file.truncate(file.tell() - len(line))
                return
            try:
                played = msgspec.json.decode(line, type=Round)
            except (ValueError, RecursionError, msgspec.DecodeError):
                raise Failure(f"Line {row} of {self._path} is damaged. Delete that line to go on.") from None
            self.earlier.setdefault(played.number, played)

    def _check(self, line: bytes) -> None:
        try:
            found = msgspec.json.decode(line, type=dict)
        except (ValueError, RecursionError, msgspec.DecodeError):
            found = {}
        if found.get("format") != FORMAT or not line.endswith(b"\n"):
            raise Failure(f"{self._path} is not an arena log. Name another file with --log.")
        if found.get("version") != VERSION:
            raise Failure(f"{self._path} was written by another version of p2phearts. Name another file.")
        for name, wanted in msgspec.json.decode(_line(self._header)).items():
            if found.get(name) != wanted:
                theirs = msgspec.json.encode(found.get(name)).decode()[:300]
                raise Failure(
                    f"{self._path} is the log of another match, with {name} {theirs}. "
                    "Give the same options, or name another file with --log."
                )


def _line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"
