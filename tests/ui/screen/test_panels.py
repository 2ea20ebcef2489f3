"""Help, the settings and the house rules, by keyboard and by mouse."""

from dataclasses import fields, replace
from functools import partial

import pytest

from p2phearts.api.settings import CHOICES
from p2phearts.client.guide import guide
from p2phearts.engine import PRESETS, Rules
from p2phearts.engine.explain import explain
from p2phearts.ui.screen.panels.help import HelpPanel
from p2phearts.ui.screen.panels.rules import RulesPanel
from p2phearts.ui.screen.panels.settings import SettingsPanel
from tests.client.scripted import SETTLED, ScriptedServices
from tests.ui.screen.played import END, FOREIGN, SIZES, WHEEL_DOWN, escape, prose, showing, tap
from tests.ui.screen.rig import DOWN, ESCAPE, LEFT, RIGHT

THERE = PRESETS["there"]
CTRL_U = "\x15"
every_size = pytest.mark.parametrize("size", SIZES)


@every_size
async def test_help_has_the_rules_the_keys_and_the_guide_to_their_ends(size: tuple[int, int]) -> None:
    async with showing(partial(HelpPanel, THERE, [("Space", "Skip ahead.")]), size) as client:
        assert "Take as few points as you can." in prose(client)
        await client.press(END)
        assert explain(THERE)[-1][1] in prose(client)
        await client.press(RIGHT)
        assert "Space Skip ahead." in prose(client)
        await tap(client, "Strategy")
        assert guide(THERE)[0][0] in client.text
        await client.press(WHEEL_DOWN * 40)
        assert guide(THERE)[-1][1][-60:] in prose(client)
        await tap(client, "Close")
        await client.ended()


@every_size
async def test_every_setting_is_explained_and_changes_at_once(size: tuple[int, int]) -> None:
    services = ScriptedServices()
    async with showing(partial(SettingsPanel, services.preferences), size, services) as client:
        assert services.preferences.path in client.text
        for choice in CHOICES:
            await client.press(DOWN + RIGHT)
            after = choice.values[
                choice.values.index(getattr(SETTLED, choice.field)) - len(choice.values) + 1
            ]
            assert getattr(services.preferences.settings, choice.field) == after
            await client.press(LEFT)
            assert choice.meaning in prose(client)
        assert services.preferences.settings == SETTLED
        await client.press(ESCAPE)
        await client.ended()


@every_size
async def test_a_click_changes_a_setting_and_the_sample_shows_it(size: tuple[int, int]) -> None:
    services = ScriptedServices()
    services.preferences.problem = "Line 3: pace must be slow, normal, fast or key."
    async with showing(partial(SettingsPanel, services.preferences), size, services) as client:
        assert services.preferences.problem in prose(client)
        await client.press(WHEEL_DOWN * 3 + DOWN)
        x, y = client.find("♦")
        red = client.display.screen.buffer[y][x].fg
        await tap(client, "four")
        assert client.display.screen.buffer[y][x].fg != red
        await client.press(DOWN)
        await tap(client, "letters")
        assert client.display.screen.buffer[y][x].data == "D"


@pytest.mark.parametrize("name", FOREIGN[:3])
async def test_a_new_name_is_kept_by_enter_or_a_click_and_dropped_by_escape(name: str) -> None:
    services = ScriptedServices()
    async with showing(partial(SettingsPanel, services.preferences), (50, 16), services) as client:
        await client.enter()
        await client.press(CTRL_U + name)
        await client.enter()
        assert services.preferences.name == name
        await tap(client, "Change")
        await client.press(CTRL_U + "Nobody")
        await escape(client, "Change")
        assert services.preferences.name == name
        await tap(client, "Change")
        await client.press(CTRL_U + "Bo")
        await tap(client, "Close")
        assert services.preferences.name == "Bo"


@every_size
async def test_every_rule_can_be_changed_by_keyboard(size: tuple[int, int]) -> None:
    accepted: list[Rules] = []
    async with showing(partial(RulesPanel, THERE, accepted.append), size) as client:
        await client.press((DOWN + RIGHT) * len(fields(Rules)))
        await client.enter()
        await client.ended()
    assert accepted == [
        Rules(
            ("left", "right", "across"),
            "any_club",
            "points",
            "points",
            True,
            0,
            "add",
            75,
            "exceed",
            "play_on",
            True,
            True,
            -5,
            "halves",
        )
    ]


@every_size
async def test_a_preset_any_limit_and_any_cycle_by_mouse(size: tuple[int, int]) -> None:
    accepted: list[Rules] = []
    async with showing(partial(RulesPanel, THERE, accepted.append), size) as client:
        for text in ("Omnibus", "Other", "[ 3 ]", "[ 9 ]", "Undo", "[ 3 ]", "Done"):
            await tap(client, text)
        await client.click(client.find("Other")[0], client.find("Passing")[1])
        for text in ("Across", "None", "Across", "Done", "Use these rules"):
            await tap(client, text)
        await client.ended()
    assert accepted == [replace(PRESETS["omnibus"], to=33, passing=("across", "hold", "across"))]


@pytest.mark.parametrize(("wrong", "right"), [("0", 1), ("1001", 1000)])
async def test_a_limit_out_of_range_is_refused(wrong: str, right: int) -> None:
    accepted: list[Rules] = []
    async with showing(partial(RulesPanel, THERE, accepted.append)) as client:
        await client.press(wrong)
        await client.enter()
        assert f"{wrong} will not do" in client.text
        await client.press(str(right))
        await client.enter()
        await client.enter()
    assert accepted == [replace(THERE, to=right)]


async def test_escape_drops_the_changes_to_the_rules() -> None:
    accepted: list[Rules] = []
    async with showing(partial(RulesPanel, THERE, accepted.append)) as client:
        await client.press(DOWN * 2 + " " + "l" * 20)
        assert prose(client).count("left") == 16
        await client.enter()
        assert "[House rules]" in client.text
        await client.press(ESCAPE)
        await client.ended()
    assert accepted == []
