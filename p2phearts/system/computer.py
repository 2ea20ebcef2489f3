"""What can be read of this computer without privileges: files, commands' output and the registry."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from platform import release as kernel_release

POWERSHELL = ("powershell", "-NoProfile", "-NonInteractive", "-Command")

_COMMAND_SECONDS = 8
_RULES = (
    r"SYSTEM\CurrentControlSet\Services\SharedAccess\Parameters\FirewallPolicy\FirewallRules",
    r"SOFTWARE\Policies\Microsoft\WindowsFirewall\FirewallRules",
)


def _read(path: str) -> str:
    try:
        return Path(path).read_text(errors="replace")
    except OSError:
        return ""


def _ask(*command: str) -> str:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW  # In the game's own console, PowerShell would change its modes.
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_COMMAND_SECONDS,
            creationflags=flags,
        ).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _windows_rules() -> list[str]:
    """The registry has them in one form for every language, which `netsh` does not."""
    rules: list[str] = []
    if sys.platform == "win32":
        import winreg

        for path in _RULES:
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
                for number in count():
                    rules.append(str(winreg.EnumValue(key, number)[1]))
    return rules


def _running_file() -> str:
    """What a firewall knows this program as. In a virtual environment `sys.executable` only starts that."""
    if sys.platform == "win32":
        wide = ctypes.create_unicode_buffer(32768)
        ctypes.windll.kernel32.GetModuleFileNameW(None, wide, len(wide))
        return os.path.realpath(wide.value or sys.executable)
    if sys.platform == "darwin":
        path = ctypes.create_string_buffer(4096)
        if ctypes.CDLL(None).proc_pidpath(os.getpid(), path, len(path)) > 0:
            return os.fsdecode(path.value)
    return os.path.realpath(sys.executable)


@dataclass(frozen=True, slots=True)
class Computer:
    """All that is read of the system, so that a test can stand in for any."""

    platform: str = sys.platform
    release: str = kernel_release()
    read: Callable[[str], str] = _read
    """A file's text, or nothing if it cannot be read."""
    ask: Callable[..., str] = _ask
    """A command's output, or nothing if it cannot be run."""
    windows_rules: Callable[[], list[str]] = _windows_rules
    program: Callable[[], str] = _running_file
