"""A worker process. It reads a match and then round numbers, a line each, and answers each number.

The answer is the round in JSON, or as a JSON string the reason why the match cannot go on.
"""

import os
import sys
from contextlib import AsyncExitStack

import msgspec

from p2phearts.api.listings import Failure
from p2phearts.system import loop, streams

from . import players
from .match import Match, Round
from .rounds import play_round


def main() -> None:
    try:
        if line := sys.stdin.buffer.readline():
            loop.run(_serve(msgspec.json.decode(line, type=Match)))
    except OSError as error:
        # If the arena was killed, nobody is left to tell.
        if not streams.is_closed_pipe(error):
            raise


async def _serve(match: Match) -> None:
    bot, rival = match.bots
    async with AsyncExitStack() as stack:
        try:
            four = [await players.start(name, match.rules, stack) for name in (bot, rival, rival, rival)]
            # Between rounds the loop has nothing else to do, so this may block.
            for line in sys.stdin.buffer:
                _answer(await play_round(match, four, int(line)))
        except Failure as failure:
            _answer(str(failure))


def _answer(answer: Round | str) -> None:
    line = msgspec.json.encode(answer) + b"\n"
    # Unbuffered, or Python would complain of a broken pipe on its way out.
    while line:
        line = line[os.write(sys.stdout.fileno(), line) :]
