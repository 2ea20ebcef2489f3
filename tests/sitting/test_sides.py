"""Which of two games gives way."""

from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.sitting.sides import weight
from tests.sitting.people import ANN, BEN, CAT, DAN, sitting

FOUR = (ANN, BEN, CAT, DAN)
FIRST = sitting(None, *FOUR)


def game_of(parent, people, round_):
    return sitting(parent, *(one if one in people else None for one in FOUR), round_=round_)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.permutations(FOUR), st.integers(1, 3), st.integers(2, 5), st.integers(2, 5))
def test_one_game_gives_way_and_still_does_once_someone_has_moved(people, count, first_round, second_round):
    one, other = game_of(FIRST, people[:count], first_round), game_of(FIRST, people[count:], second_round)
    assert weight(one, other) != weight(other, one)
    light, heavy = (one, other) if weight(one, other) < weight(other, one) else (other, one)
    assert len(light.people) <= len(heavy.people)

    stayers = [someone for someone in FOUR if someone.key in heavy.people]
    mover = next(someone for someone in FOUR if someone.key in light.people)
    seats = (someone if someone in (*stayers, mover) else None for someone in FOUR)
    joined = sitting(heavy, *seats, round_=9, signers=[*stayers, mover])

    assert weight(light, joined) < weight(joined, light)
