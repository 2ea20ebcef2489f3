"""A hand with every card known: the pass, the plays, the moon's choice and each seat's view."""

from itertools import permutations

import pytest
from hypothesis import given

from p2phearts.engine import (
    CLUBS,
    DECK,
    DIAMONDS,
    HEARTS,
    SEATS,
    SPADES,
    Card,
    FaceUp,
    Game,
    Moon,
    Refused,
    View,
)
from tests.engine.positions import any_game, any_random, at_random, cards, lopsided, lowest, quick, rules

SUITS = (DIAMONDS, CLUBS, HEARTS, SPADES)
"""Without a pass, seat 1 leads clubs and takes every trick."""
PASSING = FaceUp.dealt(Game(rules("standard")), SUITS)
PLAYING = FaceUp.dealt(Game(rules("there passing=hold")), SUITS)


def test_the_cards_change_hands_once_all_have_passed_in_any_order():
    passed = set()
    for order in permutations(SEATS):
        position = PASSING
        for seat in order:
            assert [position.view(each) for each in SEATS] == [PASSING.view(each) for each in SEATS]
            position = position.after_pass(seat, position.held[seat][2::-1])
        passed.add(position)
    (position,) = passed
    assert (position.due, position.turn) == ("play", 2)
    held = cards("2C 3C 4C 5H 6H 7H 8H 9H TH JH QH KH AH")
    assert position.view(2) == View(
        2, PASSING.game, held, position.hand, cards("2H 3H 4H"), cards("2C 3C 4C")
    )


def test_a_shooter_who_may_choose_does_so_before_the_score():
    *_, shot, chosen = PLAYING.onwards(lowest)
    assert (shot.due, shot.turn, chosen.due) == ("moon", 1, None)
    assert chosen.score.points == (26, -10, 26, 26)
    assert (shot.after("deduct").score.points, chosen.score.moon) == ((0, -36, 0, 0), Moon(1, "add"))
    with pytest.raises(ValueError, match="not over"):
        _ = shot.score


def test_the_last_shooter_opens_where_the_rules_say_so():
    assert FaceUp.at_first_lead(Game(rules("there shooter_leads=yes"), shooter=3), SUITS).turn == 3


@pytest.mark.parametrize(
    ("position", "choice", "words"),
    [
        (PASSING, cards("2D 3D"), "three different cards"),
        (PASSING, cards("2D 3D 4C"), "don't have the 4 of clubs"),
        (PASSING, Card.parse("2C"), "pass comes first"),
        (PLAYING, cards("2C 3C 4C"), "no cards to pass"),
        (PLAYING, Card.parse("3C"), "must open with the 2 of clubs"),
        (PLAYING, "add", "no moon"),
        (PLAYING.played_out(lowest), "deduct", "no moon"),
        (PLAYING.played_out(lowest), Card.parse("2C"), "hand is over"),
    ],
)
def test_a_choice_that_is_not_allowed_is_refused(position, choice, words):
    with pytest.raises(Refused, match=words):
        position.after(choice)


def test_a_seat_passes_only_once():
    with pytest.raises(Refused, match="no cards to pass"):
        PASSING.after(cards("2D 3D 4D")).after_pass(0, cards("5D 6D 7D"))


@pytest.mark.parametrize(
    "piles", [SUITS[:3], (CLUBS, CLUBS, HEARTS, SPADES), (DECK[:14], DECK[14:26], *SUITS[2:])]
)
def test_a_deal_is_the_whole_deck_in_four_equal_parts(piles):
    with pytest.raises(ValueError, match="whole deck"):
        FaceUp.dealt(PASSING.game, piles)


@quick(40)
@given(any_game, any_random)
def test_no_card_is_lost_and_an_earlier_position_stays_as_it_was(game, random):
    choose, choices = at_random(random), []

    def noting(view):
        choices.append(choose(view))
        return choices[-1]

    positions = list(FaceUp.dealt(game, lopsided(random)).onwards(noting))
    for position, choice, following in zip(positions, choices, positions[1:], strict=False):
        assert position.after(choice) == following
        played = following.hand.played if following.hand else ()
        assert sorted([*played, *(card for pile in following.held for card in pile)]) == list(DECK)
    last = positions[-1]
    assert len(choices) == 4 * (game.direction != "hold") + 52 + (game.chooser(last.hand) is not None)
