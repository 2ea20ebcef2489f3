"""One deal played at random by the engine and by the arrays, side by side."""

from dataclasses import replace

import numpy as np

from p2phearts.bots.hard import sets
from p2phearts.bots.hard.deals import Deals
from p2phearts.engine import SEATS, View, receiver
from tests.engine.positions import begin, deal


def turns(game, random):
    """Yields the deals, the mover's view and every hand: before each play, and once more at the end."""
    held = deal(random)
    deals = Deals.dealt([game], np.array([[sets.set_of(cards)] for cards in held]))
    gave, received = [()] * 4, [()] * 4
    for seat in SEATS if game.direction != "hold" else ():
        gave[seat] = received[receiver(seat, game.direction)] = tuple(random.sample(sorted(held[seat]), 3))
        for card in gave[seat]:
            picked = replace(deals, turn=np.array([seat])).picking(np.array([card]))
            deals = replace(picked, turn=deals.turn)
    held = [{*held[seat], *received[seat]} - {*gave[seat]} for seat in SEATS]
    deals, hand = deals.passed(), begin(game, held)
    while True:
        seat = hand.turn
        view = View(seat, game, tuple(sorted(held[seat])), hand, gave[seat], received[seat])
        yield deals, view, held
        if hand.done:
            return
        card = random.choice(view.legal)
        held[seat].remove(card)
        deals, hand = deals.after(np.array([card])), hand.after(card)
