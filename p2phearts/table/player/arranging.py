"""The commands with which the host arranges the table before the first deal."""

from typing import TypeAlias, assert_never

from p2phearts.api import commands as cmd
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.company.lobby import LobbyDraft

Arrangement: TypeAlias = cmd.SetRules | cmd.SetBots | cmd.SetHints | cmd.Swap
_ARRANGING = {
    cmd.SetRules: "change the rules",
    cmd.SetBots: "choose the bots",
    cmd.SetHints: "turn hints on or off",
    cmd.Swap: "swap seats",
}


def arrange(draft: LobbyDraft, table: Lineup, command: Arrangement, *, solo: bool) -> str | None:
    """Returns why it cannot be done, or None."""
    if table.playing or not draft.hosting or draft.dealing:
        return f"Only the host can {_ARRANGING[type(command)]}, and only before the first deal."
    match command:
        case cmd.SetRules(rules):
            draft.set_rules(rules)
        case cmd.SetBots(level, seat):
            draft.set_bots(level, seat)
        case cmd.SetHints(allowed):
            if solo and not allowed:
                return "A game against the bots always has hints."
            draft.set_hints(allowed=allowed)
        case cmd.Swap(first, second):
            if first == second:
                return "Name two different seats."
            draft.swap(first, second)
        case _:
            assert_never(command)
    return None
