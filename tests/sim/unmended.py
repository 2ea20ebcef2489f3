"""Showing that the simulation finds each kind of fault when its mend is taken out.

    python -m tests.sim.unmended [KIND ...]

For each kind it plays seeds whose scheme has the right moves, with the mend patched away, until one draws
the right objection. That seed must then pass with the mend in place.
"""

import argparse
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count, islice
from unittest.mock import patch

from p2phearts.api.events import Ask
from p2phearts.sitting import register
from p2phearts.table.company.votes.delays import Delays
from p2phearts.table.company.votes.idleness import Idleness
from p2phearts.table.company.votes.vote import Votes
from p2phearts.table.game import writer
from p2phearts.table.game.follower import Follower
from p2phearts.table.links.direct import Links
from p2phearts.table.links.gossip import Gossip
from p2phearts.table.links.names import Names
from p2phearts.wire.additions import Evidence
from tests.sim import chaos
from tests.sim.schemes import Scheme

MOST_TRIES = 30


@dataclass(frozen=True)
class Kind:
    fault: str
    moves: set[str]
    objection: str
    """Words of the failure that count as finding it."""
    patches: Callable[[], list]
    first: int = 0
    """The seed to begin at. It only saves time."""


def _no_hand_is_settled():
    return [patch.object(Follower, "settle", lambda *_: None)]


def _evidence_is_not_sent():
    def send(links, link, message, mended=Links.send):
        if not isinstance(message, Evidence):
            mended(links, link, message)

    return [patch.object(Links, "send", send)]


def _all_sittings_share_one_room():
    """And all are passed on as they came. The room is for 40, not 500, so that a short game fills it."""
    return [
        patch.multiple(register, MOST_STRAYS=40, MOST_SITTINGS=40),
        patch.multiple(
            Gossip,
            _bringer=lambda *_: b"",
            _passes_on=lambda *_: True,
            _proposals=lambda gossip: [*gossip.register.complete.values(), *gossip.register.open.values()],
            offer_sittings=lambda *_: None,
        ),
    ]


def _names_are_as_claimed():
    def meet(names, person):
        names._met[person.key] = person.name

    def of(names, key, mended=Names.of):
        return names._met.get(key) or mended(names, key)

    return [patch.multiple(Names, meet=meet, of=of)]


def _a_bad_part_is_not_released():
    def key_entries(self, ledger, mended=writer.Writer._key_entries):
        for body in mended(self, ledger):
            if isinstance(body, writer.Release):
                x = self._reader(ledger, body.seat).x
                if writer.escrow.open_part(ledger.deal, body.of, body.seat, x) is None:
                    continue
            yield body

    return [patch.object(writer.Writer, "_key_entries", key_entries)]


def _the_clock_runs_with_no_question_shown():
    def time(votes, ledger, people, due, shown, now, mended=Votes._time):
        mended(votes, ledger, people, due, [*shown, Ask("play")], now)

    def update(idleness, question, people, now, mended=Idleness.update):
        mended(idleness, question, (), now)

    return [patch.object(Votes, "_time", time), patch.object(Idleness, "update", update)]


def _every_absence_resets_the_clock():
    def update(delays, question, awaited, now, mended=Delays.update):
        delays._excused.clear()
        mended(delays, question, awaited, now)

    return [patch.object(Delays, "update", update)]


KINDS = {
    "a": Kind("a sibling sitting rewinds the score", {"siblings"}, "scores rewound", _no_hand_is_settled, 6),
    "a2": Kind(
        "a played sitting is overtaken",
        {"give_up_the_seat", "rival_branch"},
        "scores rewound",
        _no_hand_is_settled,
        278,
    ),
    "a3": Kind(
        "a cut lies on a forker's other branch", {"forked_cut"}, "scores rewound", _no_hand_is_settled, 1024
    ),
    "b": Kind("chat under another's name", {"false_name"}, "false name", _names_are_as_claimed, 61),
    "c": Kind(
        "a bad escrow part makes its heir look slow",
        {"bad_escrow_part", "leave_with_some_keys"},
        "wrongly asked",
        _a_bad_part_is_not_released,
        105,
    ),
    "d": Kind(
        "a peer stands for a person who was asked nothing",
        {"false_votes", "false_haves"},
        "key taken",
        _the_clock_runs_with_no_question_shown,
        537,
    ),
    "g": Kind(
        "only its victim learns of an entry past the cut",
        {"entry_past_the_cut"},
        "cheat unknown",
        _evidence_is_not_sent,
        169,
    ),
    "g2": Kind(
        "a latecomer never learns of a cheat",
        {"faulty_entry", "visitor"},
        "cheat unknown",
        _evidence_is_not_sent,
        287,
    ),
    "h": Kind(
        "a staller resets the clock by dropping out",
        {"stall"},
        "stalled",
        _every_absence_resets_the_clock,
        33,
    ),
    "i": Kind(
        "junk sittings shut a latecomer out",
        {"junk_sittings", "visitor"},
        "shut out",
        _all_sittings_share_one_room,
        97,
    ),
}


def objection(seed, patches=()):
    with ExitStack() as stack:
        for one in patches:
            stack.enter_context(one)
        try:
            chaos.play(seed)
        except AssertionError as failure:
            return str(failure).partition("\n")[0] or repr(failure)
    return None


def is_found(name, kind):
    schemes = filter(None, map(Scheme.of, count(kind.first)))
    for scheme in islice((scheme for scheme in schemes if kind.moves <= scheme.names), MOST_TRIES):
        unmended = objection(scheme.seed, kind.patches())
        if unmended and kind.objection in unmended:
            mended = objection(scheme.seed)
            print(f"{name}, {kind.fault}: seed {scheme.seed}\n  mend out: {unmended}")
            print(f"  mend in:  {mended or 'passes'}", flush=True)
            return mended is None
    print(f"{name}, {kind.fault}: NOT FOUND in {MOST_TRIES} seeds", flush=True)
    return False


def main():
    parser = argparse.ArgumentParser(description="Takes each mend out, and looks for a seed that objects.")
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"any of {', '.join(KINDS)}; all by default")
    names = parser.parse_args().kinds or list(KINDS)
    if unknown := set(names) - KINDS.keys():
        parser.error(f"there is no kind called {min(unknown)}")
    missed = [name for name in names if not is_found(name, KINDS[name])]
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
