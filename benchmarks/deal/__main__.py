"""How long a deal and a play take, and how a long game holds up. docs/insides/figures.md has the method.

    uv run python -m benchmarks.deal [path] [table] [long] [memory]

Real peers keep to loopback. Their CPU time and memory are read from Linux's /proc.
"""

import sys

from . import long, path, table

PARTS = {"path": path.main, "table": table.main, "long": long.main, "memory": table.memory}

for name in sys.argv[1:] or PARTS:
    PARTS[name]()
