"""This computer's IPv4 addresses, and reading one that a person typed."""

import re
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from p2phearts.wire.fields import MOST_ADDRESSES

from .errors import NetworkError

DEFAULT_PORT = 47474

_HOST_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9-]{0,62})(\.[A-Za-z0-9-]{1,63}){0,8}\.?")


def all_interfaces() -> list[IPv4Interface]:
    return [
        IPv4Interface(f"{ip.ip}/{ip.network_prefix}")
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def interfaces(only: str | None) -> tuple[IPv4Interface, ...]:
    """Those to play on, best first. Loopback serves when there is no other, or when it is asked for."""
    found = all_interfaces()
    if only is not None:
        return tuple(interface for interface in found if str(interface.ip) == only)
    outward = sorted((one for one in found if not one.ip.is_loopback), key=lambda one: one.ip.is_link_local)
    return tuple(outward or found[:1])[:MOST_ADDRESSES]


def require_interface(only: str | None) -> None:
    if interfaces(only):
        return
    have = ", ".join(str(interface.ip) for interface in all_interfaces())
    if not have:
        raise NetworkError("This computer has no network. Connect to the Wi-Fi, and try again.")
    raise NetworkError(f"This computer has no interface with the address {only}. It has {have}.")


def looks_numeric(text: str) -> bool:
    """Whether the text can only have been meant as an address."""
    return re.fullmatch(r"\d+(\.\d*)+(:.*)?", text) is not None


def parse_address(text: str) -> tuple[str, int]:
    """Reads HOST or HOST:PORT. Raises NetworkError."""
    host, colon, port = text.strip().partition(":")
    if colon and not (re.fullmatch(r"[0-9]{1,5}", port) and 1 <= int(port) <= 65535):
        raise NetworkError(f"The port in {text[:60]!r} must be a number from 1 to 65535.")
    try:
        if looks_numeric(host) or not _HOST_NAME.fullmatch(host):
            IPv4Address(host)
    except ValueError:
        raise NetworkError(f"{text[:60]!r} is not an address. One looks like 192.168.1.20:47474.") from None
    return host, int(port) if colon else DEFAULT_PORT
