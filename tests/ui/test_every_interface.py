"""A feature is written once: an entry of the client's appears in the full screen and in plain mode."""

import pytest

from p2phearts.api import commands as cmd
from p2phearts.client import offers
from p2phearts.client.actions import Offer
from tests.ui.plain import rig as plain
from tests.ui.screen import script as screen
from tests.ui.screen.rig import ESCAPE

TOAST = cmd.Say("Cheers!")


@pytest.fixture(autouse=True)
def _a_new_offer(monkeypatch):
    monkeypatch.setattr(offers, "_ENTRIES", [*offers._ENTRIES])
    monkeypatch.setattr(offers, "OTHERWISE", {**offers.OTHERWISE})

    @offers._entry(toast="Wait for the cards.")
    def _toast(now, _):
        if now.stage == "hand":
            yield Offer("toast", "Raise a glass", TOAST, ("menu",), "Everyone hears it", "You raised it.")


async def test_it_is_in_the_full_screens_menu():
    async with screen.on_turn() as (client, _):
        await client.press(ESCAPE)
        await client.see("Everyone hears it")
        await screen.click(client, "Raise a glass")
        assert client.sent == [TOAST]


async def test_it_is_a_word_and_a_line_of_help_in_plain_mode():
    async with plain.seated() as client:
        assert await client.type("toast") == ["Wait for the cards."]
    async with plain.on_turn() as (client, _):
        assert "Toast: Raise a glass. Everyone hears it." in await client.type("help")
        assert await client.type("Toast") == ["You raised it."]
        assert client.sent == [TOAST]
