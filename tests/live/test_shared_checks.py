"""Four real peers and a spectator on one loop, as on a computer that carries phones."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack

import pytest
from msgspec.structs import replace

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.owners import Player
from p2phearts.crypto.group import ONE, G, joined
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer
from p2phearts.deal import checking
from p2phearts.live.tables import Tables
from p2phearts.net.discovery import Discovery
from p2phearts.storage.home import Home
from p2phearts.table import findings
from p2phearts.table.findings import Findings
from p2phearts.table.game.writer import Writer
from p2phearts.wire import steps
from tests.e2e.test_rematch import Visit
from tests.sim.world import ONE_HAND


@pytest.fixture
async def visits(tmp_path, monkeypatch):
    """In the lobby: the four by seat, and then the spectator."""
    monkeypatch.setattr(Discovery, "run", lambda self: asyncio.Event().wait())

    def tables(name, **given):
        given["interface"] = "127.0.0.1"
        return Tables(Home(tmp_path / name), lambda: Player(name, "given"), given=given, open=True)

    async with AsyncExitStack() as stack:
        visits = [Visit(tables("Ann").host(ONE_HAND, "easy"))]
        stack.push_async_callback(visits[0].close)
        await visits[0].until(lambda scene: scene.table)
        address = f"127.0.0.1:{visits[0].scene.table.port}"
        for seat, name in enumerate(["Ben", "Cy", "Di", "Eve"], start=1):
            visits.append(Visit(tables(name, watch=seat == 4).join(address, None)))
            stack.push_async_callback(visits[-1].close)
            await visits[-1].until(lambda scene, seat=seat: scene.table and (seat == 4 or scene.you == seat))
        yield visits


def counted(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or function(*given))
    return calls


def told(visit, kind):
    return [event for event in visit.events if isinstance(event, kind)]


def parts_of(visit):
    return visit.session.table._driver.peer.parts


def make_outsider(visit):
    """Nobody hears that its moves were made in this program, just as if it ran on another computer."""
    parts_of(visit).writer.findings = Findings()
    return parts_of(visit).me


async def test_only_moves_from_outside_are_checked_and_nothing_twice(visits, monkeypatch):
    make_outsider(visits[2])
    moves, audits = counted(monkeypatch, checking, "offence"), counted(monkeypatch, checking, "audit")
    signatures = counted(monkeypatch, findings, "is_signed")
    visits[0].session.send(cmd.Deal())
    for visit in visits:
        await visit.until(lambda _, visit=visit: told(visit, ev.Scored))

    kinds = Counter(type(step).__name__ for _, _, step in moves)
    assert {seat for _, seat, _ in moves} == {2}
    once = "Reveal", "Shuffle", "Escrow", "Share", "Choose", "Pass", "Ready"
    assert kinds == {"Play": 13, **dict.fromkeys(once, 1)}
    assert [len(given) for given in audits] == [1], "one audit, with no seat taken on trust"
    assert len(signatures) == len(set(signatures)) > 52


LIES = {
    steps.Escrow: (lambda step: replace(step, points=joined([G] * 3)), "do not add up"),
    steps.Prove: (lambda step: replace(step, proof=step.proof[:-32] + ONE.raw), "in its shuffle"),
    steps.Share: (lambda step: replace(step, proof=step.proof[:-32] + ONE.raw), "a false share"),
}
"""One for a quick check, one for the audit and one for a check that is a job."""


@pytest.mark.parametrize("kind", LIES, ids=lambda kind: kind.__name__)
async def test_every_peer_blames_a_false_move_that_only_one_of_them_checked(visits, monkeypatch, kind):
    (lie, why), on_made = LIES[kind], Writer.on_made
    cheat = make_outsider(visits.pop(2))

    def made(writer, name, step):
        on_made(writer, name, lie(step) if writer.signer.key == cheat and isinstance(step, kind) else step)

    monkeypatch.setattr(Writer, "on_made", made)
    visits[0].session.send(cmd.Deal())
    for visit in visits:
        named = parts_of(visit).cheats.why
        await visit.until(lambda _, named=named: named)
        assert list(named) == [cheat]
        assert why in named[cheat]


def test_a_good_signature_vouches_for_no_other_key_message_or_signature():
    signer, message, shared = Signer(b"one"), digest("said"), Findings()
    good = signer.key, message, signer.sign(message)
    others = Signer(b"another").key, digest("not said"), signer.sign(digest("not said"))
    for _ in "checked", "recalled":
        assert shared.is_signed(*good)
        for place, other in enumerate(others):
            assert not shared.is_signed(*good[:place], other, *good[place + 1 :])
