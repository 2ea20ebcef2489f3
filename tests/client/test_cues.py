"""Which moments have a sound, and when there is none."""

from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.client.cues import RINGS, TUNES, Cue
from p2phearts.client.manner import Manner
from p2phearts.engine import QUEEN, Suit
from tests.client.rig import seated, visiting
from tests.client.script import HANDS, SEATED, TABLE, Script, shuffled

SPOKEN = Manner(spoken=True)


def ears(visitor):
    heard = []
    visitor.client.listen(heard.append)
    return heard


def test_no_two_sound_alike():
    assert len(set(TUNES.values())) == len(set(RINGS.values())) == len(Cue)


async def test_hearts_and_the_queen_sound_once_as_they_are_shown():
    async with seated() as visitor:
        script, shown = Script(shuffled(3)), []
        visitor.client.listen(lambda cue: shown.append((cue, visitor.now)))
        await visitor.tell(script.dealt)
        while not script.hand.done:
            await visitor.tell(*script.play(script.legal[0]))
            visitor.clock.advance(5)
        assert sorted(cue for cue, _ in shown) == [Cue.BROKEN, Cue.QUEEN]
        broken, queen = dict(shown)[Cue.BROKEN], dict(shown)[Cue.QUEEN]
        assert [card.suit for _, card in broken.scene.hand.plays].count(Suit.HEARTS) == 1
        assert QUEEN in queen.finished_trick.cards


async def test_a_moon_sounds_last():
    async with seated(manner=SPOKEN) as visitor:
        heard, script = ears(visitor), Script([sorted(suit.cards) for suit in Suit])
        await visitor.tell(script.dealt, *script.run_out())
        assert (heard[-1], heard.count(Cue.MOON)) == (Cue.MOON, 1)


async def test_a_turn_sounds_when_it_is_shown_and_not_when_it_is_sent():
    async with seated() as visitor:
        heard, script = ears(visitor), Script()
        await visitor.tell(script.dealt, *script.others())
        assert heard == []
        visitor.clock.advance(5)
        await visitor.tell(*visitor.now.scene.asks)
        assert heard == [Cue.TURN]


async def test_a_card_that_is_played_for_the_player_is_no_turn():
    async with seated(manner=SPOKEN, play_forced=True) as visitor:
        heard, script = ears(visitor), Script((HANDS[1], HANDS[0], *HANDS[2:]))
        await visitor.tell(script.dealt, *script.others())
        assert (heard, len(visitor.sent)) == ([], 1)


async def test_a_knock_and_the_chat_of_others_sound():
    async with seated() as visitor:
        heard = ears(visitor)
        await visitor.tell(ev.Gathering(you="Ann"), ev.Said("Ann", "hello"), ev.Ask("deal"))
        for event in (ev.Ask("admit", name="Dot"), ev.Ask("admit", name="Dot"), ev.Said("Ben", "hi")):
            await visitor.tell(event)
        assert heard == [Cue.KNOCK, Cue.CHAT]


@pytest.mark.parametrize("manner", [Manner(), SPOKEN])
async def test_coming_back_to_a_hand_is_silent_but_for_what_is_due(manner):
    async with visiting(manner=manner) as visitor:
        heard, script = ears(visitor), Script(shuffled(3))
        await visitor.tell(
            TABLE, SEATED, script.dealt, *script.run_out(), ev.CaughtUp(), ev.Ask("admit", name="Dot")
        )
        assert heard == [Cue.KNOCK]


async def test_a_hand_that_is_retold_in_pieces_is_silent_and_the_next_is_not():
    async with seated(manner=SPOKEN) as visitor:
        await visitor.tell(Script().dealt)
        heard, script = ears(visitor), Script(shuffled(3))
        hand = [script.dealt, *script.run_out()]
        for event in (TABLE, SEATED, *hand, ev.CaughtUp()):
            await visitor.tell(event)
        assert heard == []
        await visitor.tell(*hand)
        assert Cue.QUEEN in heard


async def test_an_undo_is_silent():
    practice = replace(TABLE, solo=True, study="practice")
    script = Script()
    *told, ask = script.dealt, *script.others()
    async with visiting(practice, SEATED, *told, ask, manner=SPOKEN) as visitor:
        heard = ears(visitor)
        await visitor.tell(practice, SEATED, *told, ev.CaughtUp(), ask)
        assert (heard, visitor.now.scene.asks) == ([], (ask,))
