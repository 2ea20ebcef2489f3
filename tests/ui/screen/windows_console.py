"""Run in a Windows console of its own: types into the real screen there, and writes down what came of it."""

import asyncio
import ctypes
import json
import msvcrt
import sys
from pathlib import Path

from prompt_toolkit.input import win32
from prompt_toolkit.win32_types import INPUT_RECORD

from p2phearts.api.openings import Host
from p2phearts.system import loop
from p2phearts.ui.screen import run
from tests.client.script import RULES, SEATED, TABLE
from tests.client.scripted import ScriptedServices
from tests.ui.screen.rig import Display

kernel = ctypes.windll.kernel32
console = ctypes.c_void_p(msvcrt.get_osfhandle(0))


def mode():
    value = ctypes.c_ulong()
    kernel.GetConsoleMode(console, ctypes.byref(value))
    return value.value


def type_in(text):
    """As Windows does: one record for each half of an emoji."""
    for unit in memoryview(text.encode("utf-16-le")).cast("H"):
        record = INPUT_RECORD(EventType=1)
        key = record.Event.KeyEvent
        key.KeyDown, key.RepeatCount, key.uChar.UnicodeChar = 1, 1, chr(unit)
        kernel.WriteConsoleInputW(console, ctypes.byref(record), 1, ctypes.byref(ctypes.c_ulong()))


async def chat():
    services, display, found = ScriptedServices(), Display(80, 24), mode()

    async def see(text):
        while not any(text in line for line in display.screen.display):
            display.flushed.clear()
            await display.flushed.wait()

    screen = asyncio.create_task(run(services, Host(RULES), output=display))
    for event in (TABLE, SEATED):
        services.table.queue.put_nowait(event)
    await see("Carla")
    during = mode()
    type_in("/oops\x1ahi teh\x1b\x7f😀 there")
    await see("there")
    type_in("\r")
    while not services.sent:
        display.flushed.clear()
        await display.flushed.wait()
    type_in("\x1b")
    await see("Stay")
    screen.cancel()
    await asyncio.wait([screen])
    return {"said": services.sent[0].text, "found": found, "during": during, "left": mode()}


if __name__ == "__main__":
    results = {}
    for name, sends_sequences in (("modern", True), ("legacy", False)):
        win32._is_win_vt100_input_enabled = lambda answer=sends_sequences: answer
        results[name] = loop.run(asyncio.wait_for(chat(), 60))
    Path(sys.argv[1]).write_text(json.dumps(results))
