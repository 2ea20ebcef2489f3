from dataclasses import replace
from functools import reduce

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.scene import Scene
from p2phearts.engine import Game, Moon, View
from tests.engine.positions import cards, rules

TABLE = ev.Table("ab12", "Den", None, rules("there"))
PEOPLE = tuple(ev.Occupant(name, False, seat) for seat, name in enumerate(["Ann", "Bo", "Cy", "Di"]))
SEATED = ev.Seated(1, 0, PEOPLE)
DEALT = ev.Dealt(2, "left", (1, 2, 3, 10), cards("2C 5C 9C 3D 4D 8D 2H 3H KH 2S QS KS AS"))
RECEIVED = ev.Received(2, cards("QS KS AS"), cards("3C 2D AH"))
SCORED = ev.Scored(2, (13, -10, 0, 13), (14, -8, 3, 23), None)
ANN_KNOCKS, BO_KNOCKS = ev.Ask("admit", name="Ann"), ev.Ask("admit", name="Bo")


def scene_after(*events):
    return reduce(Scene.after, (TABLE, SEATED, *events), Scene())


def played(leader, text):
    return [ev.Played(2, (leader + offset) % 4, card) for offset, card in enumerate(cards(text))]


def test_there_is_no_view_before_the_deal():
    assert scene_after().view is None


def test_the_deal_gives_a_view_for_passing():
    assert scene_after(DEALT).view == View(1, Game(TABLE.rules, 2, DEALT.totals), DEALT.cards)


def test_the_pass_swaps_three_cards_and_keeps_the_order():
    view = scene_after(DEALT, RECEIVED).view
    assert view.cards == cards("2C 3C 5C 9C 2D 3D 4D 8D 2H 3H KH AH 2S")
    assert (view.gave, view.received) == (RECEIVED.gave, RECEIVED.cards)


def test_being_asked_first_makes_you_the_leader():
    assert scene_after(DEALT, RECEIVED, ev.Ask("play", legal=cards("2C"))).view.legal == cards("2C")


def test_the_shooter_of_the_last_hand_opens_freely():
    table = replace(TABLE, rules=rules("there shooter_leads=yes"))
    scene = scene_after(table, replace(DEALT, cards=cards("5C 3D"), shooter=1), ev.Ask("play"))
    assert scene.view.legal == cards("5C 3D")


def test_plays_fill_the_trick_and_leave_your_hand():
    scene = scene_after(DEALT, *played(1, "2C AC 4C 6C"), *played(2, "7C"))
    assert [trick.winner for trick in scene.hand.tricks] == [2]
    assert scene.hand.trick.cards == cards("7C")
    assert scene.cards == DEALT.cards[1:]


def test_a_spectator_follows_the_hand_without_a_view():
    scene = scene_after(replace(SEATED, you=None), replace(DEALT, cards=None), *played(3, "2C AC"))
    assert (scene.view, scene.cards, scene.hand.turn) == (None, (), 1)


def test_a_score_joins_the_sheet_and_shows_until_the_next_deal():
    scene = scene_after(DEALT, RECEIVED, *played(1, "2C"), SCORED)
    assert (scene.scored, scene.sheet) == (SCORED, (SCORED.points,))
    scene = scene.after(replace(DEALT, hand=3))
    assert (scene.scored, scene.hand, scene.gave, scene.sheet) == (None, None, (), (SCORED.points,))


def test_a_voided_hand_is_cleared_away():
    scene = scene_after(DEALT, RECEIVED, *played(1, "2C"), ev.Voided(2, "Bo left."))
    assert (scene.cards, scene.received, scene.hand, scene.sheet) == ((), (), None, ())


def test_an_ask_sent_again_is_open_once():
    assert scene_after(ANN_KNOCKS, ev.Refused("No."), ANN_KNOCKS).asks == (ANN_KNOCKS,)


def test_an_answer_or_an_unask_closes_only_its_own_ask():
    scene = scene_after(ev.Ask("deal"), ANN_KNOCKS, BO_KNOCKS)
    assert scene.answered(cmd.Deny("ann")).asked("admit") == BO_KNOCKS
    assert scene.answered(cmd.Deal()).asked("deal") is None
    assert scene.after(ev.Unask(BO_KNOCKS)).asks == (ev.Ask("deal"), ANN_KNOCKS)


def test_a_seat_is_away_until_it_is_back_or_a_bot_has_it():
    scene = scene_after(ev.Away(2), ev.Away(3))
    assert scene.after(ev.Back(2)).away == {3}
    assert scene.after(replace(SEATED, seats=(*PEOPLE[:3], ev.Occupant("Bot", True, 0)))).away == {2}


def test_new_rules_in_the_lobby_change_nothing_else():
    lobby, table = scene_after(ev.Ask("deal"), ev.Away(2)), replace(TABLE, rules=rules("omnibus"))
    assert lobby.after(table) == replace(lobby, table=table)


def test_catching_up_forgets_what_was_seen_before():
    again = (TABLE, SEATED, DEALT, *played(1, "2C AC"), ev.CaughtUp(((1, 2, 3, 10),)))
    scene = scene_after(DEALT, RECEIVED, *played(1, "2C 4C 6C"), SCORED, *again)
    assert scene == scene_after(*again)
    assert scene.sheet == ((1, 2, 3, 10),)


def test_the_wait_and_the_end_are_kept():
    waiting, over = ev.Waiting("moon", (0,)), ev.Over(SCORED.totals, (1,), "den.hearts")
    scene = scene_after(waiting, over)
    assert (scene.waiting, scene.over) == (waiting, over)


def test_moons_are_those_that_the_table_told_of():
    shot = replace(SCORED, moon=Moon(3, "add"))
    assert scene_after(DEALT, SCORED).moons == ()
    assert scene_after(ev.CaughtUp((), ((1, 0),)), DEALT, shot).moons == ((1, 0), (2, 3))
