"""What the player is told of the addresses that a friend could type to join."""

from p2phearts.api.events import Table

from .wording import listed

NO_NETWORK = "No network: friends cannot join until this computer is connected."
WHICH = "The first is the likeliest. Each works only for those who are on its network."


def to_type(table: Table) -> list[tuple[str, str]]:
    """Each address, the likeliest first, and which network it is on if there is a choice."""
    labels = table.labels if len(table.labels) == len(table.addresses) > 1 else ("",) * len(table.addresses)
    return [(f"{host}:{table.port}", label) for host, label in zip(table.addresses, labels, strict=True)]


def labelled(table: Table) -> list[str]:
    return [f"{address} ({label})" if label else address for address, label in to_type(table)]


def why_none(table: Table) -> str:
    """Empty if there is one that another computer could use."""
    if not table.addresses:
        return NO_NETWORK
    if all(map(is_own, table.addresses)):
        return f"No network: only this computer can join, at {to_type(table)[0][0]}."
    return ""


def is_own(address: str) -> bool:
    """Whether it means the computer that it is typed on."""
    return address.startswith("127.")


def in_a_sentence(table: Table, lead: str) -> str:
    return why_none(table) or f"{lead} {listed(labelled(table), 'or')}."
