"""The door and the lobby: the seats, the rules and the bots."""

from dataclasses import replace

from p2phearts.api import commands
from p2phearts.api import events as ev
from p2phearts.api.openings import Host, Solo
from p2phearts.engine import PRESETS
from tests.client.script import RULES, SEATED, TABLE, settings
from tests.ui.screen.rig import DOWN, ENTER, LEFT, RIGHT, UP, running
from tests.ui.screen.script import Size, at_each_size, click, prose, seated

TWO = replace(SEATED, seats=(*SEATED.seats[:2], None, None))


@at_each_size
async def test_a_guest_sees_the_terms_and_can_only_move_to_a_free_seat(size: Size) -> None:
    async with seated(PRESETS["omnibus"], replace(TWO, you=1), size) as client:
        for text in ("Omnibus rules to 100", "left, right, across", "192.168.1.20:47474", "Waiting for Ann"):
            assert text in prose(client)
        assert client.text.count("medium bot") == 2
        await client.press(ENTER + DOWN + ENTER)
        assert "That seat is taken." in client.text
        await client.press(DOWN * 2 + ENTER)
        assert client.sent == [commands.Sit(2)]


@at_each_size
async def test_one_enter_deals_and_the_choices_are_remembered(size: Size) -> None:
    async with seated(seating=TWO, size=size) as client:
        await client.tell(replace(TABLE, bots="easy", levels=("easy",) * 4), ev.Ask("deal"))
        await client.press(ENTER)
        assert client.sent == [commands.Deal()]
        assert client.services.preferences.settings == settings(rules=RULES, bots="easy")


@at_each_size
async def test_the_dealer_sets_everything_by_key_without_losing_house_rules(size: Size) -> None:
    async with seated(seating=TWO, size=size) as client:
        await client.tell(ev.Ask("deal"))
        await client.press(UP * 5 + RIGHT)
        await client.tell(replace(TABLE, rules=PRESETS["there"]))
        await client.press(LEFT + DOWN + RIGHT + DOWN + RIGHT + ENTER)
        await client.press(DOWN + ENTER + UP + ENTER + DOWN * 3 + LEFT)
        assert client.sent == [
            commands.SetRules(PRESETS["there"]),
            commands.SetRules(RULES),
            commands.SetRules(replace(PRESETS["there"], to=75)),
            commands.SetBots("hard"),
            commands.Swap(0, 3),
            commands.SetBots("easy", 2),
        ]


@at_each_size
async def test_the_dealer_sets_everything_by_mouse(size: Size) -> None:
    async with seated(seating=TWO, size=size) as client:
        await client.tell(ev.Ask("deal"), ev.Gathering(("Dot",)))
        assert "1 watching" in client.text
        for text in ("Standard", " 100 ", "easy", "▶", "Ben", "Empty seat", "House rules…"):
            await click(client, text)
        assert "Passing" in client.text
        await click(client, "Cancel")
        await click(client, "[ Deal ]")
        assert client.sent == [
            commands.SetRules(replace(PRESETS["standard"], to=50)),
            commands.SetRules(replace(RULES, to=100)),
            commands.SetBots("easy"),
            commands.SetBots("hard", 2),
            commands.Swap(1, 2),
            commands.Deal(),
        ]


@at_each_size
async def test_network_access_is_explained_before_the_table_opens_and_only_once(size: Size) -> None:
    async with running(Host(RULES), size=size, settings=settings(network_explained=False)) as client:
        seen = []
        client.services.table.on_open = lambda: seen.append(prose(client))
        await client.tell(TABLE, SEATED)
        assert "may use the network. Click Allow." in seen[0]
        assert "Click Allow." in prose(client)
        assert client.services.preferences.settings.network_explained
    async with seated(size=size) as client:
        assert "Allow" not in client.display.written


async def test_a_game_against_bots_says_nothing_of_the_network() -> None:
    async with running(Solo(RULES), settings=settings(network_explained=False)) as client:
        await client.tell(replace(TABLE, port=None, solo=True), SEATED, ev.Ask("deal"))
        assert "Choose how to play, or just deal." in client.text
        assert "Allow" not in client.display.written
        assert not client.services.preferences.settings.network_explained
