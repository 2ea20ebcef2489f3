"""Records that are well formed, or even correctly signed, but untrue."""

import hashlib
import re
from random import Random

import pytest
from msgspec.structs import replace

from p2phearts.api.listings import Failure
from p2phearts.records.replay import replay
from p2phearts.records.verify import open_record, verify
from p2phearts.storage.records import write_record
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


def test_a_true_record_gives_its_totals():
    world, done = World(0), []
    (node,) = world.table(1, ONE_HAND)
    totals, record = world.finish(), node.record
    assert verify(record, done.append).totals == totals == (22, 4, 0, 0)
    assert done == sorted(done)
    assert set(done) == {number / len(record.entries) for number in range(len(record.entries) + 1)}


@pytest.mark.parametrize("way", [revoke, early_heart])
def test_a_correctly_signed_illegal_play_is_found_and_placed(way):
    forged = record_of(lambda *given: isinstance(given[-1], steps.Play) and way(*given))

    with pytest.raises(Failure, match=r"In hand 1, Ann played a card .* \(entry \d+ of their chain\)"):
        verify(forged)
    with pytest.raises(Failure, match="In hand 1, Ann played a card"):
        replay(forged)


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


@pytest.fixture
def whole(record, tmp_path):
    write_record(tmp_path / "game.hearts", record)
    return (tmp_path / "game.hearts").read_bytes()


@pytest.fixture
def refusal(tmp_path):
    def refuse(raw):
        (tmp_path / "changed.hearts").write_bytes(raw)
        with pytest.raises(Failure) as refused:
            verify(open_record(tmp_path / "changed.hearts"))
        return str(refused.value)

    return refuse


def flipped(raw, at):
    return raw[:at] + bytes([raw[at] ^ 1 << at % 8]) + raw[at + 1 :]


def places(whole):
    return [*range(0, 60, 3), 17, *Random(0).sample(range(len(whole) - 32), 30)]


def test_a_changed_byte_is_placed_whether_or_not_the_checksum_is_made_to_fit(whole, refusal):
    for at in places(whole):
        content = flipped(whole, at)[:-32]
        for checksum in (whole[-32:], hashlib.sha256(content).digest()):
            why = refusal(content + checksum)
            spans = [range(int(a), int(b) + 1) for a, b in re.findall(r"bytes (\d+) to (\d+)", why)]
            # Where the form breaks, only the start of the part is known.
            spans += [range(int(a), int(a) + 9000) for a in re.findall(r"at byte (\d+)", why)]
            assert any(at in span for span in spans), (at, why)


def test_a_changed_entry_is_named_with_its_hand(record, whole, refusal):
    why = refusal(flipped(whole, whole.index(record.entries[40].signature)))
    assert "Entry 41 of the record is not signed by anyone who sat then (in hand 1, bytes" in why


def test_a_changed_checksum_is_told_from_a_changed_game(whole, refusal):
    assert f"in the checksum itself, from byte {len(whole) - 5}." in refusal(flipped(whole, len(whole) - 5))


def test_a_file_that_is_cut_short_says_where_it_ends(record, whole, refusal):
    for at in [*places(whole)[1:], len(whole) - 32, len(whole) - 1]:
        assert re.search(rf"cut short.* it ends at byte {at},", refusal(whole[:at]))
    cut = whole[: whole.index(record.entries[40].signature)]
    assert f"inside entry 41 of {len(record.entries)}" in refusal(cut)


def test_a_file_with_more_after_its_end_is_refused(whole, refusal):
    assert f"should end at byte {len(whole)}" in refusal(whole + b"\n")
