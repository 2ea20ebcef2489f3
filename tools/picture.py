"""Makes the README's picture, by playing the real program in an emulated terminal.

    uv run python -m tools.picture

It needs the font DejaVu Sans Mono. The deal is a real one, so each run gives other cards.
"""

import tempfile
from contextlib import closing
from pathlib import Path

from tests.e2e.console import Console
from tests.ui.screen.picture import save

SETTINGS = 'name = "Ann"\npace = "fast"\ntracker = true\n'
RIGHT, ENTER = "\x1b[C", "\r"
PICTURE = Path(__file__).parents[1] / "docs" / "table.png"


def press(console: Console, *keys: str) -> None:
    for key in keys:
        console.type(key)
        console.watch(0.4)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text(SETTINGS)
        with closing(Console("solo", "--home", home, size=(104, 34))) as console:
            console.see("Deal")
            press(console, ENTER)
            console.see("three cards")
            press(console, *[RIGHT * 3 + " "] * 3, ENTER)
            for turn in range(1, 14):
                console.see("Your turn")
                press(console, RIGHT)
                if turn > 2 and "follow" in console.text:
                    break
                press(console, ENTER)
            save(console.screen, str(PICTURE))


if __name__ == "__main__":
    main()
