"""How quickly the full screen answers a key and shows an undo, and what an idle table costs.

    uv run python -m benchmarks.screen [undo]

It runs the real program in a pseudo-terminal, on loopback alone. It reads CPU time from Linux's /proc.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path

from tests.e2e.console import Console
from tests.e2e.program import LOOPBACK, Program

SIZES = ((80, 24), (160, 50))
RIGHT, BACKSPACE = "\x1b[C", "\x7f"
IDLE_SECONDS = 20
UNDO_HANDS = 3
PORT = 47600


def launch(folder: Path, *arguments: object, size: tuple[int, int] = SIZES[0]) -> closing[Console]:
    # An installed program has its bytecode, even where the environment says not to write any.
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    return closing(Console(*arguments, "--home", folder, "--name", "Ann", size=size, env=compiled))


def guests(stack: ExitStack, folder: Path, *options: str, names: str = "BCD") -> list[Program]:
    """They stand for other computers, so they give way to the one that is being measured."""
    join = ("join", f"127.0.0.1:{PORT}", *LOOPBACK, *options)
    programs = [
        Program(*join, "--home", folder / name, "--name", name, prefix=["nice", "-n19"]) for name in names
    ]
    for program in programs:
        stack.callback(program.kill)
    return programs


def hosting(*options: object) -> tuple[object, ...]:
    return "host", *LOOPBACK, "--port", PORT, "--open", "--players", 4, *options


def until(console: Console, mark: bytes) -> float:
    """The time at which the program writes `mark`."""
    written = b""
    while mark not in written:
        data = console.read(30)
        assert data, f"{mark!r} was never drawn"
        written += data
    return time.perf_counter()


def drain(console: Console, seconds: float) -> None:
    end = time.perf_counter() + seconds
    while (left := end - time.perf_counter()) > 0:
        console.read(left)


def report(what: str, seconds: list[float]) -> None:
    ms = sorted(1000 * each for each in seconds)
    spread = ", ".join(f"{share}% {ms[len(ms) * share // 100]:.1f}" for share in (50, 95, 99))
    mean = f"mean {statistics.mean(ms):.1f} ± {statistics.stdev(ms) / len(ms) ** 0.5:.1f}"
    print(f"{what}, in ms: {mean}, best {ms[0]:.1f}, {spread}, worst {ms[-1]:.1f} (of {len(ms)})")


def choosing(folder: Path, size: tuple[int, int]) -> None:
    with launch(folder, "solo", size=size) as console:
        console.see("Deal")
        console.watch(0.5)
        console.type("\r")
        console.watch(3)
        times = []
        for _ in range(300):
            pressed = time.perf_counter()
            console.type(RIGHT)
            # Every frame ends by resetting the colours, and it is written in one piece.
            until(console, b"\x1b[0m")
            drawn = time.perf_counter()
            while console.read(0.02):
                drawn = time.perf_counter()
            times.append(drawn - pressed)
    report(f"An arrow key at {size[0]}x{size[1]}", times)


def typing(folder: Path, size: tuple[int, int]) -> None:
    """Types in the chat while bots play at full speed, and sorts the keys by whether a deal was under way."""
    pause, keys = random.Random(0), []
    with ExitStack() as stack:
        console = stack.enter_context(launch(folder, *hosting("--autoplay", "--to", 1000), size=size))
        other = guests(stack, folder, "--autoplay")[0]
        while not other.told("played"):
            console.watch(0.2)
        console.type("/")
        for letter in cycle("αβγδεζηθ"):
            if len(other.told("dealt")) > 20:
                break
            pressed = time.monotonic(), time.perf_counter()
            console.type(letter)
            keys.append((pressed[0], until(console, letter.encode()) - pressed[1]))
            drain(console, pause.uniform(0.02, 0.04))
            console.type(BACKSPACE)
            drain(console, pause.uniform(0.02, 0.04))
    scored, dealt = (
        [told["at"] for told in other.events if told["event"] == name] for name in ("scored", "dealt")
    )
    deals = list(zip(scored, dealt[1:], strict=False))
    in_deal = {at for at, _ in keys if any(begin <= at <= end for begin, end in deals)}
    where = f"A letter at {size[0]}x{size[1]}"
    report(f"{where}, while a deal is verified", [took for at, took in keys if at in in_deal])
    report(f"{where}, while cards are played", [took for at, took in keys if at not in in_deal])


def undoing(folder: Path, size: tuple[int, int]) -> None:
    """Takes back each card of some hands twice: just after it is played, and once the bots have answered."""
    pause = random.Random(0)
    soon: list[float] = []
    late: list[float] = []
    work: list[float] = []

    def play() -> None:
        console.watch(0.4)  # A quicker Enter would count as held down.
        console.type(f"{RIGHT}\r")
        while "Your turn" in console.text or "You took back" in console.text:
            console.watch(0.005)

    def await_turn() -> None:
        while not any(prompt in console.text for prompt in ("Your turn", "Deal when")):
            console.type(" ")
            console.watch(0.1)

    def undo() -> float:
        before, pressed = drawing_seconds(console.process.pid), time.perf_counter()
        console.type("u")
        console.see("You took back")
        work.append(drawing_seconds(console.process.pid) - before)
        return console.read_at - pressed

    for hand in range(UNDO_HANDS):
        options = ("--deal", f"undo {hand}", "--bots", "hard", "--rules", "standard")
        with launch(folder, "practice", *options, size=size) as console:
            for prompt, key in (("Deal", "\r"), ("Choose three", "\t"), ("Hint:", "\r")):
                console.see(prompt)
                console.watch(0.5)
                console.type(key)
            await_turn()
            for _ in range(13):
                play()
                console.watch(pause.uniform(0, 0.05))
                soon.append(undo())
                play()
                await_turn()
                late.append(undo())
                play()
                await_turn()
    report(f"An undo at {size[0]}x{size[1]}, just after the card", soon)
    report(f"An undo at {size[0]}x{size[1]}, once the bots have answered", late)
    report(f"An undo at {size[0]}x{size[1]}, the main thread's CPU time", work)


def idle(folder: Path) -> None:
    with ExitStack() as stack:
        console = stack.enter_context(launch(folder, *hosting(), size=SIZES[1]))
        others = guests(stack, folder)
        while not others[0].told("dealt"):
            console.watch(0.2)
        drain(console, 5)
        before = cpu_seconds(console.process.pid)
        drain(console, IDLE_SECONDS)
        share = (cpu_seconds(console.process.pid) - before) / IDLE_SECONDS
    print(f"An idle table of four people: {share:.2%} of a core")


def cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def drawing_seconds(process: int) -> float:
    """The main thread's CPU time, which other programs on the machine hardly change."""
    return int(Path(f"/proc/{process}/task/{process}/schedstat").read_text().split()[0]) / 1e9


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "settings.toml").write_text('name = "Ann"\nnetwork_explained = true\n')
        for size in SIZES:
            undoing(folder, size)
        if sys.argv[1:] == ["undo"]:
            return
        for size in SIZES:
            choosing(folder, size)
        for size in SIZES:
            typing(folder, size)
        idle(folder)


if __name__ == "__main__":
    main()
