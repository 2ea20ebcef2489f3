"""The real client between a pipe for a keyboard and an emulated terminal, with time that the test moves."""

import asyncio
import io
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

import pyte
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import PipeInput, create_pipe_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from p2phearts.api.commands import Command
from p2phearts.api.events import Event
from p2phearts.api.listings import NearbyTable, SavedGame
from p2phearts.engine import Rules
from p2phearts.ui.screen import Opening, run
from p2phearts.ui.services import AskPassphrase

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESCAPE, CTRL_C, BACKSPACE = "\r", "\x1b", "\x03", "\x7f"
PATIENCE = 10

T = TypeVar("T")


@dataclass
class Alarm:
    at: float
    callback: Callable[[], object]
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True


@dataclass
class SteppedClock:
    now: float = 0
    alarms: list[Alarm] = field(default_factory=list)

    def time(self) -> float:
        return self.now

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Alarm:
        self.alarms.append(Alarm(self.now + delay, callback))
        return self.alarms[-1]

    def advance(self, seconds: float) -> bool:
        """Returns whether any alarm rang."""
        end, rang = self.now + seconds, False
        while due := [alarm for alarm in self.alarms if alarm.at <= end and not alarm.cancelled]:
            alarm = min(due, key=lambda alarm: alarm.at)
            alarm.cancel()
            self.now, rang = alarm.at, True
            alarm.callback()
        self.now = end
        return rang


class Feed(Generic[T]):
    """A generator that yields what the test puts in. An exception is raised, and None ends it."""

    def __init__(self) -> None:
        self.queue: asyncio.Queue[T | Exception | None] = asyncio.Queue()
        self.running = False
        self.on_open: Callable[[], object] = lambda: None
        self.on_item: Callable[[], object] = lambda: None

    async def run(self) -> AsyncGenerator[T, None]:
        self.on_open()
        self.running = True
        try:
            while True:
                item = await self.queue.get()
                self.on_item()
                self.queue.task_done()
                if item is None:
                    return
                if isinstance(item, Exception):
                    raise item
                yield item
        finally:
            self.running = False


class ScriptedServices:
    """It is its own Session too, since the client has only one at a time."""

    def __init__(self, saved: SavedGame | None) -> None:
        self.saved = saved
        self.table: Feed[Event] = Feed()
        self.listing: Feed[tuple[NearbyTable, ...]] = Feed()
        self.opened: list[tuple[str, object]] = []
        self.sent: list[Command] = []
        self.ask_passphrase: AskPassphrase | None = None

    def solo(self, rules: Rules) -> "ScriptedServices":
        return self._open("solo", rules)

    def host(self, rules: Rules) -> "ScriptedServices":
        return self._open("host", rules)

    def join(self, target: str, ask_passphrase: AskPassphrase) -> "ScriptedServices":
        self.ask_passphrase = ask_passphrase
        return self._open("join", target)

    def resume(self, target: str) -> "ScriptedServices":
        return self._open("resume", target)

    def nearby(self) -> AsyncGenerator[tuple[NearbyTable, ...], None]:
        return self.listing.run()

    def unfinished(self) -> SavedGame | None:
        return self.saved

    def events(self) -> AsyncGenerator[Event, None]:
        return self.table.run()

    def send(self, command: Command) -> None:
        self.sent.append(command)

    def _open(self, how: str, what: object) -> "ScriptedServices":
        self.opened.append((how, what))
        return self


class Display(Vt100_Output):
    def __init__(self, columns: int, rows: int) -> None:
        self.screen = pyte.Screen(columns, rows)
        self.written = ""
        self.flushed = asyncio.Event()
        self._stream = pyte.Stream(self.screen)
        super().__init__(
            io.StringIO(),
            lambda: Size(self.screen.lines, self.screen.columns),
            default_color_depth=ColorDepth.DEPTH_8_BIT,
            enable_cpr=False,
        )

    def flush(self) -> None:
        data, self._buffer = "".join(self._buffer), []
        self.written += data
        self._stream.feed(data)
        self.flushed.set()


