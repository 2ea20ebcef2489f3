"""Records that are well formed, or even correctly signed, but untrue."""

from random import Random

import pytest
from msgspec.structs import replace

from p2phearts.api.listings import Failure
from p2phearts.app.verify import verify
from p2phearts.storage.errors import StorageError
from p2phearts.storage.records import read_record, write_record
from p2phearts.wire import steps
from p2phearts.wire.entries import Move, decode_body
from tests.sim.cheating import early_heart, revoke
from tests.sim.world import ONE_HAND, World


def record_of(forge=None):
    """A peer does not check its own moves, so alone at a table it signs its way to the end regardless."""
    world = World(0)
    (node,) = world.table(1, ONE_HAND)

    def tamper(run, step):
        deal = node.ledger.deal
        forged = forge(
            node, deal, node.peer.parts.keyring.reader(deal, node.ledger.custody, run.name.seat), step
        )
        if forged:
            node.tamper = None
        return forged or step

    node.tamper = tamper if forge else None
    world.finish()
    return node.record


@pytest.fixture(scope="module")
def record():
    return record_of()


def test_a_true_record_gives_its_totals(record):
    assert verify(record).totals == (0, 26, 26, 26)


@pytest.mark.parametrize("way", [revoke, early_heart])
def test_a_correctly_signed_illegal_play_is_found_and_placed(way):
    forged = record_of(lambda *given: isinstance(given[-1], steps.Play) and way(*given))

    with pytest.raises(Failure, match=r"In hand 1, Ann played a card .* \(entry \d+ of their chain\)"):
        verify(forged)


def test_a_correctly_signed_false_proof_is_found():
    forged = record_of(
        lambda *given: isinstance(given[-1], steps.Prove) and steps.Prove(given[-1].proof[:-32] + bytes(32))
    )

    with pytest.raises(Failure, match="In hand 1, Ann changed the cards in its shuffle"):
        verify(forged)


def test_a_record_that_stops_early_is_refused(record):
    moves = [decode_body(entry.body) for entry in record.entries]
    last_play = max(
        at for at, move in enumerate(moves) if isinstance(move, Move) and isinstance(move.step, steps.Play)
    )

    with pytest.raises(Failure, match="stops in hand 1"):
        verify(replace(record, entries=record.entries[:last_play]))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda entries: entries[:5] + entries[6:], "out of its chain"),
        (lambda entries: entries[:6] + entries[5:], "out of its chain"),
        (
            lambda entries: (replace(entries[0], body=b"x"), *entries[1:]),
            "Entry 1 of the record is not signed",
        ),
    ],
)
def test_changed_entries_are_refused(record, change, why):
    with pytest.raises(Failure, match=why):
        verify(replace(record, entries=change(record.entries)))


def test_changed_terms_are_refused(record):
    (first,) = record.sittings
    renamed = replace(first.proposal, terms=replace(first.proposal.terms, name="Other"))

    with pytest.raises(Failure, match="Sitting 1 is a proposal with a false signature"):
        verify(replace(record, sittings=(replace(first, proposal=renamed),)))


def test_a_file_with_a_byte_changed_or_cut_short_is_refused(record, tmp_path):
    path = tmp_path / "game.hearts"
    write_record(path, record)
    whole = path.read_bytes()
    for at in [0, 17, 18, len(whole) - 1, *Random(0).sample(range(len(whole)), 50)]:
        for damaged in (whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :], whole[:at]):
            path.write_bytes(damaged)
            with pytest.raises(StorageError):
                read_record(path)
