"""What the dealer is asked in the lobby: the rules, the limit, the bots and the hints."""

from dataclasses import dataclass, replace

from p2phearts.api.commands import Command, SetBots, SetHints, SetRules
from p2phearts.api.events import Table
from p2phearts.engine import LEVELS, PRESETS, SEATS
from p2phearts.engine.house_rules import LIMIT

from . import wording
from .snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Question:
    title: str
    answers: dict[str, Command]
    given: str | None
    """None where the bots are of mixed levels."""


def questions(now: Snapshot, table: Table) -> list[Question]:
    """House rules and limits that the table has had stay among the answers."""
    rules = table.rules
    rule_sets: dict[str, Command] = {
        _label(each.name): SetRules(replace(each, to=rules.to))
        for each in (*PRESETS.values(), *now.rules_seen, rules)
    }
    limits = sorted({*LIMIT.usual, *(each.to for each in now.rules_seen)})
    levels = {table.levels[seat] for seat in SEATS if wording.is_free(now.scene, seat)} or {table.bots}
    hints = Question("Hints", {"off": SetHints(False), "on": SetHints(True)}, "on" if table.hints else "off")
    return [
        Question("Rules", rule_sets, _label(rules.name)),
        Question("Points", {str(to): SetRules(replace(rules, to=to)) for to in limits}, str(rules.to)),
        Question(
            "Bots", {level: SetBots(level) for level in LEVELS}, min(levels) if len(levels) == 1 else None
        ),
        *[hints] * (not table.solo),
    ]


def _label(name: str) -> str:
    return name.removesuffix(" rules").capitalize()
