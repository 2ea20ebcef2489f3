"""One deal played at random by the engine and by the arrays, side by side."""

from dataclasses import replace

import numpy as np

from p2phearts.bots.hard import sets
from p2phearts.bots.hard.deals import Deals
from p2phearts.engine import SEATS, FaceUp
from tests.engine.positions import at_random, lopsided


def turns(game, random):
    """Yields the deals, the mover's view and every hand: before each play, and once more at the end."""
    position, choose = FaceUp.dealt(game, lopsided(random)), at_random(random)
    deals = Deals.dealt([game], np.array([[sets.set_of(cards)] for cards in position.held]))
    while position.due == "pass":
        position = position.after(choose(position.view(position.turn)))
    for seat in SEATS:
        for card in position.gave[seat]:
            picked = replace(deals, turn=np.array([seat])).picking(np.array([card]))
            deals = replace(picked, turn=deals.turn)
    deals = deals.passed()
    while True:
        view = position.view(position.hand.turn)
        yield deals, view, [set(cards) for cards in position.held]
        if position.due != "play":
            return
        card = choose(view)
        deals, position = deals.after(np.array([card])), position.after(card)
