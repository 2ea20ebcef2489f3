"""The folder that holds a player's saved games and records, and the place of their settings."""

import os
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from p2phearts.frozen import frozen

from .errors import StorageError


@frozen
class Home:
    path: Path
    config: Path | None = None
    """The folder of the settings, where that is not the home itself."""

    @staticmethod
    def at(given: str | None) -> "Home":
        if chosen := given or os.environ.get("P2PHEARTS_HOME"):
            return Home(Path(os.path.expanduser(chosen)).absolute())  # noqa: PTH111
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
        try:
            return sorted(self.games.glob("*.sqlite"))
        except OSError:
            return []

    def game_file(self, table: bytes, key: bytes) -> Path:
        """Each peer has its own, so two terminals with one home are two players."""
        return self.games / f"{_stem(table, key)}.sqlite"

    def record_file(self, table: bytes, key: bytes) -> Path:
        return self.record_of(self.game_file(table, key))

    def record_of(self, game: Path) -> Path:
        return game.parent.with_name("records") / f"{game.stem}.hearts"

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
