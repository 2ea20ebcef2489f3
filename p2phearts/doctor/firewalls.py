"""What `doctor` makes of the system's firewall."""

import re
from collections.abc import Iterator

from p2phearts.system import firewall
from p2phearts.system.computer import POWERSHELL, Computer
from p2phearts.system.firewall import Ruling

from .advice import Advice
from .findings import Finding


def check_firewall(computer: Computer, advice: Advice) -> Iterator[Finding]:
    match computer.platform:
        case "win32":
            yield _windows_network(computer)
            yield _windows_firewall(computer, advice)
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
    match firewall.mac_state(computer):
        case 0:
            return Finding("ok", "The macOS firewall is off.")
        case 1:
            return _ruled("The macOS firewall", firewall.mac_ruling(computer), "Deny", computer, advice)
        case 2:
            return Finding("problem", "The macOS firewall blocks all incoming connections.", advice.firewall)
        case _:
            return Finding("untested", "The macOS firewall's state could not be read.", advice.firewall)


def _windows_network(computer: Computer) -> Finding:
    # These values are names in .NET, so they are the same in every language.
    categories = computer.ask(*POWERSHELL, "(Get-NetConnectionProfile).NetworkCategory").split()
    if "Public" in categories:
        is_allowed = firewall.windows_ruling(computer) == "allowed" and set(categories) == {"Public"}
        return Finding(
            "note" if is_allowed else "problem",
            "Windows has a network marked Public, where by default it refuses incoming connections.",
            "If that is your own, mark it Private in Settings > Network & internet, under its properties.",
        )
    if {"Private", "DomainAuthenticated"} & set(categories):
        return Finding("ok", "No network is marked Public.")
    return Finding(
        "untested", "Whether the network is marked Public could not be read. It should be Private."
    )


def _windows_firewall(computer: Computer, advice: Advice) -> Finding:
    profiles = firewall.windows_profiles(computer)
    if profiles == set():
        return Finding("ok", "Windows Firewall is off on this network.")
    ruling = firewall.windows_ruling(computer)
    if profiles is None and ruling in ("no rule", "unknown"):
        return Finding("untested", "Windows Firewall's state could not be read.", advice.firewall)
    return _ruled("Windows Firewall", ruling, "Cancel", computer, advice)


def _ruled(name: str, ruling: Ruling, button: str, computer: Computer, advice: Advice) -> Finding:
    match ruling:
        case "blocked":
            text = (
                f"{name} blocks this program, as it does after {button} on its question: {computer.program()}"
            )
            return Finding("problem", text, advice.firewall)
        case "allowed":
            return Finding("ok", f"{name} lets this program in.")
        case "no rule":
            text = f"{name} is on, and has no rule for this program on this network."
            return Finding("note", text, f"If it asks when you host, choose Allow. {advice.firewall}")
        case "unknown":
            return Finding("note", f"{name} is on. Its rules could not be read.", advice.firewall)
