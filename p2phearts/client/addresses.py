"""What the player is told of the addresses that a friend could type to join."""

from itertools import zip_longest

from p2phearts.api.events import Table
from p2phearts.text import VIRTUAL_NETWORK

from .wording import listed

NO_NETWORK = "No network: friends cannot join until this computer is connected."
WHICH = "The first is the likeliest. Each works only for those who are on its network."


def to_type(table: Table) -> list[tuple[str, str]]:
    """Each address, the likeliest first, and which network it is on if there is a choice."""
    labels = table.labels if len(table.labels) == len(table.addresses) > 1 else ("",) * len(table.addresses)
    return [(f"{host}:{table.port}", label) for host, label in zip(table.addresses, labels, strict=True)]


def labelled(table: Table) -> list[str]:
    return [f"{address} ({label})" if label else address for address, label in to_type(table)]


def for_friends(table: Table) -> list[str]:
    """Those of `labelled` that another computer could use."""
    pairs = zip_longest(labelled(table), table.labels)
    return [told for told, label in pairs if label != VIRTUAL_NETWORK and not told.startswith("127.")]


def why_none(table: Table) -> str:
    """Empty if there is one that another computer could use."""
    if not table.addresses:
        return NO_NETWORK
    if for_friends(table):
        return ""
    guests = f" and its {VIRTUAL_NETWORK}" * (VIRTUAL_NETWORK in table.labels)
    return f"No network: only this computer{guests} can join, at {to_type(table)[0][0]}."


def in_a_sentence(table: Table, lead: str) -> str:
    return why_none(table) or f"{lead} {listed(labelled(table), 'or')}."
