"""This computer's IPv4 addresses, which of them a friend could use, and reading one that a person typed."""

import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import Literal, TypeAlias, get_args

import ifaddr

from p2phearts.system import sockets
from p2phearts.system.adapters import is_connected
from p2phearts.text import VIRTUAL_NETWORK, clean
from p2phearts.wire.fields import MOST_ADDRESSES

from . import trouble
from .errors import NetworkError

DEFAULT_PORT = 47474
PHONES_PORT = 47475

Kind: TypeAlias = Literal["network", "link-local", "VPN", "virtual", "loopback"]
"""Those likeliest to reach other players first."""

_HOST_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9-]{0,62})(\.[A-Za-z0-9-]{1,63}){0,8}\.?")
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham\d|cscotun|gpd|proton|mullvad)"
    r"|vpn|wireguard|wintun|tunnel|tailscale|zerotier|hamachi|nordlynx|anyconnect|pangp|fortinet|cloudflare",
    re.I | re.M,
)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|vnic|(lx[cd]|incus|mpqemu)br|cni|flannel|podman|waydroid"
    r"|bridge1\d\d)|virtual|vmware|loopback",
    re.I | re.M,
)
_HOTSPOT = re.compile("wi-fi direct|hosted network", re.I)
"""Windows calls its own hotspot a virtual adapter."""
_TUNNELS = (IPv4Network("100.64.0.0/10"), IPv4Network("198.18.0.0/15"))
"""Where Tailscale, and proxies that pose as an adapter, take their addresses."""
_FAR_AWAY = ("198.51.100.1", 9)
"""Kept for documentation, so only a default route leads there."""


@dataclass(frozen=True, slots=True)
class Adapter:
    name: str
    interface: IPv4Interface
    model: str = ""
    """On Windows, where a name such as "Ethernet 2" says little."""
    connected: bool = True
    default: bool = False
    """Whether the default route leaves by it."""

    @property
    def host(self) -> str:
        return str(self.interface.ip)

    @property
    def kind(self) -> Kind:
        """A guess from its name and address, since no system says it in a portable way."""
        ip, called = self.interface.ip, f"{self.name}\n{self.model}"
        if ip.is_loopback:
            return "loopback"
        if _VPN.search(called) or self.interface.network.prefixlen > 30:
            return "VPN"
        if self.default and not ip.is_link_local:
            return "network"  # As within a virtual machine, or through Hyper-V's switch.
        if _VIRTUAL.search(called) and not _HOTSPOT.search(called):
            return "virtual"
        if any(ip in network for network in _TUNNELS):
            return "VPN"
        return "link-local" if ip.is_link_local else "network"

    @property
    def label(self) -> str:
        """What tells a player which of their addresses this is."""
        kinds = {"link-local": "direct cable", "VPN": "VPN", "virtual": VIRTUAL_NETWORK}
        return kinds.get(self.kind, clean(self.name))


def adapters(only: str | None = None) -> list[Adapter]:
    """One for each address, connected or not, those likeliest to reach other players first.

    It is slow on some systems. Raises NetworkError.
    """
    try:
        found = [
            Adapter(
                ip.nice_name,
                IPv4Interface(f"{ip.ip}/{min(ip.network_prefix, 32)}"),  # Windows gives 255 for unknown.
                adapter.nice_name,
                is_connected(adapter.name, adapter.index),
            )
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str) and ip.ip != "0.0.0.0" and only in (None, ip.ip)
        ]
    except OSError as error:
        why = trouble.of_call(error) or f"This computer will not list its networks: {error.strerror}."
        raise NetworkError(why) from error
    if only is None and any(one.kind != "loopback" for one in found):
        default = _default_host()
        found = [replace(one, default=one.host == default) for one in found]
    return sorted(found, key=_rank)


def _rank(adapter: Adapter) -> tuple[bool, int, bool, bool]:
    """Under a VPN that takes the default route, the best guess is a home router's range."""
    at_home = adapter.host.startswith("192.168.")
    return not adapter.connected, get_args(Kind).index(adapter.kind), not adapter.default, not at_home


def _default_host() -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
            sock.connect(_FAR_AWAY)  # For UDP this chooses a route, and sends nothing.
            return str(sock.getsockname()[0])
    except OSError:
        return None


def in_use(only: str | None) -> tuple[Adapter, ...]:
    """Those to play on, best first. Loopback serves when there is no other, or when it is asked for."""
    found = adapters(only)
    if only is not None:
        return tuple(found[:1])
    connected = [one for one in found if one.connected]
    outward = [one for one in connected if one.kind != "loopback"]
    return tuple(outward or connected[:1])[:MOST_ADDRESSES]


def to_tell(used: Sequence[Adapter]) -> tuple[Adapter, ...]:
    """Those worth giving a friend. Beside a real network, 169.254 is nearly always a port that is idle."""
    has_network = any(one.kind == "network" for one in used)
    useful = (one for one in used if not (has_network and one.interface.ip.is_link_local))
    return tuple({one.host: one for one in useful}.values())


def is_offline(used: Sequence[Adapter], only: str | None) -> bool:
    """Whether no other computer can be reached, though that was not asked for."""
    if only is not None:
        return not any(one.connected for one in used)
    return all(one.kind in ("loopback", "virtual") for one in used)


def confine(sock: socket.socket, address: str) -> None:
    for adapter in adapters(address):
        sockets.keep_to_device(sock, adapter.name)


def require_interface(only: str | None) -> tuple[Adapter, ...]:
    """As `in_use`, but there is at least one."""
    if used := in_use(only):
        return used
    have = ", ".join(adapter.host for adapter in adapters() if adapter.connected)
    if not have:
        raise NetworkError(trouble.NO_NETWORK)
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
