"""How soon the start screen appears, and how large and how quick the built program is.

    uv run python -m benchmarks.start [--runs N] [BUILT_PROGRAM ...]

Each round launches every contender once, in a pseudo-terminal and on loopback alone, so that whatever else
the machine is doing falls on all alike. The yardstick is Python importing prompt_toolkit's application.
It needs Linux.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tests.e2e.console import Console
from tests.e2e.program import LOOPBACK, Program

from .screen import drain, until

INSTALLED = Path(sys.executable).with_name("p2phearts")
YARDSTICK = (sys.executable, "-c", "import prompt_toolkit.application; print('Imported')")
TIMES_THE_YARDSTICK, TIMES_THE_INSTALLED, MEGABYTES = 1.3, 2, 70
SAVED_GAMES = 3
DOWN = "\x1b[B"
SCREEN, FIRST_RUN = "the start screen", "a first run's screen"

Times = dict[str, float]


def lived_in(home: Path) -> None:
    home.mkdir(parents=True)
    (home / "settings.toml").write_text('name = "Ann"\nnetwork_explained = true\n', encoding="utf-8")
    for _ in range(SAVED_GAMES):
        game = Program("solo", "--home", home, "--autoplay")
        game.expect("played")
        game.kill()


def import_alone(env: dict[str, str]) -> float:
    with closing(Console(program=YARDSTICK, env=env)) as console:
        return until(console, b"Imported") - console.started


def launches(program: Path, folder: Path, env: dict[str, str]) -> Times:
    @contextmanager
    def launch(home: str) -> Iterator[Console]:
        places = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "HOME"), str(folder / home))
        console = Console(*LOOPBACK, program=[program], env=env | places | {"P2PHEARTS_HOME": ""})
        with closing(console):
            yield console
            # Killed, a program in one file would leave its child running, to slow whatever is timed next.
            console.process.terminate()
            with suppress(OSError):
                while console.read(60):
                    pass
            console.process.wait()

    times = {}
    with launch("new") as console:
        times[FIRST_RUN] = until(console, b"call you?") - console.started
    shutil.rmtree(folder / "new", ignore_errors=True)
    with launch("home") as console:
        times[SCREEN] = until(console, b"Play the bots") - console.started
        times["with the saved game on it"] = until(console, b"Back to your") - console.started
    with launch("home") as console:
        until(console, b"Play the bots")
        times["the slowest arrow key of the first second"] = slowest_key(console)
    return times


def slowest_key(console: Console) -> float:
    """All that the first frame did without is being loaded meanwhile."""
    slowest, end = 0.0, time.perf_counter() + 1
    while time.perf_counter() < end:
        drain(console, 0.03)
        pressed = time.perf_counter()
        console.type(DOWN)
        slowest = max(slowest, until(console, "▶".encode()) - pressed)
    return slowest


def verdict(value: float, target: float) -> str:
    return f"(target {target}: {'met' if value <= target else 'MISSED'})"


def report(name: str, rounds: list[Times], against: dict[str, list[float]], what: str, target: float) -> None:
    print(name)
    for moment in rounds[0]:
        times = [each[moment] for each in rounds]
        line = f"  {moment}: {1000 * statistics.median(times):.0f} ms"
        if moment in against:
            ratios = [ours / theirs for ours, theirs in zip(times, against[moment], strict=True)]
            low, middle, high = statistics.quantiles(ratios)
            line += f", {middle:.2f} times {what} {verdict(middle, target)}, quartiles {low:.2f}, {high:.2f}"
        print(line)


def report_size(program: Path) -> None:
    files = (file for file in program.parent.rglob("*") if file.is_file() and not file.is_symlink())
    if (program.parent / "_internal").is_dir():
        archives = program.parent.parent.glob("p2phearts-*-*")
        sizes = {f"the download, {archive.name}": archive.stat().st_size for archive in archives}
        sizes["unpacked"] = sum(file.stat().st_size for file in files)
    else:
        sizes = {"the one file": program.stat().st_size}
    for what, size in sizes.items():
        print(f"  {what}: {size / 1e6:.1f} MB {verdict(size / 1e6, MEGABYTES)}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("built", nargs="*", type=Path, metavar="BUILT_PROGRAM")
    parser.add_argument("--runs", type=int, default=31)
    args = parser.parse_args()
    yardstick: list[float] = []
    rounds: dict[Path, list[Times]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # An installed program has its bytecode, even where the environment says not to write any.
        env = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        os.environ.update(env)
        lived_in(folder / "home" / "p2phearts")
        for program in (INSTALLED, *args.built):
            launches(program, folder, env)
        for _ in range(args.runs):
            yardstick.append(import_alone(env))
            for program in (INSTALLED, *args.built):
                rounds[program].append(launches(program, folder, env))
    print(f"Medians of {args.runs} rounds, from launch.")
    print(f"Importing prompt_toolkit.application: {1000 * statistics.median(yardstick):.0f} ms")
    against = dict.fromkeys((FIRST_RUN, SCREEN), yardstick)
    report("The installed program", rounds[INSTALLED], against, "the import", TIMES_THE_YARDSTICK)
    against = {moment: [each[moment] for each in rounds[INSTALLED]] for moment in against}
    for program in args.built:
        report(str(program), rounds[program], against, "the installed", TIMES_THE_INSTALLED)
        report_size(program)


if __name__ == "__main__":
    main()
