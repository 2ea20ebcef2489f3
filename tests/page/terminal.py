"""Someone at the real program in a pseudo-terminal, who knows only what it shows."""

import queue
import re
import threading
from contextlib import suppress

from tests.e2e.console import Console
from tests.page.waiting import until
from tests.ui.screen.picture import painted

RIGHT, ESCAPE, HOME = "\x1b[C", "\x1b", "\x1b[H"


class Terminal(Console):
    """Its output is taken as it comes, since a program that cannot write would keep its phones waiting."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._written = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._drain, daemon=True)
        self._reader.start()

    def read(self, within):
        try:
            return self._written.get(timeout=within)
        except queue.Empty:
            return b""

    def kill(self):
        self.process.kill()
        self._reader.join()
        self.close()

    def _drain(self):
        with suppress(OSError):  # That is how Linux says that the program has ended.
            while data := super().read(None):
                self._written.put(data)


class FullScreen(Terminal):
    def look(self):
        while data := self.read(0):
            self._stream.feed(data)
        return self.text

    def finds(self, pattern):
        return until(lambda: re.search(pattern, self.look()), pattern, instead=self.look)

    def picture(self):
        self.look()
        return painted(self.screen, any_font=True)

    def presses(self, keys, while_it_shows):
        """Again if need be, since the program ignores an Enter that may be a slip."""
        self.see(while_it_shows)

        def taken():
            if while_it_shows not in self.look():
                return True
            self.type(keys)
            self.watch(0.45)
            return False

        until(taken, f"the end of {while_it_shows}", instead=self.look)

    def step(self):
        if "Choose three cards to pass" in (text := self.look()):
            self.type(f"{HOME} {RIGHT} {RIGHT} ")
            self.presses("\r", "Pass these three?")
        elif "Your turn" in text:
            self.type(f"{HOME}\r")
            self.watch(0.1)
        return False


class Log(Terminal):
    """For a program that only writes lines."""

    _heard = b""

    @property
    def text(self):
        while data := self.read(0):
            self._heard += data
        return self._heard.decode().replace("\r", "").replace("\a", "")

    def finds(self, pattern):
        return until(lambda: re.search(pattern, self.text), pattern, instead=lambda: self.text)


class Plain(Log):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, "--plain", **options)
        self._answered = 0

    def step(self):
        heard = self.text.rpartition("\n")[0]
        fresh, self._answered = heard[self._answered :], len(heard)
        if legal := re.search(r"You (?:may|must) play the (\w+).*? of (\w+)", fresh):
            self.type(f"{legal[1]} of {legal[2]}\n")
        elif "Pass three cards" in fresh:
            suits = re.findall(r"(Clubs|Diamonds|Hearts|Spades): (.*)\.", heard)
            held = [f"{rank} of {suit}" for suit, ranks in suits for rank in ranks.split(", ")]
            self.type(" and ".join(held[-3:]) + "\n")
        return False
