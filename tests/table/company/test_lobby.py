"""How the host seats those who come."""

from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.sitting.sittings import seats_of
from p2phearts.table.company.wish import ANY_SEAT
from p2phearts.wire.messages import Lobby
from tests.sitting.people import ANN, BEN, CAT, DAN, EVE, TERMS, company
from tests.table.viewpoint import Viewpoint


def drafted(ann):
    ann.publish()
    ann.parts.draft.reseat()
    return ann.parts.draft.lobby.company


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([BEN, CAT, DAN, EVE]), st.sampled_from([(), ANY_SEAT, (0,), (1,), (3,)]))
    )
)
def test_no_seat_stays_empty_while_someone_wants_one_and_nobody_else_has_one(wishes):
    ann, wanting = Viewpoint(ANN), {ANN.key}

    for sits, (guest, wants) in enumerate(wishes):
        ann.hear(guest, wants=wants, sits=sits)
        (wanting.add if wants else wanting.discard)(guest.key)
        seats = seats_of(drafted(ann))

        assert ANN.key in seats
        assert seats.keys() <= wanting
        assert len(seats) == min(4, len(wanting))


def test_one_who_has_a_seat_in_mind_chooses_first():
    ann = Viewpoint(ANN)
    ann.hear(BEN, wants=ANY_SEAT)
    ann.hear(CAT, wants=(1,))

    assert drafted(ann) == company(ANN, CAT, BEN)


def test_a_swap_sticks_until_the_guest_asks_again():
    ann = Viewpoint(ANN)
    ann.hear(BEN, wants=(1,), sits=1)
    drafted(ann)

    ann.parts.draft.swap(1, 3)
    assert drafted(ann) == company(ANN, None, None, BEN)

    ann.hear(BEN, wants=(1,), sits=2)
    assert drafted(ann) == company(ANN, BEN)


def test_a_dropped_link_frees_the_seat():
    ann = Viewpoint(ANN)
    ann.hear(BEN, wants=ANY_SEAT)
    assert drafted(ann) == company(ANN, BEN)

    ann.lose(BEN)

    assert drafted(ann) == company(ANN)


def test_the_first_hand_deals_itself_once_enough_people_sit():
    ann, dealing = Viewpoint(ANN, players=3), []

    for guest, wants in [(BEN, ANY_SEAT), (CAT, ()), (DAN, ANY_SEAT)]:
        ann.hear(guest, wants=wants)
        drafted(ann)
        dealing.append(ann.parts.draft.dealing)

    assert dealing == [False, False, True]


def test_a_guest_keeps_only_the_hosts_latest_draft():
    ben = Viewpoint(BEN)

    for sender, serial in [(ANN, 2), (ANN, 1), (CAT, 3)]:
        ben.parts.draft.on_lobby(ben.link(sender), Lobby(serial, TERMS, company(ANN, CAT)))

    assert (ben.parts.draft.host, ben.parts.draft.lobby.serial) == (ANN.key, 2)