class Client:
    def __init__(
        self, opening: Opening, keyboard: PipeInput, display: Display, saved: SavedGame | None
    ) -> None:
        self.services = ScriptedServices(saved)
        self.sent = self.services.sent
        self.clock = SteppedClock()
        self.display = display
        self._keyboard = keyboard
        self._keys_read = asyncio.Event()
        # A frame counts as the answer to an input only if it is drawn after the client has taken that input.
        self.services.table.on_item = self.services.listing.on_item = display.flushed.clear
        keyboard.read_keys = partial(self._read_keys, keyboard.read_keys)
        self.task = asyncio.create_task(
            run(self.services, opening, input=keyboard, output=display, clock=self.clock)
        )
        self.task.add_done_callback(lambda _: display.flushed.set())

    @property
    def lines(self) -> list[str]:
        screen = self.display.screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return ["".join(row[x].data for x in range(screen.columns)) for row in rows]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def restored(self) -> bool:
        """Whether the alternate screen and mouse reports, having been on, are off again."""
        written = self.display.written
        return all(
            written.rfind(f"\x1b[?{mode}l") > written.rfind(f"\x1b[?{mode}h") >= 0 for mode in (1049, 1000)
        )

    def words(self, text: str) -> list[str]:
        """The words of the first line that holds `text`."""
        return self.lines[self.find(text)[1]].replace("│", " ").split()

    def find(self, text: str) -> tuple[int, int]:
        """The cell where `text` first starts."""
        screen = self.display.screen
        for y, line in enumerate(self.lines):
            if text in line:
                row = [screen.buffer[y][x].data for x in range(screen.columns)]
                return next(x for x, cell in enumerate(row) if cell and "".join(row[x:]).startswith(text)), y
        raise AssertionError(f"{text!r} is not on screen:\n{self.text}")

    async def see(self, text: str) -> None:
        while text not in self.text:
            assert not self.task.done(), self.task.result()
            self.display.flushed.clear()
            await self._frame()

    async def press(self, keys: str) -> None:
        self._keys_read.clear()
        self._keyboard.send_text(keys)
        await asyncio.wait_for(self._keys_read.wait(), PATIENCE)
        await self._frame()

    async def enter(self) -> None:
        """An Enter that is meant: well after anything else."""
        await self.wait(1.2)
        await self.press(ENTER)

    async def click(self, x: int, y: int) -> None:
        await self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def wait(self, seconds: float) -> None:
        if self.clock.advance(seconds):
            self.display.flushed.clear()
            await self._frame()

    async def tell(self, *events: Event | Exception | None) -> None:
        await self._feed(self.services.table, *events)

    async def list_tables(self, *tables: NearbyTable) -> None:
        await self._feed(self.services.listing, tables)

    async def ended(self) -> None:
        await asyncio.wait_for(self.task, PATIENCE)

    def _read_keys(self, read: Callable[[], list[KeyPress]]) -> list[KeyPress]:
        self.display.flushed.clear()
        self._keys_read.set()
        return read()

    async def _feed(self, feed: Feed[T], *items: T | Exception | None) -> None:
        for item in items:
            feed.queue.put_nowait(item)
        await asyncio.wait_for(feed.queue.join(), PATIENCE)
        await self._frame()

    async def _frame(self) -> None:
        if self.task.done():
            return
        try:
            await asyncio.wait_for(self.display.flushed.wait(), PATIENCE)
        except TimeoutError:
            raise AssertionError(f"Nothing more was drawn:\n{self.text}") from None


@asynccontextmanager
async def running(
    opening: Opening, *, size: tuple[int, int] = (80, 24), saved: SavedGame | None = None
) -> AsyncIterator[Client]:
    with create_pipe_input() as keyboard:
        client = Client(opening, keyboard, Display(*size), saved)
        try:
            yield client
        except BaseException:
            print(client.text)
            raise
        finally:
            if client.task.cancel():
                await asyncio.wait([client.task])
