"""The real program, with a count of the CPU time that its threads spend on checking.

    python -m benchmarks.metered FILE ARGUMENT ...

FILE holds the seconds so far for each of KINDS. What it costs to share a check is counted too.
"""

import mmap
import struct
import sys
import threading
from functools import wraps
from pathlib import Path
from time import thread_time

KINDS = ("moves", "audits", "signatures", "keys", "sharing")
_FORMAT = struct.Struct(f"{len(KINDS)}d")


def read(path):
    return dict(zip(KINDS, _FORMAT.unpack(Path(path).read_bytes()), strict=True))


class Meter(threading.local):
    def __init__(self, seconds, lock):
        self._seconds, self._lock = seconds, lock
        self._within = 0.0
        """What this thread has counted, so that a call inside another is counted once."""

    def count(self, kind, owner, *names):
        for name in names:
            setattr(owner, name, self._counted(KINDS.index(kind), getattr(owner, name)))

    def _counted(self, place, function):
        @wraps(function)
        def counted(*given, **named):
            before, began = self._within, thread_time()
            try:
                return function(*given, **named)
            finally:
                took = thread_time() - began
                with self._lock:
                    self._seconds[place] += took - (self._within - before)
                self._within = before + took

        return counted


def main():
    path, *arguments = sys.argv[1:]
    Path(path).write_bytes(bytes(_FORMAT.size))
    with Path(path).open("r+b") as file:
        meter = Meter(memoryview(mmap.mmap(file.fileno(), 0)).cast("d"), threading.Lock())

    # These come first, since other modules import them by name.
    from p2phearts.crypto import signing

    meter.count("signatures", signing, "is_signed", "is_key")

    from p2phearts import cli
    from p2phearts.deal import checking, escrow
    from p2phearts.live import jobs
    from p2phearts.table.findings import Findings

    meter.count("moves", checking, "offence")
    meter.count("audits", checking, "audit")
    meter.count("keys", checking, "is_secret_of")
    meter.count("keys", escrow, "open_part")
    meter.count("sharing", checking, "subject_of_move", "subject_of_audit")
    meter.count("sharing", Findings, "of")
    meter.count("sharing", jobs._Pool, "_join", "_left", "_finished")
    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main())
