"""The real program, but it stops dead at one chosen effect and waits to be killed.

    PAUSE_AT=STEP:MOMENT python -m benchmarks.paused COMMAND ...

STEP names one of its own moves, such as `shuffle`; `play` means the sixth card or a later one. MOMENT is
`save`, just before the move is saved, or `send`, after that and just before it first goes out.
"""

import json
import os
import sys
import threading

from p2phearts.cli import main
from p2phearts.live import driver
from p2phearts.table import effects
from p2phearts.wire.entries import Entry, Move, decode_body

STEP, MOMENT = os.environ["PAUSE_AT"].split(":")


def is_the_move(driver, record):
    parts = driver.peer.parts
    if not (isinstance(record, Entry) and record.author == parts.me):
        return False
    body = decode_body(record.body)
    hand = parts.follower.ledger.deal.hand
    name = type(body.step if isinstance(body, Move) else body).__name__.lower()
    return name == STEP and (STEP != "play" or bool(hand and len(hand.played) > 5))


def pausing(carry_out):
    def carry_out_or_pause(driver, effect):
        if MOMENT == "save":
            records = effect.records if isinstance(effect, effects.Save) else ()
        else:
            records = [effect.message] if isinstance(effect, effects.Send) else ()
        if any(is_the_move(driver, record) for record in records):
            print(json.dumps({"event": "paused"}), flush=True)
            threading.Event().wait()
        carry_out(driver, effect)

    return carry_out_or_pause


driver._Driver._carry_out = pausing(driver._Driver._carry_out)
sys.exit(main())
