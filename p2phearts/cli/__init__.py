"""Arguments and wiring. Each command imports what it needs only when it runs."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from p2phearts.api.listings import Failure
from p2phearts.text import clean

from . import signals
from .arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    # The hard bot's matrices are too small to gain from threads, which would spin and take memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with signals.handled(signals.exit_now):
            return _run(argv)
    except Failure as failure:
        return _fail(str(failure))
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        # Python would complain again when it flushes standard output on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _fail(f"Cannot write to standard output: {error.strerror}.")


def _run(argv: Sequence[str] | None) -> int:
    if sys.stdout is None:
        raise Failure("Standard output is closed.")
    args = parse(argv)
    if args.plays or args.command == "replay":
        from .playing import play

        return play(args)
    from .reports import COMMANDS

    status = COMMANDS[args.command](args)
    sys.stdout.flush()
    return status


def _fail(why: str) -> int:
    print(f"p2phearts: {clean(why)}", file=sys.stderr)
    return 1
