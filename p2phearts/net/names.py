"""Looking up a computer by its name."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from ipaddress import IPv4Address


async def look_up(name: str, interface: str | None) -> list[str]:
    """Its IPv4 addresses, if it has any."""
    if interface and IPv4Address(interface).is_loopback:
        # No other computer can be reached, so no name server is asked.
        return [interface] if name.lower() == "localhost" else []
    found: Future[list[str]] = Future()
    found.set_running_or_notify_cancel()

    def ask() -> None:
        try:
            found.set_result(socket.gethostbyname_ex(name)[2])
        except (OSError, UnicodeError):
            found.set_result([])

    # The loop's own threads would hold up the program's exit until the name server answered.
    threading.Thread(target=ask, daemon=True).start()
    return await asyncio.wrap_future(found)
