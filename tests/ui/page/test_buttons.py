from dataclasses import replace

from p2phearts.api.commands import Admit, SetHints
from p2phearts.client.actions import Local, Offer
from p2phearts.ui.page.views.buttons import name_of

REMATCH = Offer("rematch", "Rematch", Local.REMATCH, ("button",), "The same company plays again")


def test_a_tap_still_fits_an_offer_that_was_reworded_while_it_was_on_its_way():
    assert name_of(replace(REMATCH, label="Join the rematch")) == name_of(REMATCH)


def test_a_tap_fits_no_offer_that_does_or_costs_something_else():
    actions = (SetHints(True), SetHints(False), Admit("Ben"), Admit("Cy"))
    offers = [REMATCH, replace(REMATCH, cost="More"), *(replace(REMATCH, action=each) for each in actions)]
    assert len(set(map(name_of, offers))) == len(offers)
