"""What each of a player's hands gave away. Judging one is slow, so it is done once and kept."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from p2phearts import __version__
from p2phearts.storage.errors import Damaged, StorageError, TooNew
from p2phearts.storage.home import Home
from p2phearts.system.files import is_missing

from . import caches

_VERSION = 1
"""Raise it when other choices count. A change in the bots is noticed without that."""


class Losses:
    def __init__(self, home: Home, wanted: Mapping[Path, Sequence[bytes]]) -> None:
        """`wanted` has the marks of each game's hands, the oldest first."""
        self._home = home
        self._wanted = {path: list(marks) for path, marks in wanted.items()}
        self._known = self._load() if any(wanted.values()) else {}

    @property
    def found(self) -> list[float]:
        """The oldest first."""
        games = ((self._known.get(path.name, {}), marks) for path, marks in self._wanted.items())
        return [known[mark] for known, marks in games for mark in marks if mark in known]

    @property
    def missing(self) -> int:
        return sum(map(len, self._wanted.values())) - len(self.found)

    def judging(self) -> Iterator[None]:
        """It yields after each hand, the latest first. A damaged one is dropped. Raises StorageError."""
        for path, marks in reversed(self._wanted.items()):
            known = self._known.get(path.name, {})
            if not (missing := [mark for mark in reversed(marks) if mark not in known]):
                continue
            for mark, loss in _judged(path, missing):
                if loss is None:
                    marks.remove(mark)
                else:
                    self._keep(path.name, mark, loss)
                yield

    def _load(self) -> dict[str, dict[bytes, float]]:
        return caches.load(self._home.rating_cache, judge(), dict[bytes, float])

    def _keep(self, game: str, mark: bytes, loss: float) -> None:
        self._known.setdefault(game, {})[mark] = loss
        # Another window may be judging too, and a deleted game's hands are of no more use.
        kept = self._load()
        kept[game] = kept.get(game, {}) | self._known[game]
        with suppress(StorageError):
            saved = {path.name for home in (self._home, self._home.phones) for path in home.game_files()}
            caches.keep(self._home.rating_cache, judge(), {name: kept[name] for name in kept.keys() & saved})


@cache
def judge() -> str:
    """A digest of the hard bot's code and weights, and of what it shares with the other bots."""
    bots, digest = files("p2phearts.bots"), sha256()
    for folder in (bots, bots / "hard"):
        for file in sorted(folder.iterdir(), key=lambda file: file.name):
            if file.name.endswith((".py", ".npz")) and not file.name.startswith("."):
                digest.update(file.read_bytes())
    if not (bots / "__init__.py").is_file():
        # The built program has no source.
        digest.update(__version__.encode())
    return f"{_VERSION} {digest.hexdigest()[:16]}"


def _judged(path: Path, marks: Sequence[bytes]) -> Iterator[tuple[bytes, float | None]]:
    # With every hand in the cache, neither NumPy nor the cryptography need load.
    from p2phearts.bots.hard.judging import loss

    from .hands import History

    hands = {}
    with suppress(Damaged, TooNew):
        if not is_missing(path):
            history = History(path)
            hands = {own.mark: own for own in history.hands}
    for mark in marks:
        choices = None
        with suppress(Damaged, TooNew):
            choices = history.choices(hands[mark]) if mark in hands else None
        yield mark, None if choices is None else sum(loss(view, played) for view, played in choices)
