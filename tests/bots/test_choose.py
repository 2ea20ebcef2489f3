from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.bots import LEVELS, choose
from p2phearts.engine import DECK, PRESETS, SEATS, Game, View, receiver
from tests.bots.asking import passes
from tests.engine.positions import MOON_WITH_JACK, any_game, any_random, begin, cards, deal, hand_after, quick


def play_hand(game, held, decide):
    """Plays one hand, checking each of `decide`'s answers, and returns the points."""
    gave = [()] * 4
    received = [()] * 4
    if game.direction != "hold":
        views = [View(seat, game, tuple(sorted(held[seat]))) for seat in SEATS]
        gave = [decide(view) for view in views]
        for seat in SEATS:
            assert views[seat].pass_refusal(gave[seat]) is None
            received[receiver(seat, game.direction)] = gave[seat]
    held = [{*held[seat], *received[seat]} - {*gave[seat]} for seat in SEATS]
    hand = begin(game, held)
    while not hand.done:
        seat = hand.turn
        view = View(seat, game, tuple(sorted(held[seat])), hand, gave[seat], received[seat])
        card = decide(view)
        assert card in view.legal
        held[seat].remove(card)
        hand = hand.after(card)
    return game.score(hand, "add").points


@pytest.mark.parametrize(("level", "hands"), [("easy", 40), ("medium", 40), ("hard", 6)])
def test_answers_are_legal_and_repeatable_under_any_rules(level, hands):
    @quick(hands)
    @given(any_game, any_random, st.binary(max_size=32))
    def check(game, random, seed):
        def decide(view):
            answer = choose(level, view, seed)
            assert choose(level, view, seed) == answer
            return answer

        play_hand(game, deal(random), decide)

    check()


@pytest.mark.parametrize("level", LEVELS)
@quick(20)
@given(any_game)
def test_a_moon_is_answered_under_any_rules(level, game):
    assert choose(level, View(0, game, (), hand_after(MOON_WITH_JACK, game)), b"") in ("add", "deduct")


def test_the_seed_settles_a_tie():
    assert passes("easy", "2C 3C 4C AC 2D 3D AD 2H 3H AH 2S 3S AS") == {"AC", "AD", "AH", "AS"}


def test_a_level_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match=r"no expert bot\. Choose easy, medium or hard"):
        choose("expert", View(0, Game(PRESETS["there"]), DECK[:13]), b"")


def test_a_bot_does_not_play_out_of_turn():
    game = Game(PRESETS["there"])
    with pytest.raises(ValueError, match="not seat 2's turn"):
        choose("easy", View(2, game, cards("3C"), hand_after("2C", game)), b"")


@pytest.mark.parametrize("preset", PRESETS)
def test_medium_takes_fewer_points_than_easy(preset):
    random = Random(preset)
    gaps = []
    for number in range(1, 41):
        deck = random.sample(DECK, 52)
        for own in SEATS:
            points = play_hand(
                Game(PRESETS[preset], number),
                [deck[seat::4] for seat in SEATS],
                lambda view, own=own: choose("medium" if view.seat == own else "easy", view, b""),
            )
            gaps.append((sum(points) - points[own]) / 3 - points[own])
    assert sum(gaps) / len(gaps) > 1
