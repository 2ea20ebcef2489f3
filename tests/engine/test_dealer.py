"""Seeded deals, whole or around cards that are given."""

from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.engine import DECK, SEATS, deal
from tests.engine.positions import cards, fixed, quick


def test_a_deal_is_the_deck_sorted_by_a_hash_of_the_seed_and_the_card():
    deck = sorted(DECK, key=lambda card: sha256(f"Zoë 3 {card}".encode()).digest())
    assert deal("Zoë 3") == tuple(tuple(sorted(deck[start : start + 13])) for start in (0, 13, 26, 39))
    assert len({deal("Zoë 3"), deal("Zoë 4"), deal(""), deal("\udcff")}) == 4


@quick(50)
@given(st.text(), st.permutations(DECK), st.dictionaries(st.sampled_from(SEATS), st.integers(0, 13)))
def test_given_cards_go_to_their_seats_and_the_rest_fill_the_hands(seed, deck, counts):
    chosen = {seat: deck[seat::4][:count] for seat, count in counts.items()}
    dealt = deal(seed, chosen)
    assert all({*pile} <= {*dealt[seat]} for seat, pile in chosen.items())
    assert [len(pile) for pile in dealt] == [13] * 4
    assert sorted(card for pile in dealt for card in pile) == list(DECK)


def test_the_seed_places_the_cards_that_are_not_given():
    one, other = (fixed(seed, seat2="QS AS") for seed in "ab")
    assert one != other
    assert {*one[2]} & {*other[2]} >= {*cards("QS AS")}


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({0: cards("QS"), 1: cards("2C QS")}, "queen of spades is given more than once"),
        ({0: cards("2C 2C")}, "more than once"),
        ({0: DECK[:14]}, "up to 13"),
        ({4: cards("2C")}, "seats 0 to 3"),
    ],
)
def test_an_impossible_deal_is_refused(chosen, words):
    with pytest.raises(ValueError, match=words):
        deal("", chosen)
