"""What `doctor` reads of this computer without sending anything: its adapters, and virtual machines."""

import re
from collections.abc import Iterator, Sequence

from p2phearts.net.interfaces import Adapter, to_tell
from p2phearts.system.computer import POWERSHELL, Computer

from .findings import Finding

_HYPERVISORS = re.compile("VirtualBox|VMware|Parallels|QEMU|KVM|Virtual Machine|VirtualMac|Apple Virtual")
_USUAL_NAT = "10.0.2.15"
"""What VirtualBox and QEMU give a guest behind their NAT."""


def check_adapters(adapters: Sequence[Adapter], only: str | None) -> Iterator[Finding]:
    """A port with no cable in it is no fault, and is passed over."""
    if only:
        used = tuple(one for one in adapters if one.host == only)
    else:
        used = to_tell([one for one in adapters if one.connected and one.kind != "loopback"])
    for adapter in used:
        yield _adapter(adapter)
    kinds = {adapter.kind for adapter in used}
    if only and not used:
        yield Finding(
            "problem", f"No interface has the address {only}.", "Leave out --interface to list them."
        )
    elif not used:
        yield Finding(
            "problem",
            "This computer has no IPv4 network, so only its own tables can be found.",
            "Connect it to the same Wi-Fi or router as the other players.",
        )
    elif not only and "network" not in kinds:
        yield Finding(
            "problem",
            "None of these looks like a network with a router.",
            "Unless all the players share one of them, connect to the same Wi-Fi or router as the others.",
        )


def _adapter(adapter: Adapter) -> Finding:
    has = f"{adapter.name} has {adapter.interface.ip}"
    if not adapter.connected:
        return Finding("problem", f"{has}, but is not connected.", "Plug it in, or leave out --interface.")
    match adapter.kind:
        case "network":
            return Finding("ok", f"{has}, on the subnet {adapter.interface.network}.")
        case "loopback":
            return Finding("note", f"{has}, which only this computer can reach.")
        case "link-local":
            return Finding(
                "note",
                f"{has}, an address that a computer gives itself when no router does.",
                "That serves on a cable between two computers. On Wi-Fi, disconnect and connect again.",
            )
        case "VPN":
            return Finding(
                "note",
                f"{has}, and looks like a VPN.",
                "A VPN may hide the local network: switch it off, or let it allow local traffic. "
                "To play through it, join by address.",
            )
        case "virtual":
            return Finding(
                "note",
                f"{has}, and looks like a virtual adapter.",
                "If it only serves containers or virtual machines, do not give other players this address.",
            )


def check_virtual_machine(computer: Computer, adapters: Sequence[Adapter]) -> Iterator[Finding]:
    if computer.platform == "linux" and re.search("microsoft-standard|WSL2", computer.release):
        yield _wsl(computer.ask("wslinfo", "--networking-mode"))
        return
    bridge = "Give it a bridged network adapter, or play on the computer that runs it."
    if any(adapter.host == _USUAL_NAT and adapter.connected for adapter in adapters[:1]):
        yield Finding(
            "problem", f"The address {_USUAL_NAT} is usually that of a virtual machine behind NAT.", bridge
        )
    elif match := _HYPERVISORS.search(_model(computer)):
        text = f"This is a virtual machine ({match[0]}). If it is behind NAT, others cannot reach its tables."
        yield Finding("note", text, bridge)
    if computer.platform == "linux" and _is_container(computer):
        yield Finding("note", "This is a container.", "It needs the host's network, as with --network host.")


def _is_container(computer: Computer) -> bool:
    return computer.ask("systemd-detect-virt", "--container") not in ("", "none")


def _wsl(mode: str) -> Finding:
    if mode == "mirrored":
        return Finding("note", "This is WSL2, with mirrored networking. Windows's firewall applies to it.")
    advice = "Run p2phearts in Windows itself, or set networkingMode=mirrored in .wslconfig."
    if mode == "nat":
        return Finding("problem", "This is WSL2 behind NAT, where other computers cannot reach it.", advice)
    return Finding("note", "This is WSL2, which is behind NAT unless it has been set otherwise.", advice)


def _model(computer: Computer) -> str:
    match computer.platform:
        case "win32":
            return computer.ask(*POWERSHELL, "(Get-CimInstance Win32_ComputerSystem).Model")
        case "darwin":
            return computer.ask("sysctl", "-n", "hw.model")
        case _:
            return " ".join(
                computer.read(f"/sys/class/dmi/id/{name}") for name in ("sys_vendor", "product_name")
            )
