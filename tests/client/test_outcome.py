"""Where points came from, and who is placed where."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.client import outcome
from p2phearts.engine import SEATS, Game, Hand
from tests.client.script import RULES, Script, shuffled

NAMES = ("Ann", "Ben", "Carla", "Robin")


def played(seed: int, jack: int = -10) -> Hand:
    script = Script(shuffled(seed), Game(replace(RULES, jack=jack)))
    script.run_out()
    return script.hand


@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(st.integers(0, 10**6))
def test_the_cards_that_are_shown_add_up_to_the_points(seed):
    hand = played(seed)
    for seat in SEATS:
        hearts, prizes = outcome.hearts_and_prizes(hand, seat)
        assert hearts + hand.worth(prizes) == hand.points[seat]
        assert len(outcome.scoring_cards(hand, seat)) == hearts + len(prizes)


def test_the_jack_is_named_only_where_it_counts():
    assert outcome.sources(played(3), NAMES.__getitem__) == (
        "Ann took 1 heart. Ben took 7 hearts and the queen of spades. "
        "Robin took 5 hearts and the jack of diamonds."
    )
    assert outcome.jack_in_moon(played(3), NAMES.__getitem__).endswith("diamonds: 10 off for Robin.")
    assert "jack" not in outcome.sources(played(3, jack=0), NAMES.__getitem__)
    assert outcome.jack_in_moon(played(3, jack=0), NAMES.__getitem__) == ""


def test_equal_totals_share_a_place():
    assert outcome.places((9, -3, 50, -3)) == [(1, 1), (1, 3), (3, 0), (4, 2)]
