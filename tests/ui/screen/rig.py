"""The real client between a pipe for a keyboard and an emulated terminal, with time that the test moves."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from unittest.mock import patch

import pyte
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import PipeInput, create_pipe_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from p2phearts.api.events import Event
from p2phearts.api.listings import NearbyTable, SavedGame
from p2phearts.api.openings import Opening
from p2phearts.api.settings import Settings
from p2phearts.ui.screen import run
from p2phearts.ui.screen.keys import Keyboard
from tests.client.clock import SteppedClock
from tests.client.scripted import Feed, ScriptedServices, T
from tests.ui.screen.makes import Make

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESCAPE, CTRL_C, BACKSPACE = "\r", "\x1b", "\x03", "\x7f"
PATIENCE = 10


class Display(Vt100_Output):
    def __init__(
        self, columns: int, rows: int, depth: ColorDepth = ColorDepth.DEPTH_8_BIT, make: Make | None = None
    ) -> None:
        self.make = make or Make()
        self.screen = self.make.screen(columns, rows)
        self.written = ""
        self.flushed = asyncio.Event()
        self._stream = pyte.Stream(self.screen)
        super().__init__(
            io.StringIO(),
            lambda: Size(self.screen.lines, self.screen.columns),
            default_color_depth=depth,
            enable_cpr=False,
        )

    def flush(self) -> None:
        data, self._buffer = "".join(self._buffer), []
        self.written += data
        self._stream.feed(data)
        self.flushed.set()


class Client:
    def __init__(
        self, opening: Opening, keyboard: PipeInput, display: Display, services: ScriptedServices
    ) -> None:
        self.services = services
        self.sent = self.services.sent
        self.clock = SteppedClock()
        self.display = display
        self._keyboard = keyboard
        self._keys_read = asyncio.Event()
        # A frame counts as the answer to an input only if it is drawn after the client has taken that input.
        self.services.table.on_item = self.services.listing.on_item = display.flushed.clear
        keyboard.read_keys = partial(self._read_keys, keyboard.read_keys)
        self.task = asyncio.create_task(
            run(
                self.services,
                opening,
                input=keyboard,
                output=display,
                clock=self.clock,
                display=display.make.abilities,
            )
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
        async with self._lone_escape() if keys.endswith(ESCAPE) else nullcontext():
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

    async def pass_time(self, seconds: float) -> None:
        """Waits for the next frame, whether it comes of the time or of a real table."""
        self.display.flushed.clear()
        self.clock.advance(seconds)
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

    @asynccontextmanager
    async def _lone_escape(self) -> AsyncIterator[None]:
        """It is taken only when nothing has followed for a while. A frame before then is no answer to it."""
        taken, flush_keys = asyncio.Event(), Keyboard.flush_keys

        def flush(keys: Keyboard) -> list[KeyPress]:
            self.display.flushed.clear()
            taken.set()
            return flush_keys(keys)

        with patch.object(Keyboard, "flush_keys", flush):
            yield
            await asyncio.wait_for(taken.wait(), PATIENCE)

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
    opening: Opening,
    *,
    size: tuple[int, int] = (80, 24),
    saved: SavedGame | None = None,
    settings: Settings | None = None,
    services: ScriptedServices | None = None,
    depth: ColorDepth = ColorDepth.DEPTH_8_BIT,
    make: Make | None = None,
) -> AsyncIterator[Client]:
    with create_pipe_input() as keyboard:
        client = Client(
            opening,
            keyboard,
            Display(*size, depth, make),
            services or ScriptedServices([saved] if saved else [], settings),
        )
        try:
            yield client
        except BaseException:
            print(client.text)
            raise
        finally:
            if client.task.cancel():
                await asyncio.wait([client.task])
