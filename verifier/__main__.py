"""The command line: `python -m verifier FILE.hearts`."""

import argparse
import sys
from pathlib import Path

from verifier.encoding import InvalidError
from verifier.record import LARGEST, read, verify


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m verifier", description="Check the record of one sitting."
    )
    parser.add_argument("file", type=Path, metavar="FILE.hearts")
    path = parser.parse_args(arguments).file
    try:
        with path.open("rb") as file:
            game = verify(read(file.read(LARGEST + 1)))
    except (InvalidError, OSError) as error:
        sys.stdout.write(f"Not verified: {error}\n")
        return 1
    sys.stdout.write(f"Totals by seat: {' '.join(map(str, game.totals))}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
