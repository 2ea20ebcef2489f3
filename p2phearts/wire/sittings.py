"""Proposals for a sitting, and admission to a table."""

from typing import Annotated, Self, TypeAlias

from msgspec import Meta, field
from msgspec.structs import replace

from p2phearts import engine
from p2phearts.engine import BotLevel
from p2phearts.text import require_clean

from .codec import Tagged, Value
from .entries import Heads
from .fields import Count, Digest, Key, Name, Signature, TableId, TableName
from .rules import Rules, for_engine


class Person(Value, frozen=True):
    key: Key
    name: Name

    def __post_init__(self) -> None:
        require_clean(self.name)


Company: TypeAlias = Annotated[tuple[Person | None, ...], Meta(min_length=4, max_length=4)]
"""Who sits where. A bot plays a seat without a person."""

Levels: TypeAlias = Annotated[tuple[BotLevel, ...], Meta(min_length=4, max_length=4)]


class Terms(Value, frozen=True):
    """What the first sitting fixes for the whole game."""

    name: TableName
    stated: Rules = field(name="rules")
    """Read them through `rules`."""
    bots: BotLevel | Levels
    """One level for all seats, or one for each. Read it through `levels`."""
    open: bool
    hints: bool

    def __post_init__(self) -> None:
        require_clean(self.name)

    @classmethod
    def of(cls, name: str, rules: engine.Rules, bots: BotLevel, is_open: bool, hints: bool) -> Self:
        return cls(name, Rules.of(rules), bots, is_open, hints)

    @property
    def rules(self) -> engine.Rules:
        return for_engine(self.stated)

    def with_rules(self, rules: engine.Rules) -> Self:
        return replace(self, stated=Rules.of(rules))

    @property
    def levels(self) -> Levels:
        """By seat: how well a bot plays there."""
        return (self.bots,) * 4 if isinstance(self.bots, str) else self.bots


class Proposal(Value, frozen=True):
    """Either the first sitting, with `terms`, or one that `follows` another from a `cut`."""

    table: TableId
    follows: Digest | None
    round: Count
    proposer: Key
    company: Company
    cut: Heads
    terms: Terms | None


class Propose(Tagged, frozen=True):
    """A proposal with the signatures gathered so far, by seat. The proposer's is always there."""

    proposal: Proposal
    signatures: Annotated[tuple[Signature | None, ...], Meta(min_length=4, max_length=4)]


class Admission(Value, frozen=True):
    """A dealer's word that this person may be at the table."""

    person: Person
    dealer: Key
    signature: Signature
