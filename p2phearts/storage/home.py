"""The folder that holds a player's saved games and records."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from .errors import StorageError


@dataclass(frozen=True, slots=True)
class Home:
    path: Path

    @staticmethod
    def at(given: str | None) -> "Home":
        chosen = given or os.environ.get("P2PHEARTS_HOME")
        path = Path(os.path.expanduser(chosen)) if chosen else user_data_path("p2phearts", appauthor=False)  # noqa: PTH111
        return Home(path.absolute())

    @property
    def games(self) -> Path:
        return self.path / "games"

    def game_file(self, table: bytes, key: bytes) -> Path:
        """Each peer has its own, so two terminals with one home are two players."""
        return self.games / f"{_stem(table, key)}.sqlite"

    def record_file(self, table: bytes, key: bytes) -> Path:
        return self.path / "records" / f"{_stem(table, key)}.hearts"

    def prepare(self) -> None:
        """Makes the folders before a game starts, so that a bad home is found out at once."""
        try:
            (self.path / "records").mkdir(parents=True, exist_ok=True)
            self.games.mkdir(mode=0o700, exist_ok=True)
            self.games.chmod(0o700)
        except OSError as error:
            raise StorageError(
                f"Cannot use {self.path} for saved games: {error.strerror}. Choose another with --home."
            ) from error


def _stem(table: bytes, key: bytes) -> str:
    return f"{table.hex()[:12]}-{key.hex()[:6]}"
