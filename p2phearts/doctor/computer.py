"""What `doctor` reads of this computer without sending anything: adapters, virtual machines, firewalls."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from platform import release as kernel_release

from p2phearts.net.interfaces import Adapter

from .advice import Advice
from .findings import Finding

_COMMAND_SECONDS = 8
_POWERSHELL = ("powershell", "-NoProfile", "-NonInteractive", "-Command")
_HYPERVISORS = re.compile("VirtualBox|VMware|Parallels|QEMU|KVM|Virtual Machine|VirtualMac|Apple Virtual")
_USUAL_NAT = "10.0.2.15"
"""What VirtualBox and QEMU give a guest behind their NAT."""


def _read(path: str) -> str:
    try:
        return Path(path).read_text(errors="replace")
    except OSError:
        return ""


def _ask(*command: str) -> str:
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=_COMMAND_SECONDS
        ).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""


@dataclass(frozen=True, slots=True)
class Computer:
    platform: str = sys.platform
    release: str = kernel_release()
    read: Callable[[str], str] = _read
    """A file's text, or nothing if it cannot be read."""
    ask: Callable[..., str] = _ask
    """A command's output, or nothing if it cannot be run."""


def check_adapters(adapters: Sequence[Adapter], only: str | None) -> Iterator[Finding]:
    used = [one for one in adapters if (str(one.interface.ip) == only if only else one.kind != "loopback")]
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
    if any(str(adapter.interface.ip) == _USUAL_NAT for adapter in adapters):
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
            return computer.ask(*_POWERSHELL, "(Get-CimInstance Win32_ComputerSystem).Model")
        case "darwin":
            return computer.ask("sysctl", "-n", "hw.model")
        case _:
            return " ".join(
                computer.read(f"/sys/class/dmi/id/{name}") for name in ("sys_vendor", "product_name")
            )


def check_firewall(computer: Computer, advice: Advice) -> Iterator[Finding]:
    match computer.platform:
        case "win32":
            yield from _windows_firewall(computer, advice)
        case "darwin":
            yield _mac_firewall(computer, advice)
        case _:
            yield from _linux_firewalls(computer, advice)


def _linux_firewalls(computer: Computer, advice: Advice) -> Iterator[Finding]:
    ufw = re.search(r"^ENABLED=yes", computer.read("/etc/ufw/ufw.conf"), re.MULTILINE)
    firewalld = computer.ask("systemctl", "is-active", "firewalld") == "active"
    if ufw:
        yield Finding("note", "ufw is switched on. Its rules were not read.", advice.ufw)
    if firewalld:
        yield Finding("note", "firewalld is running. Its rules were not read.", advice.firewalld)
    if not (ufw or firewalld):
        text = "There is no sign of ufw or firewalld. Only root can read nftables and iptables rules."
        yield Finding("untested", text, advice.firewall)


def _mac_firewall(computer: Computer, advice: Advice) -> Finding:
    said = computer.ask("/usr/libexec/ApplicationFirewall/socketfilterfw", "--getglobalstate")
    state = re.search(r"State = (\d)", said)
    match state[1] if state else None:
        case "0":
            return Finding("ok", "The macOS firewall is off.")
        case "1":
            return Finding("note", "The macOS firewall is on. Its rules were not read.", advice.firewall)
        case "2":
            return Finding("problem", "The macOS firewall blocks all incoming connections.", advice.firewall)
        case _:
            return Finding("untested", "The macOS firewall's state could not be read.", advice.firewall)


def _windows_firewall(computer: Computer, advice: Advice) -> Iterator[Finding]:
    # These values are names in .NET, so they are the same in every language.
    categories = computer.ask(*_POWERSHELL, "(Get-NetConnectionProfile).NetworkCategory").split()
    if "Public" in categories:
        yield Finding(
            "problem",
            "Windows has a network marked Public, where by default it refuses incoming connections.",
            "If that is your own, mark it Private in Settings > Network & internet, under its properties.",
        )
    elif {"Private", "DomainAuthenticated"} & set(categories):
        yield Finding("ok", "No network is marked Public.")
    else:
        yield Finding(
            "untested", "Whether the network is marked Public could not be read. It should be Private."
        )
    enabled = set(computer.ask(*_POWERSHELL, "(Get-NetFirewallProfile).Enabled").split())
    if enabled == {"False"}:
        yield Finding("ok", "Windows Firewall is off.")
    elif "True" in enabled:
        yield Finding("note", "Windows Firewall is on. Its rules were not read.", advice.firewall)
    else:
        yield Finding("untested", "Windows Firewall's state could not be read.", advice.firewall)
