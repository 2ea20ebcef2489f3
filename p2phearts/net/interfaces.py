"""This computer's IPv4 addresses, and reading one that a person typed."""

import re
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface
from typing import Literal

import ifaddr

from p2phearts.wire.fields import MOST_ADDRESSES

from .errors import NetworkError

DEFAULT_PORT = 47474
PHONES_PORT = 47475

_HOST_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9-]{0,62})(\.[A-Za-z0-9-]{1,63}){0,8}\.?")
_VPN = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|tailscale|zerotier|nordlynx|anyconnect", re.I)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|cni|podman|bridge1\d\d)|virtual|vmware", re.I
)


@dataclass(frozen=True, slots=True)
class Adapter:
    name: str
    interface: IPv4Interface

    @property
    def kind(self) -> Literal["network", "link-local", "virtual", "VPN", "loopback"]:
        """A guess from its name and address, since no system says it in a portable way."""
        if self.interface.ip.is_loopback:
            return "loopback"
        if _VPN.search(self.name) or self.interface.network.prefixlen > 30:
            return "VPN"
        if _VIRTUAL.search(self.name):
            return "virtual"
        return "link-local" if self.interface.ip.is_link_local else "network"


def adapters() -> list[Adapter]:
    """One for each address, those likeliest to reach other players first."""
    found = [
        Adapter(adapter.nice_name, IPv4Interface(f"{ip.ip}/{ip.network_prefix}"))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(
        found, key=lambda one: ("network", "link-local", "VPN", "virtual", "loopback").index(one.kind)
    )


def interfaces(only: str | None) -> tuple[IPv4Interface, ...]:
    """Those to play on, best first. Loopback serves when there is no other, or when it is asked for."""
    found = [adapter.interface for adapter in adapters()]
    if only is not None:
        return tuple(interface for interface in found if str(interface.ip) == only)
    outward = [interface for interface in found if not interface.ip.is_loopback]
    return tuple(outward or found[:1])[:MOST_ADDRESSES]


def confine(sock: socket.socket, address: str) -> None:
    """Linux takes packets for any of its addresses on any interface, unless a socket names its device."""
    if sys.platform == "linux":
        for adapter in adapters():
            if str(adapter.interface.ip) == address:
                device = adapter.name.partition(":")[0]
                with suppress(OSError):  # Before Linux 5.7 only root may.
                    sock.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, device.encode())


def require_interface(only: str | None) -> None:
    if interfaces(only):
        return
    have = ", ".join(str(adapter.interface.ip) for adapter in adapters())
    if not have:
        raise NetworkError("This computer has no network. Connect to the Wi-Fi, and try again.")
    raise NetworkError(
        f"This computer has no interface with the address {only}. Give --interface one of {have}, or any."
    )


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
