"""Arguments and wiring. Each command imports what it needs only when it runs."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from p2phearts.api.listings import Failure
from p2phearts.text import clean

from . import signals
from .arguments import parse
from .terminal import use_stand_ins


def main(argv: Sequence[str] | None = None) -> int:
    # The hard bot's matrices are too small to gain from threads, which would spin and take memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    use_stand_ins()
    terminals = [descriptor for descriptor in range(3) if os.isatty(descriptor)]
    try:
        with signals.handled(signals.exit_now):
            return _run(argv)
    except Failure as failure:
        return _fail(str(failure))
    except Exception as error:
        # A terminal that has been closed is one no longer, and each use of it fails in a way of its own.
        if isinstance(error, BrokenPipeError) or not all(map(os.isatty, terminals)):
            return 1
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            return _fail(f"Cannot write to standard output: {error.strerror}.")
        raise
    finally:
        _drop_unwritable()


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
    with suppress(OSError):
        print(f"p2phearts: {clean(why)}", file=sys.stderr)
    return 1


def _drop_unwritable() -> None:
    """Python would complain of it when it flushes on its way out."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
