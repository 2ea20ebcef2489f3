from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from p2phearts.crypto import sealing
from p2phearts.crypto.group import ONE
from p2phearts.deal import escrow
from p2phearts.deal.checking import offence
from p2phearts.deal.making import forced_move
from p2phearts.deal.state import Deal, Stage
from p2phearts.wire import steps
from tests.deal.dealing import SEEDS, after, played

SENDER, HOLDER = 3, 0


def escrowed() -> Deal:
    return played().first(Stage.SHARE).deal


def with_box(deal: Deal, box: bytes) -> Deal:
    sent = deal.escrows[SENDER]
    return replace(deal, escrows=(*deal.escrows[:SENDER], changed(sent, boxes=(box, *sent.boxes[1:]))))


def blamed(deal: Deal, complaint: steps.Complain) -> tuple[int, bool]:
    assert deal.is_due(HOLDER, complaint)
    assert offence(deal, HOLDER, complaint) is None
    blame = escrow.blame(deal, HOLDER, complaint)
    return blame.seat, blame.for_complaining


@pytest.mark.parametrize("how", ["noise", "another scalar", "sealed for another seat"])
def test_a_bad_part_draws_a_complaint_that_blames_its_sender(how):
    deal, reader = escrowed(), played().readers[HOLDER]
    part = escrow.open_part(deal, SENDER, HOLDER, reader.x)
    box = {
        "noise": bytes(range(80)),
        "another scalar": escrow.seal_part(deal, SENDER, HOLDER, part + ONE, b"seed"),
        "sealed for another seat": escrow.seal_part(deal, 2, HOLDER, part, b"seed"),
    }[how]
    deal = with_box(deal, box)
    complaint = forced_move(deal, reader, SEEDS[HOLDER])
    assert complaint == steps.Complain(reader.x.raw, SENDER)
    assert blamed(deal, complaint) == (SENDER, False)


def test_a_complaint_about_a_good_part_blames_the_complainer():
    assert blamed(escrowed(), steps.Complain(played().readers[HOLDER].x.raw, SENDER)) == (HOLDER, True)


def test_a_seat_cannot_frame_a_sender_with_a_sealing_key_that_is_not_its_own():
    deal, x = escrowed(), played().readers[HOLDER].x
    deal = replace(deal, sealing_keys=(sealing.public_key(bytes(32)), *deal.sealing_keys[1:]))
    honest = forced_move(replace(deal, stage=Stage.ESCROW), played().readers[SENDER], SEEDS[SENDER])
    deal = with_box(deal, honest.boxes[0])
    assert escrow.open_part(deal, SENDER, HOLDER, x) is None
    assert blamed(deal, steps.Complain(x.raw, SENDER)) == (HOLDER, False)


def test_a_complaint_shows_the_seats_own_key_and_names_another_seat():
    x = played().readers[HOLDER].x
    for secret, against in (x.raw, HOLDER), ((x + ONE).raw, SENDER), (b"\xff" * 32, SENDER):
        assert offence(escrowed(), HOLDER, steps.Complain(secret, against))


def test_after_a_complaint_no_cards_are_dealt():
    deal, complaint = escrowed(), steps.Complain(played().readers[HOLDER].x.raw, SENDER)
    for turn in played().at(Stage.SHARE):
        deal = after(deal, turn.seat, complaint if turn.seat == HOLDER else turn.step)
    assert (deal.stage, deal.due, deal.dealt) == (Stage.SHARE, [], ())
    assert deal.complaints == [(HOLDER, complaint)]
