"""How long `hard` takes over a move on one core, and how much memory a table of hard bots needs.

    OPENBLAS_NUM_THREADS=1 uv run python -m benchmarks.bots

Memory is the peak resident size as Linux reports it.
"""

import resource
import tempfile
import time

from p2phearts.bots import choose
from p2phearts.engine import PRESETS, Choice, FaceUp, Game, View, deal
from tests.e2e.program import run

HANDS = 24


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        run("solo", "--json", "--bots", "hard", "--autoplay", "hard", "--home", home).check_returncode()
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"A solo game with hard in all four seats: at most {peak:.0f} MB")

    times = []

    def timed(view: View) -> Choice:
        began = time.perf_counter()
        choice = choose("hard", view, b"")
        times.append(1000 * (time.perf_counter() - began))
        return choice

    for number in range(1, HANDS + 1):
        FaceUp.dealt(Game(PRESETS["there"], number), deal(f"benchmark {number}")).played_out(timed)
    first, *rest = times
    print(f"The first move, which loads NumPy and the weights: {first:.0f} ms")
    print(f"The other {len(rest)}: {sum(rest) / len(rest):.1f} ms on average, and at most {max(rest):.0f}")


if __name__ == "__main__":
    main()
