"""What `doctor` advises on each operating system, and what it cannot test from one computer."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2phearts.net.broadcast import SEEK_PORT
from p2phearts.net.interfaces import DEFAULT_PORT, PHONES_PORT
from p2phearts.net.mdns import MDNS_PORT

from .findings import Finding

_PORTS = (f"{DEFAULT_PORT}/tcp", f"{PHONES_PORT}/tcp", f"{SEEK_PORT}/udp", f"{MDNS_PORT}/udp")
_LOCAL_NETWORK = (
    "In System Settings > Privacy & Security > Local Network, allow your terminal or p2phearts, "
    "whichever is listed, and restart it."
)


@dataclass(frozen=True, slots=True)
class Advice:
    platform: str

    @property
    def firewall(self) -> str:
        match self.platform:
            case "win32":
                return (
                    "In Windows Security > Firewall & network protection > Allow an app through firewall, "
                    "choose Change settings, and tick p2phearts or Python, and Private beside it."
                )
            case "darwin":
                return (
                    "In System Settings > Network > Firewall > Options, allow p2phearts or Python, "
                    "and do not block all."
                )
            case _:
                return f"If there is a firewall, let in {', '.join(_PORTS)}."

    @property
    def ufw(self) -> str:
        return "To let players in: " + "; ".join(f"sudo ufw allow {port}" for port in _PORTS)

    @property
    def firewalld(self) -> str:
        return "To let players in until the next restart: sudo firewall-cmd " + " ".join(
            f"--add-port={port}" for port in _PORTS
        )

    @property
    def local_network(self) -> str:
        return _LOCAL_NETWORK

    @property
    def outgoing(self) -> str:
        return (
            "A firewall's rule for outgoing packets does that, or a VPN that shuts off the local network. "
            f"Switch the VPN off, or let out {', '.join(_PORTS)}."
        )

    @property
    def no_echo(self) -> str:
        """For packets that do not even reach the computer that sent them."""
        first = _LOCAL_NETWORK if self.platform == "darwin" else "Check that the interface is connected."
        return f"{first} {self.firewall} Joining by address does not need this."


def beyond_reach(platform: str, *, has_tried: bool = False) -> Iterator[Finding]:
    """`has_tried` is whether the system has had to let a packet out to the network, or refuse it."""
    if platform == "darwin" and not has_tried:
        yield Finding("untested", "Whether macOS lets this terminal use the local network.", _LOCAL_NETWORK)
    yield Finding(
        "untested",
        "Whether other computers can reach this one.",
        "Host a table here, and run `p2phearts doctor` on one of them.",
    )
    yield Finding(
        "untested",
        "Whether the router keeps computers apart, as guest and hotel Wi-Fi often do.",
        "If even `p2phearts join ADDRESS` fails, try the main Wi-Fi or a phone's hotspot.",
    )
    yield Finding(
        "untested",
        "Whether all the players are on one subnet.",
        "Compare the subnets that `p2phearts doctor` prints. If they differ, join by address.",
    )
