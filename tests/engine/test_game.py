from dataclasses import replace

import pytest

from p2phearts.engine import Game, Moon, Score
from tests.engine.positions import MOON_WITH_JACK, MOON_WITHOUT_JACK, hand_after, rules

ONE_HEART_SHORT = MOON_WITHOUT_JACK.replace("2H", "..").replace("KD", "2H").replace("..", "KD")


@pytest.mark.parametrize(
    ("house", "directions"),
    [
        ("there", "right left across hold right"),
        ("omnibus", "left right across hold left"),
        ("standard", "left right across hold left"),
        ("there passing=across,hold", "across hold across hold across"),
    ],
)
def test_the_pass_follows_its_cycle(house, directions):
    assert [Game(rules(house), number).direction for number in range(1, 6)] == directions.split()


@pytest.mark.parametrize(
    ("house", "plays", "choice", "score"),
    [
        ("moon=choose", MOON_WITH_JACK, "add", Score((-10, 26, 26, 26), Moon(0, "add"))),
        ("moon=choose", MOON_WITH_JACK, "deduct", Score((-36, 0, 0, 0), Moon(0, "deduct"))),
        ("moon=add", MOON_WITHOUT_JACK, None, Score((0, 16, 26, 26), Moon(0, "add"))),
        ("moon=deduct", MOON_WITHOUT_JACK, "add", Score((-26, -10, 0, 0), Moon(0, "deduct"))),
        ("moon=add jack=0", MOON_WITH_JACK, "deduct", Score((0, 26, 26, 26), Moon(0, "add"))),
        ("jack=-10", ONE_HEART_SHORT, "add", Score((25, -9, 0, 0))),
        ("jack=0", ONE_HEART_SHORT, None, Score((25, 1, 0, 0))),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_scoring(house, plays, choice, score):
    game = Game(rules(f"there {house}"))
    assert game.score(hand_after(plays, game), choice) == score


@pytest.mark.parametrize(("moon", "chooser"), [("choose", 2), ("add", None), ("deduct", None)])
def test_the_shooter_chooses_only_where_the_rules_say_so(moon, chooser):
    game = Game(rules(f"there moon={moon}"))
    assert game.chooser(hand_after(MOON_WITH_JACK, game, leader=2)) == chooser


def test_a_moon_is_not_scored_before_the_choice():
    game = Game(rules("there"))
    with pytest.raises(ValueError, match="has to choose"):
        game.score(hand_after(MOON_WITH_JACK, game))


def test_a_score_moves_the_game_on():
    game = Game(rules("there"), 3, (1, 2, 3, 4), shooter=1)
    assert game.after(Score((13, -10, 0, 13))) == Game(game.rules, 4, (14, -8, 3, 17))


def test_a_shooter_opens_the_next_hand_only_by_house_rule():
    game = Game(rules("there shooter_leads=yes")).after(Score((0, 26, 26, 26), Moon(0, "add")))
    assert game.opener == 0
    assert replace(game, rules=rules("there")).opener is None
    assert game.after(Score((1, 2, 3, 10))).opener is None


@pytest.mark.parametrize(
    ("house", "totals", "winners"),
    [
        ("ends=reach", (49, 1, 2, 3), ()),
        ("ends=reach", (50, 1, 2, 3), (1,)),
        ("ends=exceed", (50, 1, 2, 3), ()),
        ("ends=exceed", (51, 1, -2, 3), (2,)),
        ("to=75", (74, 1, 2, 3), ()),
        ("to=1", (8, 2, 3, 3), (1,)),
        ("tie=share", (50, 1, 1, 3), (1, 2)),
        ("tie=play_on", (50, 1, 1, 3), ()),
        ("tie=play_on", (50, 3, 1, 3), (2,)),
    ],
)
def test_the_end_of_the_game(house, totals, winners):
    game = Game(rules(f"there {house}"), totals=totals)
    assert (game.winners, game.over) == (winners, bool(winners))


def test_a_total_that_falls_back_under_the_limit_ends_nothing():
    tied = Game(rules("there tie=play_on"), totals=(55, 10, 10, 30))
    assert not tied.after(Score((-10, 13, 3, 10))).over
