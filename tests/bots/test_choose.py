import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.bots import LEVELS, choose
from p2phearts.engine import DECK, PRESETS, SEATS, FaceUp, Game, View, deal
from tests.bots.asking import passes
from tests.engine.positions import MOON_WITH_JACK, any_game, any_random, cards, hand_after, lopsided, quick


@pytest.mark.parametrize(
    ("level", "hands"),
    [("easy", 40), ("medium", 40), ("hard", 2), pytest.param("hard", 6, marks=pytest.mark.thorough)],
)
def test_answers_are_legal_and_repeatable_under_any_rules(level, hands):
    @quick(hands)
    @given(any_game, any_random, st.binary(max_size=32))
    def check(game, random, seed):
        def decide(view):
            answer = choose(level, view, seed)
            assert choose(level, view, seed) == answer
            return answer

        # An illegal answer is refused.
        FaceUp.dealt(game, lopsided(random)).played_out(decide)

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
    gaps = []
    for number in range(1, 41):
        dealt = FaceUp.dealt(Game(PRESETS[preset], number), deal(f"{preset} {number}"))
        for own in SEATS:
            points = dealt.played_out(
                lambda view, own=own: choose("medium" if view.seat == own else "easy", view, b"")
            ).score.points
            gaps.append((sum(points) - points[own]) / 3 - points[own])
    assert sum(gaps) / len(gaps) > 1
