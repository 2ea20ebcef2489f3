"""Hints and amendments in JSON. The rest of the JSON lines is tested with real processes."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.ui import json_lines
from tests.client.script import SEATED, TABLE, Script
from tests.client.scripted import ScriptedServices
from tests.ui.plain.rig import Keyboard


class Program:
    def __init__(self):
        self.services, self.keyboard, self.written = ScriptedServices(), Keyboard(), []
        self.task = asyncio.create_task(
            json_lines.run(self.services, self.services.coach, self.keyboard, self)
        )

    def write(self, text):
        if text.strip():
            self.written.append(json.loads(text))

    def flush(self):
        pass

    async def tell(self, *events):
        for event in events:
            self.services.table.queue.put_nowait(event)
        await self.services.table.queue.join()

    async def type(self, line):
        self.keyboard.lines.put(line + b"\n")
        await self.keyboard.wanted.acquire()


@asynccontextmanager
async def on_turn(*, hints):
    program, script = Program(), Script()
    await program.tell(replace(TABLE, hints=hints), SEATED, script.dealt, *script.others())
    await program.keyboard.wanted.acquire()
    try:
        yield program
    finally:
        program.keyboard.lines.put(b"")
        await asyncio.wait([program.task], timeout=10)


async def test_a_hint_is_an_event_and_leaves_the_ask_open():
    async with on_turn(hints=True) as program:
        assert program.written[0]["hints"] is True
        await program.type(b"hint")
        assert program.written[-1] == {"event": "hint", "cards": ["JC"], "why": "It is the highest."}
        assert program.services.sent == []
        await program.type(b"play JC")
        await program.type(b"hint")
        assert "when it is your turn" in program.services.sent[-1].why


async def test_where_hints_are_off_the_table_refuses():
    async with on_turn(hints=False) as program:
        await program.type(b"hint")
        assert program.services.sent == [cmd.Unreadable("Hints are off at this table.")]
        assert program.services.coach.asked == []


async def test_a_hint_that_is_overtaken_goes_to_the_table_to_be_refused():
    async with on_turn(hints=True) as program:
        loop, advise = asyncio.get_running_loop(), program.services.coach.hint

        def slowly(view):
            asyncio.run_coroutine_threadsafe(program.tell(ev.Voided(1, "Ben left.")), loop).result()
            return advise(view)

        program.services.coach.hint = slowly
        await program.type(b"hint")
        assert (program.written[-1]["event"], program.services.sent) == ("voided", [cmd.Hint()])


async def test_a_fault_in_the_coach_ends_the_program():
    async with on_turn(hints=True) as program:
        program.services.coach.hint = lambda view: 1 / 0
        await program.type(b"hint")
        with pytest.raises(ZeroDivisionError):
            await program.task


async def test_in_a_game_the_table_is_told_again_for_its_hints_and_not_for_an_address():
    async with on_turn(hints=False) as program:
        moved, count = (
            replace(TABLE, hints=False, addresses=("10.0.0.7",), amended=True),
            len(program.written),
        )
        await program.tell(moved, replace(moved, hints=True))
        assert [(line["event"], line["hints"]) for line in program.written[count:]] == [("table", True)]
