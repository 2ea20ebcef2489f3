"""Looking up a computer by its name."""

import socket
from ipaddress import IPv4Address

from p2phearts.threads import unattended


async def look_up(name: str, interface: str | None) -> list[str]:
    """Its IPv4 addresses, if it has any."""
    if interface and IPv4Address(interface).is_loopback:
        # No other computer can be reached, so no name server is asked.
        return [interface] if name.lower() == "localhost" else []
    try:
        return (await unattended(lambda: socket.gethostbyname_ex(name)))[2]
    except (OSError, UnicodeError):
        return []
