"""The guard against losing the game, held to a judge that tries everything."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from p2phearts.bots import ending
from p2phearts.engine import PRESETS, SEATS, Card, FaceUp, Game, View
from p2phearts.engine.house_rules import CHOICES
from tests.bots import blunders
from tests.bots.asking import position
from tests.bots.endings import is_defeat, surely_loses
from tests.bots.openings import MOON, NINE_HEARTS, SPLIT
from tests.engine.positions import at_random, cards, hand_after, lopsided, rules


def near_the_limit(house, random):
    """The positions of a hand, with totals that bring its real result within a point or two of deciding."""
    choose, greedy = at_random(random), random.choice([None, *SEATS])

    def grabbing(view):
        """One seat plays high and the others low, so that there are moons and seats without a trick."""
        if greedy is None or not view.legal or random.random() < 0.1:
            return choose(view)
        return (max if view.seat == greedy else min)(view.legal, key=lambda card: card.rank)

    game = Game(house, random.randint(1, 4), shooter=random.choice([None, 1]))
    positions = [*FaceUp.dealt(game, lopsided(random)).onwards(grabbing)]
    points = game.earned(positions[-1].hand, "add").points
    marks = [house.to, house.to, house.to // 2, house.to - 13]
    aims = (random.choice(marks) + random.randint(-2, 2) for _ in SEATS)
    totals = tuple(min(aim - own, house.to - 1) for aim, own in zip(aims, points, strict=True))
    return [replace(each, game=replace(game, totals=totals)) for each in positions]


def verdicts(positions, cards_left):
    for each in positions:
        if each.due == "play" and 4 < 52 - len(each.hand.played) <= cards_left:
            view = each.view(each.turn)
            losing = {card for card in view.legal if surely_loses(view, card)}
            assert {card for card in view.legal if ending.loses(view, card)} == losing, view
            assert {*ending.alive(view)} == ({*view.legal} - losing or {*view.legal})
            yield "none" if not losing else "all" if losing == {*view.legal} else "some"


def hands(count, seed):
    """Under rules drawn at random."""
    random = Random(seed)
    for _ in range(count):
        house = replace(PRESETS["there"], **{rule.field: random.choice(rule.offered) for rule in CHOICES})
        yield near_the_limit(house, random)


def test_it_agrees_with_the_judge_on_short_endings():
    assert {verdict for each in hands(25, 1) for verdict in verdicts(each, 8)} == {"none", "some", "all"}


@pytest.mark.thorough
@pytest.mark.timeout(900)
def test_it_agrees_with_the_judge_on_longer_endings():
    seen = Counter(verdict for each in hands(150, 0) for verdict in verdicts(each, 10))
    assert min(seen["none"], seen["some"], seen["all"]) >= 20


@pytest.mark.parametrize("count", [15, pytest.param(200, marks=pytest.mark.thorough)])
def test_no_card_of_a_hand_that_a_seat_survived_is_said_to_lose(count):
    for positions in hands(count, 2):
        for before, after in pairwise(positions):
            if before.due == "play" and not is_defeat(view := before.view(before.turn), positions[-1].hand):
                assert not ending.loses(view, after.hand.plays[-1][1]), view


def test_the_positions_that_players_noticed():
    assert ending.alive(blunders.QUEEN_ENDS_IT) == cards("4S")
    assert ending.alive(blunders.HEART_ENDS_IT) == cards("TH JH KH")


@pytest.mark.parametrize(
    ("house", "totals", "loses"),
    [
        pytest.param("standard", (86, 10, 30, 60), True, id="she takes a rival to the limit"),
        pytest.param("standard", (85, 10, 30, 60), False, id="one short"),
        pytest.param("standard ends=exceed", (86, 10, 30, 60), False, id="the limit has to be passed"),
        pytest.param("standard landing=halves", (86, 10, 30, 60), False, id="the total may be halved"),
        pytest.param("standard landing=halves", (87, 10, 30, 60), True, id="too far to be halved"),
        pytest.param("standard jack=-10", (95, 10, 30, 60), False, id="the jack may undo it"),
        pytest.param("standard jack=-5", (95, 10, 30, 60), True, id="a smaller jack cannot"),
        pytest.param("standard tie=share", (86, 10, 40, 20), False, id="the hearts may make it level"),
        pytest.param("standard tie=share", (86, 10, 40, 21), True, id="too few hearts for that"),
        pytest.param("standard tie=play_on", (86, 10, 21, 60), False, id="two rivals may tie and play on"),
        pytest.param("standard tie=share", (86, 10, 21, 60), True, id="two rivals would share the win"),
    ],
)
def test_giving_away_the_queen_with_nine_tricks_to_go(house, totals, loses):
    view = position(house, f"{SPLIT} AD 2D 3D", "6C TC 2H 3H 6H 2S 4S 6S 9S QS", totals)
    assert ending.loses(view, Card.parse("QS")) == loses


@pytest.mark.parametrize(
    ("house", "loses"), [("moon=add", True), ("moon=deduct", False), ("moon=choose", False)]
)
def test_a_moon_may_bring_a_rival_back(house, loses):
    view = position(f"standard {house}", f"{NINE_HEARTS} JH", "4C 3D 5D 8D 9H QH 2S 6S", (80, 10, 30, 90))
    assert ending.loses(view, Card.parse("9H")) == loses


@pytest.mark.parametrize(
    ("house", "totals", "choices"),
    [
        ("there", (30, 20, 20, 30), ("add",)),
        ("there", (30, 5, 20, 45), ("deduct",)),
        ("there sun=true", (30, 5, 20, 45), ("add",)),
        ("there landing=halves", (24, 5, 20, 45), ("add", "deduct")),
        ("there", (10, 10, 10, 10), ("add", "deduct")),
    ],
)
def test_the_moon_choices(house, totals, choices):
    game = Game(rules(house), totals=totals)
    hand = hand_after(MOON, game)
    assert ending.moon_choices(View(3, game, (), hand), hand) == choices
