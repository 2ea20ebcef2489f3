"""Where an interface begins."""

from dataclasses import dataclass
from typing import TypeAlias, assert_never

from p2phearts.api.listings import AskPassphrase
from p2phearts.api.review import Replay
from p2phearts.engine import BotLevel, Rules

from .services import Session, Tables


@dataclass(frozen=True, slots=True)
class Start:
    """The start screen, which offers `rules` and `bots` for the first new game."""

    rules: Rules
    bots: BotLevel = "medium"


@dataclass(frozen=True, slots=True)
class Solo:
    rules: Rules
    bots: BotLevel = "medium"


@dataclass(frozen=True, slots=True)
class Host:
    rules: Rules
    bots: BotLevel = "medium"


@dataclass(frozen=True, slots=True)
class Join:
    target: str | None
    """None lists the tables nearby, and joins by itself if there is only one."""


@dataclass(frozen=True, slots=True)
class Resume:
    target: str


@dataclass(frozen=True, slots=True)
class Rematch:
    """The same company again, after a game."""


Opening: TypeAlias = Start | Solo | Host | Join | Resume | Rematch | Replay


def open_session(tables: Tables, opening: Opening, ask_passphrase: AskPassphrase) -> Session:
    match opening:
        case Solo(rules, bots):
            return tables.solo(rules, bots)
        case Host(rules, bots):
            return tables.host(rules, bots)
        case Join(str(target)):
            return tables.join(target, ask_passphrase)
        case Resume(target):
            return tables.resume(target)
        case Rematch():
            return tables.rematch()
        case Start() | Join() | Replay():
            raise ValueError(f"{type(opening).__name__} names no table")
        case _:
            assert_never(opening)
