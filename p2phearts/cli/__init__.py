"""Arguments and wiring. Each command imports what it needs only when it runs."""

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from p2phearts.api.listings import Failure
from p2phearts.system import signals, streams
from p2phearts.text import clean

from .arguments import parse
from .terminal import use_stand_ins


def main(argv: Sequence[str] | None = None) -> int:
    # The hard bot's matrices are too small to gain from threads, which would spin and take memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.set_up_output()
    use_stand_ins()
    terminals = [descriptor for descriptor in range(3) if os.isatty(descriptor)]
    try:
        with signals.handled(signals.exit_now):
            return _run(argv)
    except Failure as failure:
        return _fail(str(failure))
    except KeyboardInterrupt:  # Windows's prompt for a passphrase raises it without a signal.
        return 130
    except Exception as error:
        # A terminal that has been closed is one no longer, and each use of it fails in a way of its own.
        if streams.is_closed_pipe(error) or not all(map(os.isatty, terminals)):
            return 1
        if why := _refusal(error):
            return _fail(why)
        raise
    finally:
        streams.drop_unwritable()


def _run(argv: Sequence[str] | None) -> int:
    if sys.stdout is None:
        raise Failure("Standard output is closed.")
    args = parse(argv)
    streams.require_handles()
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


def _refusal(error: BaseException) -> str | None:
    """What the computer would not give us, wherever that was. Anything else is a fault of ours."""
    match error:
        case ExceptionGroup():
            return _refusal(error.exceptions[0])
        case OSError(errno=errno.EMFILE | errno.ENFILE):
            return "Too many files are open. Close other programs, or raise the limit with ulimit -n."
        case OSError(errno=errno.ENOSPC, filename=None):
            return f"Cannot write to standard output: {error.strerror}."
        case OSError(strerror=str(why), filename=str(path)):
            return f"Cannot use {path}: {why.rstrip('.')}."
        case OSError(strerror=str(why)):
            return f"The system refused: {why.rstrip('.')}."
        case ImportError():
            return f"A part of the program cannot be loaded: {error}"
        case MemoryError():
            return "There is not enough memory. Close other programs, and resume."
    return None
