"""The engine against OpenSpiel's Hearts, an independent implementation, over random hands."""

from random import Random

import pytest

from p2phearts.engine import PRESETS, SEATS, Card, FaceUp, Game

pyspiel = pytest.importorskip("pyspiel")

HANDS = 2000

# OpenSpiel's own terms. The filters below use only these, so that they owe nothing to the engine.
NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
DIRECTIONS = ["hold", "left", "across", "right"]
HEARTS = {action for action, name in enumerate(NAMES) if name[1] == "H"}
POINTS = HEARTS | {NAMES.index("QS")}


def unfiltered(actions, played):
    return actions


def no_heart_on_the_first_trick(actions, played):
    if len(played) >= 4:
        return actions
    return [action for action in actions if action not in HEARTS] or actions


def no_point_led_until_broken(actions, played):
    if len(played) % 4 or POINTS.intersection(played):
        return actions
    return [action for action in actions if action not in POINTS] or actions


ADAPTERS = {
    "standard": ({"qs_breaks_hearts": False}, unfiltered),
    "there": (
        {"qs_breaks_hearts": False, "jd_bonus": True, "no_pts_on_first_trick": False},
        no_heart_on_the_first_trick,
    ),
    "omnibus": (
        {"can_lead_any_club": True, "jd_bonus": True, "can_lead_hearts_instead_of_qs": True},
        no_point_led_until_broken,
    ),
}

CARDS = [Card.parse(name) for name in NAMES]


def deal_and_pass(state, game, random):
    """Deals and passes alike in OpenSpiel and in the engine."""
    state.apply_action(DIRECTIONS.index(game.direction))
    deck = random.sample(range(52), 52)
    for action in deck:
        state.apply_action(action)
    position = FaceUp.dealt(game, [[CARDS[action] for action in deck[seat::4]] for seat in SEATS])
    while position.due == "pass":
        giver, gift = state.current_player(), random.sample(state.legal_actions(), 3)
        for action in gift:
            state.apply_action(action)
        position = position.after_pass(giver, tuple(CARDS[action] for action in gift))
    return position


@pytest.mark.parametrize("preset", PRESETS)
def test_legal_plays_and_scores_agree(preset):
    parameters, narrowed = ADAPTERS[preset]
    judge = pyspiel.load_game("hearts", parameters)
    random = Random(preset)
    moons = 0
    for number in range(1, HANDS + 1):
        game = Game(PRESETS[preset], number)
        state = judge.new_initial_state()
        position, played = deal_and_pass(state, game, random), []
        while not state.is_terminal():
            actions = narrowed(state.legal_actions(), played)
            assert position.turn == state.current_player(), state
            assert set(position.view(position.turn).legal) == {CARDS[action] for action in actions}, state
            played.append(random.choice(actions))
            state.apply_action(played[-1])
            position = position.after(CARDS[played[-1]])

        score = (position.after("add") if position.due else position).score
        # OpenSpiel always adds. Deducting gives every seat 26 fewer.
        deducted = 26 if score.moon and preset == "omnibus" else 0
        assert list(score.points) == [26 - returned - deducted for returned in state.returns()], state
        moons += score.moon is not None
    assert moons >= 10
