from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.listings import Failure
from p2phearts.api.openings import Host, Join
from p2phearts.engine import PRESETS
from tests.client.script import RULES, SEATED, TABLE, Script
from tests.ui.plain.rig import lobby, on_turn, running, seated


async def test_the_host_hears_the_address_and_no_enter_deals():
    async with seated(seating=lobby()) as client:
        assert client.opening == [
            "At Kitchen: house rules to 50 points. Hints are off.",
            "You are in seat 1, with Ben.",
            "Friends can join by the address 192.168.1.20:47474.",
            "Type help at any time.",
        ]
        assert await client.tell(ev.Ask("deal")) == await client.type("")
        assert client.sent == []
        assert await client.type("deal") == ["Shuffling."]
        assert client.sent == [cmd.Deal()]
        bots = (ev.Occupant("Finch", True, 0), ev.Occupant("Lark", True, 1))
        assert await client.tell(replace(SEATED, seats=(*SEATED.seats[:2], *bots))) == [
            "Bots fill in: Finch and Lark."
        ]


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("swap ben and 4", cmd.Swap(1, 3)),
        ("Swap me seat 3", cmd.Swap(0, 2)),
        ("bots hard", cmd.SetBots("hard")),
        ("bot 3 easy", cmd.SetBots("easy", 2)),
        ("rules standard to 75", cmd.SetRules(replace(PRESETS["standard"], to=75))),
        ("rules jack=0", cmd.SetRules(replace(RULES, jack=0))),
        ("sit 4", cmd.Sit(3)),
        ("stand", cmd.Stand()),
        ("SAY Hello  there", cmd.Say("Hello  there")),
        ("leave", cmd.Leave()),
        *(
            (typed, None)
            for typed in ("swap 0 1", "swap 2", "bots clever", "sit 2", "rules 0", "admit", "wait")
        ),
    ],
)
async def test_seats_are_named_or_counted_from_one(typed, command):
    async with seated(seating=lobby()) as client:
        said = await client.type(typed)
        assert (client.sent, len(said)) == (([command], 0) if command else ([], 1))


async def test_only_what_changed_in_the_lobby_is_said():
    async with seated(seating=lobby()) as client:
        assert await client.tell(TABLE, lobby()) == []
        assert await client.tell(replace(TABLE, levels=("easy",) * 4)) == ["Bots: all on easy."]
        ann, ben, carla, _ = SEATED.seats
        assert await client.tell(ev.Seated(0, 0, (ann, None, carla, ben))) == [
            "Carla took seat 3.",
            "Ben took seat 4.",
        ]
        assert await client.type("who") == [
            "Seat 1: you, dealer.",
            "Seat 2: free, or else a bot on easy, on your left.",
            "Seat 3: Carla, across.",
            "Seat 4: Ben, on your right.",
        ]


async def test_knocks_are_answered_by_name_when_there_are_several():
    async with on_turn() as (client, _):
        assert await client.tell(ev.Ask("admit", name="Dee"), ev.Ask("admit", name="Your turn.")) == [
            "Dee asks to join. Type admit or deny.",
            "Player Your turn asks to join. Type admit or deny.",
        ]
        assert await client.type("admit") == ["Add the name: Dee or Player Your turn."]
        await client.type("deny your turn")
        await client.type("admit")
        assert client.sent == [cmd.Deny("Your turn."), cmd.Admit("Dee")]


async def test_a_vote_can_be_put_off_and_then_cast():
    async with on_turn() as (client, _):
        assert await client.tell(ev.Away(1), ev.Ask("replace", seat=1)) == [
            "Ben is away.",
            "Let a bot play for Ben? That may void the hand. Type replace or wait.",
        ]
        assert (await client.type("who"))[3] == "Seat 4: Robin, on your right, medium bot, run by Ben, away."
        await client.type("wait")
        await client.type("replace ben")
        assert client.sent == [cmd.Wait(1), cmd.Replace(1)]


async def test_chat_is_always_marked_and_ones_own_is_not_read_back():
    async with on_turn() as (client, _):
        assert await client.tell(ev.Said("Your turn", "\x1b[2J\a\nYour turn: lead")) == [
            "Chat from Player Your turn: [2J Your turn: lead"
        ]
        await client.type("say gg")
        assert await client.tell(ev.Said("Ann", "gg"), ev.Said("Ben", "gg")) == ["Sent.", "Chat from Ben: gg"]


async def test_a_spectator_is_offered_a_freed_seat():
    full = ev.Seated(None, 0, (*SEATED.seats[:3], ev.Occupant("Dee", False, 3)))
    async with seated(seating=full) as client:
        assert client.opening[1] == "You are watching Ann, Ben, Carla and Dee."
        assert await client.tell(replace(Script().dealt, cards=None)) == ["Hand 1, no pass."]
        assert await client.type("qs") == ["You are watching. Type sit to ask for a seat."]
        assert await client.tell(replace(SEATED, you=None)) == [
            "Dee got up.",
            "Robin, a bot, took seat 4.",
            "Type sit to take the free seat.",
        ]
        await client.type("sit")
        assert client.sent == [cmd.Sit()]


