"""Whom the server answers, and how often. docs/guide/phones.md states these limits."""

import socket
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TypeVar

from aiohttp import web

from p2phearts.client.clock import Clock

T = TypeVar("T")

LARGEST_BODY = 8 * 1024
BODY_SECONDS = 5.0
MOST_CONNECTIONS = 64
_MOST_TRACKED = 1024

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Denied(Exception):
    """A request that is refused. The message is for the person who made it."""

    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


def require_own_page(request: web.Request) -> None:
    """Another site can make a browser call this port, by its address or by a name that it points here."""
    host = request.headers.get("Host", "").lower()
    reached = (request.get_extra_info("sockname") or ("",))[0]
    if (called := host.partition(":")[0]) not in (reached, "localhost") and called not in _own_names():
        raise Denied(421, "That is not this computer's address. Scan the QR code, or type the one beside it.")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        raise Denied(403, "Only the game's own page may do that.")


def _own_names() -> tuple[str, ...]:
    """Windows may ask the network for this, so it is not done for every request."""
    name = socket.gethostname().lower()
    return name, f"{name.partition('.')[0]}.local"


class Allowance:
    """For each caller, so many tries at once, which then come back at a steady rate."""

    def __init__(self, clock: Clock, burst: int, a_second: float, why: str) -> None:
        self._clock = clock
        self._step = 1 / a_second
        self._slack = (burst - 1) * self._step
        self._why = why
        self._full_at: dict[Hashable, float] = {}

    def require(self, caller: Hashable) -> None:
        if self._full_at.get(caller, 0) - self._clock.time() > self._slack:
            raise Denied(429, self._why)

    def spend(self, caller: Hashable) -> None:
        self.require(caller)
        self._full_at[caller] = max(self._full_at.pop(caller, 0), self._clock.time()) + self._step
        if len(self._full_at) > _MOST_TRACKED:
            del self._full_at[next(iter(self._full_at))]


def to_drop(connections: Sequence[tuple[str, T]]) -> T | None:
    """Given each connection's host, oldest first. Past the limit, whoever has the most loses one."""
    if len(connections) <= MOST_CONNECTIONS:
        return None
    ((greediest, _),) = Counter(host for host, _ in connections).most_common(1)
    return next(connection for host, connection in connections if host == greediest)
