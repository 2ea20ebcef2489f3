"""The signals that stop the program."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn


@contextmanager
def handled(handler: Callable[[int, object], None]) -> Iterator[None]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    else:
        # nohup means the first to be ignored, and a script that starts us in the background the second.
        heeded = (signal.SIGHUP, signal.SIGQUIT)
        numbers += [number for number in heeded if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def exit_now(number: int, _: object) -> NoReturn:
    raise SystemExit(128 + number)