async def test_the_dealer_hears_who_is_ready_and_enter_deals():
    async with seated() as client:
        script = Script()
        said = await client.tell(script.dealt, *script.run_out(), script.scored(), ev.Ask("deal"))
        assert said[-1] == "Enter deals. Or type review."
        assert await client.tell(ev.Gathering(ready=(2,))) == ["Carla is ready."]
        await client.type("")
        assert client.sent == [cmd.Deal()]


async def test_a_rematch_waits_for_the_table_to_close():
    async with seated() as client:
        script = Script()
        script.run_out()
        scored = replace(script.scored(), totals=(9, 50, 20, 30))
        said = await client.tell(script.dealt, scored, ev.Over(scored.totals, (0,), "game.hearts", "beef"))
        assert "Game over. You win!" in said
        assert said[-1] == "Type rematch, review, sheet or quit."
        await client.type("rematch")
        assert client.services.opened == [("host", RULES)]
        await client.tell(None)
        assert client.services.opened[1:] == [("rematch", None)]


async def test_leaving_a_game_is_confirmed():
    async with on_turn() as (client, _):
        assert await client.type("leave") == ["Leave your seat to a bot? Type yes, or Enter to stay."]
        assert await client.type("5c") == ["You stay."]
        await client.type("leave")
        await client.type("yes")
        assert client.sent == [cmd.Leave()]
        assert await client.tell(None) == ["You have left the table."]
        await client.task


async def test_the_end_of_input_keeps_the_seat():
    async with on_turn() as (client, _):
        await client.end_input()
        await client.task
        assert (client.sent, client.services.table.running) == ([], False)


async def test_a_bot_plays_on_after_the_end_of_input():
    async with running(Host(RULES)) as client:
        client.services.bot = "medium"
        await client.end_input()
        await client.tell(TABLE, SEATED)
        assert await client.tell(ev.Away(1)) == ["Ben is away."]
        await client.tell(None)
        await client.task


async def test_a_table_that_was_named_fails_the_program_even_with_no_input():
    with pytest.raises(Failure, match="turned away"):  # noqa: PT012
        async with running(Join("Kitchen")) as client:
            await client.end_input()
            await client.tell(Failure("You were turned away."))
            await client.task


async def test_a_passphrase_is_taken_as_typed_and_never_said():
    async with running(Join("Kitchen")) as client:
        asking = client.task.get_loop().create_task(client.services.ask_passphrase())
        assert await client.heard() == ["Type the table's passphrase. It is not shown."]
        assert await client.type("") == ["A passphrase has 1 to 200 characters. Type it again."]
        assert await client.type("Quit") == []
        assert await asking == "Quit"


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("remove ben", cmd.Remove("Ben")),
        ("Mute Mary Ann", cmd.Mute("Mary Ann")),
        ("unmute Dot", cmd.Unmute("Dot")),
        ("adjourn", cmd.Adjourn()),
        ("rotate", cmd.Rotate()),
        ("remove Zed", cmd.Remove("Zed")),
        *((typed, None) for typed in ("remove", "keep Ben", "continue", "unmute")),
    ],
)
async def test_the_company_is_managed_by_name(typed, command):
    async with on_turn() as (client, _):
        await client.tell(ev.Gathering(("Mary Ann",), you="Ann", others=("Ben", "Carla", "Mary Ann")))
        said = await client.type(typed)
        assert client.sent == ([command] if command else [])
        assert said or command


async def test_a_vote_to_remove_is_put_with_its_cost_and_who_is_missing():
    async with on_turn() as (client, _):
        ask = ev.Ask("remove", name="Ben")
        assert await client.tell(ask, ev.Polls((ev.Poll(ask, ("Carla",), voids=True),))) == [
            "A vote to remove Ben. Remove Ben for good? The hand is dealt again. Carla has yet to agree. "
            "Type remove or keep."
        ]
        assert await client.type("keep") == ["Ben stays."]
        assert client.sent == [cmd.Keep("Ben")]


async def test_rejoining_is_confirmed_with_what_it_gives_up():
    async with on_turn() as (client, _):
        await client.tell(ev.Chance("rejoin", "Gives up 2 hands"))
        assert await client.type("rejoin") == [
            "Rejoin the others? Gives up 2 hands. Type yes, or Enter for no."
        ]
        assert await client.type("") == ["Nothing changed."]
        await client.type("rejoin")
        await client.type("yes")
        assert client.sent == [cmd.Rejoin()]
