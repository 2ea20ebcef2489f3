"""Reading, without privileges, whether the system's firewall has a rule for this very program."""

import ntpath
import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from .computer import POWERSHELL, Computer

MAC_FIREWALL = "/usr/libexec/ApplicationFirewall/socketfilterfw"

Ruling: TypeAlias = Literal["blocked", "allowed", "no rule", "unknown"]

_PROFILES = {1: "domain", 2: "private", 4: "public"}
_ASK_FOR_PROFILES = (
    "$p = New-Object -ComObject HNetCfg.FwPolicy2; $on = 0; "
    "foreach ($n in 1, 2, 4) { if ($p.FirewallEnabled($n)) { $on += $n } }; $p.CurrentProfileTypes -band $on"
)


def blocks_this_program(computer: Computer) -> bool:
    """Whether callers are sure to be shut out. It takes up to seconds, but usually runs no command."""
    if computer.platform == "win32":
        has_block = any("block" in rule.get("action", ()) for rule in _own_rules(computer))
        return has_block and bool(windows_profiles(computer)) and windows_ruling(computer) == "blocked"
    if computer.platform == "darwin":
        state = mac_state(computer)
        return state == 2 or (state == 1 and mac_ruling(computer) == "blocked")
    return False


def mac_state(computer: Computer) -> int | None:
    """0 is off, 1 on, and 2 blocking all."""
    state = re.search(r"State = (\d)", computer.ask(MAC_FIREWALL, "--getglobalstate"))
    return int(state[1]) if state else None


def mac_ruling(computer: Computer) -> Ruling:
    listed, program = computer.ask(MAC_FIREWALL, "--listapps"), computer.program()
    if "number of apps" not in listed:
        return "unknown"
    entries = re.findall(r"^\s*\d+\s*:\s*(/.*?)\s*\(\s*(Allow|Block) incoming", listed, re.MULTILINE)
    # A framework's Python is listed as the Python.app that it lies in.
    own = {verdict for path, verdict in entries if f"{program}/".startswith(f"{path.rstrip('/')}/")}
    return "blocked" if "Block" in own else "allowed" if own else "no rule"


def windows_profiles(computer: Computer) -> set[str] | None:
    """The kinds of network that the computer is on now and that have the firewall on, if it will say."""
    said = computer.ask(*POWERSHELL, _ASK_FOR_PROFILES)
    return {name for bit, name in _PROFILES.items() if int(said) & bit} if said.isdecimal() else None


def windows_ruling(computer: Computer) -> Ruling:
    """Cancel on the firewall's prompt makes a rule that blocks, and that wins over any that allows."""
    if not computer.windows_rules():
        return "unknown"
    own = list(_own_rules(computer))
    profiles = windows_profiles(computer) if own else None
    if profiles is None:
        profiles = set(_PROFILES.values())
    actions = [rule.get("action") for rule in own if profiles & rule.get("profile", profiles)]
    return "blocked" if {"block"} in actions else "allowed" if {"allow"} in actions else "no rule"


def _own_rules(computer: Computer) -> Iterator[dict[str, set[str]]]:
    """Those that are in force for its incoming TCP. One reads `v2.10|Action=Block|Dir=In|App=C:\\…|`."""
    program = ntpath.normcase(computer.program())
    for text in computer.windows_rules():
        rule: dict[str, set[str]] = {}
        for field in text.lower().split("|"):
            name, _, value = field.partition("=")
            rule.setdefault(name, set()).add(value)
        if (
            (rule.get("active"), rule.get("dir")) == ({"true"}, {"in"})
            and "6" in rule.get("protocol", {"6"})
            and any(ntpath.normcase(ntpath.expandvars(app)) == program for app in rule.get("app", ()))
        ):
            yield rule
