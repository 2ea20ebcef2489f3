"""Floods the port of a table that it starts itself, and reports what that does to the game.

Under each flood a seated player is killed and resumed, and must then finish a trick. Memory is the table's
peak resident size over what it had before the first flood, read from /proc, so this needs Linux.

    python benchmarks/flood.py
"""

import argparse
import asyncio
import random
import re
import resource
import secrets
import shlex
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from p2phearts.crypto.signing import Signer
from p2phearts.net import tls
from p2phearts.net.errors import BROKEN_LINK
from p2phearts.net.handshake import call, challenge
from p2phearts.wire.codec import LARGEST_FRAME
from p2phearts.wire.fields import PROTOCOL_VERSION, Address
from p2phearts.wire.handshake import Identify
from p2phearts.wire.messages import Have
from tests.e2e.program import Program, answer

MOST_GROWTH_MB = 20
_NOISE = random.Random(0).randbytes(LARGEST_FRAME)

Flood = Callable[[Address], Awaitable[None]]


def sending(data: bytes, *, secured: bool) -> Flood:
    """Connects, sends the data, and says no more until the table hangs up."""

    async def flood(table: Address) -> None:
        context = tls.dialling_context() if secured else None
        reader, writer = await asyncio.open_connection(table.host, table.port, ssl=context)
        try:
            writer.write(data)
            while await reader.read(4096):
                pass
        finally:
            writer.transport.abort()

    return flood


async def chattering(table: Address) -> None:
    """Proves a key of its own, and then sends large frames that are well formed."""
    signer, answered = Signer(secrets.token_bytes(32)), await call(table, None)
    try:
        signature = signer.sign(challenge(answered.hello, answered.key))
        answered.frames.write(Identify(PROTOCOL_VERSION, signer.key, signature, None))
        for _ in range(12):
            answered.frames.write(Have(None, (), _NOISE[:65_000]))
        while True:
            await answered.frames.read()
    finally:
        answered.frames.abort()


FLOODS: dict[str, Flood] = {
    "idle TCP": sending(b"", secured=False),
    "idle TLS": sending(b"", secured=True),
    "garbage": sending(_NOISE, secured=False),
    "garbage in TLS": sending(LARGEST_FRAME.to_bytes(4) + _NOISE, secured=True),
    "oversized frames": sending(b"\xff\xff\xff\xff" + _NOISE * 4, secured=True),
    "unfinished frames": sending(LARGEST_FRAME.to_bytes(4) + _NOISE[:-1], secured=True),
    "valid 64 KB frames": chattering,
}


class Game:
    """A host that plays by itself, and a guest that plays only when told to."""

    def __init__(self, args: argparse.Namespace, home: Path) -> None:
        self._guest_options = ["--home", home / "guest", "--interface", args.guest_interface]
        self._guest_prefix = shlex.split(args.guest_prefix)
        self.host = Program(
            *("host", "--open", "--players", 2, "--autoplay", "--to", 1000),
            *("--home", home / "host", "--interface", args.interface),
            prefix=shlex.split(args.table_prefix),
        )
        self.address = Address(args.interface, self.host.expect("table")["port"])
        self.guest = self._start_guest("join", f"{self.address.host}:{self.address.port}")

    def play_a_trick(self) -> None:
        tricks = len(self.guest.told("trick"))
        while len(self.guest.told("trick")) == tricks:
            answer(self.guest, self.guest.expect("ask"))

    def kill_and_resume(self) -> float:
        """The seconds from the new process's first event until the host has it back."""
        self.guest.kill()
        self.host.expect("away")
        self.guest = self._start_guest("resume")
        started = self.guest.expect("table")["at"]
        return max(0.0, self.host.expect("back")["at"] - started)

    def megabytes(self, field: str) -> float:
        status = Path(f"/proc/{self.host.process.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 10**6

    def _start_guest(self, *arguments: str) -> Program:
        return Program(*arguments, *self._guest_options, prefix=self._guest_prefix)


async def under(flood: Flood, game: Game, args: argparse.Namespace) -> tuple[int, float, float]:
    """How many connections were made, and the seconds to reconnect and to finish a trick."""
    made = 0

    async def again_and_again() -> None:
        nonlocal made
        while True:
            made += 1
            with suppress(*BROKEN_LINK):
                await flood(game.address)
            await asyncio.sleep(args.pause * random.uniform(0.5, 1.5))

    tasks = [asyncio.create_task(again_and_again()) for _ in range(args.connections)]
    try:
        await asyncio.sleep(2)
        reconnect = await asyncio.to_thread(game.kill_and_resume)
        started = time.monotonic()
        await asyncio.to_thread(game.play_a_trick)
        return made, reconnect, time.monotonic() - started
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def measure(game: Game, args: argparse.Namespace) -> bool:
    for _ in range(14):  # By the second hand the table has all the memory that play itself takes.
        game.play_a_trick()
    before = game.megabytes("VmRSS")
    print(f"The table holds {before:.1f} MB. Each flood is {args.connections} connections at a time.")
    print(f"{'flood':<20}{'connections':>12}{'reconnect s':>13}{'trick s':>9}{'peak MB over':>14}")
    for name, flood in FLOODS.items():
        made, reconnect, trick = asyncio.run(under(flood, game, args))
        growth = game.megabytes("VmHWM") - before
        print(f"{name:<20}{made:>12}{reconnect:>13.2f}{trick:>9.2f}{growth:>14.1f}", flush=True)
    return growth <= MOST_GROWTH_MB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--connections", type=int, default=500)
    parser.add_argument(
        "--pause", type=float, default=2, help="mean seconds before a dropped one is made again"
    )
    parser.add_argument("--interface", default="127.0.0.1", help="the table's address")
    parser.add_argument("--guest-interface", default="127.0.0.1", help="the seated player's address")
    parser.add_argument("--table-prefix", default="", help="runs the table elsewhere: ip netns exec NAME")
    parser.add_argument("--guest-prefix", default="", help="likewise for the seated player")
    args = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as home:
        game = Game(args, Path(home))
        try:
            within_limit = measure(game, args)
        finally:
            game.guest.kill()
            game.host.kill()
            complaints = game.host.process.stderr.read()
            print(complaints, end="", file=sys.stderr)
    return 0 if within_limit and not complaints else 1


if __name__ == "__main__":
    sys.exit(main())
