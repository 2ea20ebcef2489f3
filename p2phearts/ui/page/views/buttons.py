"""Offers, as the page's buttons."""

from p2phearts.client.actions import Offer

from ..window import Json


def name_of(offer: Offer) -> str:
    """What a tap calls it. The label is part of it, so that a doubled tap cannot undo a switch."""
    return (
        f"{offer.word} {offer.about} {offer.label}"
        if offer.about is not None
        else f"{offer.word} {offer.label}"
    )


def button(offer: Offer) -> Json:
    return {
        "do": name_of(offer),
        "word": offer.word,
        "label": offer.label,
        "cost": offer.cost,
        "group": offer.group,
        "grave": offer.grave,
        "places": offer.places,
    }
