"""What differs between systems is kept in p2phearts/system."""

import re
from pathlib import Path

import p2phearts

DIFFERENCES = re.compile(
    r"sys\.platform|os\.name\b|platform\.system|(?:has|get)attr\((?:os|signal|socket|subprocess)\b"
    r"|(?:import|from) (?:ctypes|fcntl|msvcrt|pty|pwd|resource|termios|tty|winreg|winsound)\b"
    r"|asyncio\.(?:run|Runner|create_subprocess_\w+|start_server)\(|add_signal_handler|loop(?:\(\))?\.create_server"
)


def test_nothing_else_asks_which_system_it_is_on_or_uses_what_one_lacks():
    root = Path(p2phearts.__file__).parent
    found = {
        path.relative_to(root): DIFFERENCES.findall(path.read_text(encoding="utf-8"))
        for path in root.rglob("*.py")
    }
    assert found[Path("system/loop.py")]
    assert {path: uses for path, uses in found.items() if uses and path.parts[0] != "system"} == {}
