"""The folder that holds a player's saved games and records, and the place of their settings."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from p2phearts.frozen import frozen
from p2phearts.system import files

from .errors import StorageError, refused
from .writing import discard

_ROOM = 64 * 1024
"""Bytes. With less, not even the first deal could be saved."""


@frozen
class Home:
    path: Path
    config: Path | None = None
    """The folder of the settings, where that is not the home itself."""

    @staticmethod
    def at(given: str | None) -> "Home":
        if chosen := given or os.environ.get("P2PHEARTS_HOME"):
            chosen = os.path.expanduser(chosen)  # noqa: PTH111
            # The current folder may have been deleted. Whatever uses the home then says so.
            with suppress(OSError):
                return Home(files.absolute(chosen))
            return Home(Path(chosen))
        return Home(
            user_data_path("p2phearts", appauthor=False).absolute(),
            user_config_path("p2phearts", appauthor=False).absolute(),
        )

    @property
    def settings_file(self) -> Path:
        return (self.config or self.path) / "settings.toml"

    @property
    def stats_cache(self) -> Path:
        return self.path / "stats.cache"

    @property
    def lessons_file(self) -> Path:
        return self.path / "lessons.json"

    @property
    def rating_cache(self) -> Path:
        return self.path / "rating.cache"

    @property
    def games(self) -> Path:
        return self.path / "games"

    @property
    def practice(self) -> Path:
        return self.path / "practice"

    @property
    def phones(self) -> "Home":
        """For the people whose phones this computer carries, so that none of their games is the player's."""
        return Home(self.path / "phones")

    def roster_of(self, game: Path) -> Path:
        return self.games / f"{game.stem}.phones"

    def game_files(self) -> list[Path]:
        """Raises StorageError."""
        try:
            return files.listed(self.games, ".sqlite")
        except OSError as error:
            raise refused("read", self.games, error) from error

    def game_file(self, table: bytes, key: bytes) -> Path:
        """Each peer has its own, so two terminals with one home are two players."""
        return self.games / f"{_stem(table, key)}.sqlite"

    def record_file(self, table: bytes, key: bytes) -> Path:
        return self.record_of(self.game_file(table, key))

    def record_of(self, game: Path) -> Path:
        return game.parent.with_name("records") / f"{game.stem}.hearts"

    def prepare(self) -> None:
        """Makes the folders before a game starts, so that a bad home is found out at once."""
        longest = self.game_file(bytes(32), bytes(32)).with_suffix(".sqlite-journal")
        try:
            if files.is_too_long_for_sqlite(longest):
                raise OSError(errno.ENAMETOOLONG, files.TOO_LONG)
            (self.path / "records").mkdir(parents=True, exist_ok=True)
            self.games.mkdir(mode=0o700, exist_ok=True)
            files.make_private(self.games)
            try_writing(self.games)
            try_writing(self.path / "records", size=0)
        except OSError as error:
            full = error.errno == errno.ENOSPC
            why = "The disk is full" if full else files.cause(error, self.path)
            advice = "Make room, or choose" if full else "Choose"
            raise StorageError(
                f"Cannot use {self.path} for saved games: {why}. {advice} another with --home."
            ) from error


def try_writing(folder: Path, size: int = _ROOM) -> None:
    """Raises the OSError that a game would meet there."""
    trial = folder / f"{os.urandom(4).hex()}.partial"
    try:
        trial.write_bytes(os.urandom(size))
    finally:
        discard(trial)


def _stem(table: bytes, key: bytes) -> str:
    return f"{table.hex()[:12]}-{key.hex()[:6]}"
