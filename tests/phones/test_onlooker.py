"""What a shared screen is told, from the events of someone who holds cards."""

from functools import reduce
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.api import events as ev
from p2phearts.api.scene import Scene
from p2phearts.engine import DECK, PRESETS, FaceUp, Game
from p2phearts.phones.onlooker import in_public, retold

RULES = PRESETS["standard"]


def a_hand(seed):
    """As seat 1 is told it."""
    random, game = Random(seed), Game(RULES)
    deck = random.sample(DECK, 52)
    hands = [tuple(sorted(deck[seat::4])) for seat in range(4)]
    gave = hands[0][:3]
    dealt = tuple(sorted({*hands[1][3:], *gave}))
    yield ev.Table("id", "Table", 1, RULES)
    yield ev.Seated(1, 0, tuple(ev.Occupant(name, False, seat) for seat, name in enumerate("ABCD")))
    yield ev.Gathering(("Eve",), (), "B", ("A", "C", "D", "Eve"), ("Eve",))
    yield ev.Dealt(1, game.direction, game.totals, dealt)
    yield ev.Ask("pass", cards=dealt)
    yield ev.Refused(f"You don't have the {deck[0].words}.")
    yield ev.Received(1, gave, hands[1][:3])
    yield ev.Away(3)
    position = FaceUp.at_first_lead(game, hands, ((),) * 4)
    while not position.hand.done:
        seat = position.hand.turn
        legal = position.view(seat).legal
        if seat == 1:
            yield ev.Ask("play", legal=legal)
            yield ev.Unask(ev.Ask("play", legal=legal))
        card = random.choice(legal)
        yield ev.Played(1, seat, card)
        position = position.after(card)
    yield ev.Scored(1, position.hand.points, position.hand.points, None)


def folded(events):
    return reduce(Scene.after, events, Scene())


@settings(max_examples=25, deadline=None)
@given(st.integers(0, 2**32), st.integers(1, 90))
def test_a_screen_gets_only_played_cards_and_sees_the_same_whenever_it_opens(seed, count):
    events = list(a_hand(seed))[:count]
    followed = list(filter(None, map(in_public, events)))
    opened_late = list(filter(None, map(in_public, retold(folded(events)))))
    played = {event.card for event in events if isinstance(event, ev.Played)}
    for told in (followed, opened_late):
        assert {card for card in DECK if f"{card!r}" in repr(told)} == played
        assert folded(told).you is None
        assert folded(told).gathering.muted == ()
    assert folded(opened_late) == folded(followed)
