"""Where the built program begins. After a double click it has no terminal, or one that will vanish.

The game itself is imported only once an error would be seen. tools/build.py makes the program.
"""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, suppress

from p2phearts.arena import WORKER_FLAG
from p2phearts.system import built, desktop

LAST_PROMPT = "\nPress Enter to close, or type a command, such as p2phearts doctor: "


def main() -> int:
    built.hide_libraries()
    words = sys.argv[1:]
    if words == [WORKER_FLAG]:
        from p2phearts.arena import worker

        worker.main()
        return 0
    if words == [desktop.OWN_WINDOW]:
        return _in_own_window([])
    if desktop.window_will_vanish(words):
        return _in_own_window(words)
    if not words and desktop.has_no_window():
        return 0 if desktop.open_terminal(sys.executable) else _in_browser()
    return _run(words)


def _run(words: Sequence[str]) -> int:
    try:
        from p2phearts import cli

        return cli.main(words)
    except ImportError as error:
        why = f"A part of the program cannot be loaded: {error}. Unpack the whole download again."
        print(f"p2phearts: {why}", file=sys.stderr)
        return 1


def _run_to_the_end(words: Sequence[str]) -> int:
    """Whatever happens is told now, and not as Python exits."""
    try:
        return _run(words)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except Exception:
        import traceback

        traceback.print_exc()
        return 1


def _in_own_window(words: Sequence[str]) -> int:
    """Keeps the last words on screen. They often name a command, and here there is no shell to take it."""
    status = _run_to_the_end(words)
    if status > 128 and status != 130:  # The window is being closed, or the computer shut down.
        return status
    with suppress(EOFError, KeyboardInterrupt, OSError):
        while True:
            desktop.drop_typed_keys()
            if not (typed := input(LAST_PROMPT).replace("`", "").strip()):
                break
            _run_typed(typed)
    return status


def _run_typed(typed: str) -> None:
    import subprocess
    from pathlib import PurePath

    from p2phearts.system import children, signals

    try:
        words = children.words(typed)
    except ValueError as error:
        print(f"p2phearts: {error}.", file=sys.stderr)
        return
    if PurePath(words[0]).stem.lower() == "p2phearts":
        del words[0]
    # Ctrl-C is for the command alone.
    with signals.handled(lambda *_: None):
        # With no words at all, macOS's copy would take itself for double-clicked too.
        subprocess.run([sys.executable, *(words or ["start"])], check=False)


def _in_browser() -> int:
    """With no terminal to be had, the page is the screen, and a file in the browser tells of any error."""
    with redirect_stderr(io.StringIO()) as said:
        status = _run_to_the_end(["--browser"])
    print(said.getvalue(), end="", file=sys.stderr)
    if 0 < status < 128:
        desktop.show_text(said.getvalue())
    return status


if __name__ == "__main__":
    sys.exit(main())
