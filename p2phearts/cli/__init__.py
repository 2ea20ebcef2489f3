"""Arguments and wiring. Each command imports what it needs only when it runs."""

import io
import os
import sys
from collections.abc import Sequence

from p2phearts.api.listings import Failure

from .arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        args = parse(argv)
        if args.plays:
            from .playing import play

            return play(args)
        from .reports import COMMANDS

        status = COMMANDS[args.command](args)
        sys.stdout.flush()
        return status
    except Failure as failure:
        print(f"p2phearts: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python would complain again when it flushes standard output on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print("p2phearts: Whatever was reading standard output has gone.", file=sys.stderr)
        return 1
