"""Showing someone the door, and keeping it shut."""

import pytest
from msgspec.structs import replace

from p2phearts.api import events as ev
from p2phearts.table import inputs
from p2phearts.table.company.remover import REMOVED
from p2phearts.table.company.votes.motions import LAPSES_AFTER
from p2phearts.wire.additions import Barred, Bulletin
from p2phearts.wire.messages import Note, Refuse
from p2phearts.wire.sittings import Person
from tests.sim.company import make_old, refusal, running, says, watcher
from tests.sim.plots import give, paused
from tests.sim.world import ONE_HAND, World


def is_gone(world, pest):
    world.run(lambda: pest.exit and all(ev.Removed(pest.name) in node.events for node in running(world)), 10)
    return pest.exit.failure == REMOVED and pest.events[-1] == ev.Removed(pest.name)


def calls_from(node, host):
    """Its links come from that address."""
    for other in node.world.nodes:

        def take(given, take=other.take):
            ours = isinstance(given, inputs.LinkUp) and given.key == node.key
            take(inputs.LinkUp(given.key, given.vouched, host) if ours else given)

        other.take = take
    return node


def test_the_dealer_removes_a_spectator_whose_key_is_refused_from_then_on():
    world, (dealer, guest) = paused(2)
    pest = watcher(world)
    says(dealer, "remove CAT")
    assert is_gone(world, pest)

    for node in (dealer, guest):
        node.restart()
    pest.heard.clear()
    pest.start()
    world.run(lambda: pest.exit, 10)
    assert pest.exit.failure == REMOVED
    assert {type(message) for message in pest.heard} == {Refuse}
    assert guest.told(ev.Removed) == [ev.Removed("Cat")]


def test_the_host_removes_someone_seated_in_the_lobby():
    world = World(0)
    host, guest, pest = world.host(ONE_HAND), world.join(), world.join()
    host.player.ignores = {"deal"}
    world.run(lambda: guest.scene.seated and len(guest.scene.seated.people) == 3)
    assert "only the dealer" in refusal(guest, "remove Cat")
    says(host, "remove Cat")
    assert is_gone(world, pest)
    says(host, "deal")
    world.finish([host, guest])
    assert len(guest.scene.seated.people) == 2


@pytest.mark.parametrize("seat", [0, 3])
def test_it_takes_all_the_rest_to_remove_a_player_and_the_hand_goes_on(seat):
    world, nodes = paused(4)
    pest, (caller, second, third) = nodes[seat], [*nodes[:seat], *nodes[seat + 1 :]]
    says(caller, f"remove {pest.name}")
    ask = ev.Ask("remove", name=pest.name)
    world.run(lambda: ask in second.scene.asks and ask in third.scene.asks, 5)
    says(second, f"remove {pest.name}")
    world.pass_time(30)
    assert caller.scene.polls == (ev.Poll(ask, (third.name,), voids=False),)
    assert (pest.seated, pest.scene.asked("remove"), pest.scene.polls) == (True, None, ())

    says(third, f"remove {pest.name}")
    assert is_gone(world, pest)
    for node in (caller, second, third):
        node.player.attend(ignores={"replace", "deal"})
    world.run(lambda: caller.scene.sheet)
    assert (caller.told(ev.Voided), caller.scene.polls) == ([], ())


def test_a_vote_says_when_it_would_void_the_hand_and_is_right():
    for pick in (True, False):
        world, nodes = paused(3)
        runner = world.node_of(nodes[0].ledger.custody.runners[3])
        pest = runner if pick else next(node for node in nodes[1:] if node is not runner)
        caller, other = (node for node in nodes if node is not pest)
        says(caller, f"remove {pest.name}")
        world.run(lambda other=other: other.scene.polls, 5)
        (poll,) = other.scene.polls
        says(other, f"remove {pest.name}")
        assert is_gone(world, pest)
        world.pass_time(2)
        assert poll.voids == bool(caller.told(ev.Voided)) == pick


@pytest.mark.parametrize("gone", [1, 2])
def test_a_vote_on_one_absentee_counts_the_cost_of_the_other(gone):
    world, nodes = paused(4)
    stays = nodes[0]
    for node in nodes[-gone:]:
        node.crash()
    world.run(lambda: len(stays.scene.polls) == gone, 20)
    polls = stays.scene.polls
    for node in nodes[:-gone]:
        world.run(lambda node=node: len(node.scene.polls) == gone, 20)
        for poll in polls:
            says(node, f"replace {poll.ask.seat}")
    world.pass_time(10)
    assert {poll.voids for poll in polls} == {bool(stays.told(ev.Voided))} == {gone == 2}


def test_one_no_ends_the_vote_and_no_answer_serves_for_the_next():
    world, (caller, willing, unwilling, pest) = paused(4)
    says(caller, "remove Dan")
    world.run(lambda: willing.scene.asked("remove") and unwilling.scene.asked("remove"), 5)
    says(willing, "remove Dan")
    says(unwilling, "keep dan")
    world.pass_time(2)
    assert [node.scene.polls for node in world.nodes] == [()] * 4
    assert caller.told(ev.Notice)[-1].text == "Cat said no, so Dan stays."

    says(caller, "remove Dan")
    world.run(lambda: unwilling.scene.asked("remove"), 5)
    says(unwilling, "remove Dan")
    world.pass_time(10)
    assert (pest.seated, bool(willing.scene.asked("remove"))) == (True, True)
    world.pass_time(LAPSES_AFTER)
    assert (pest.seated, willing.scene.asked("remove")) == (True, None)


def test_standing_up_does_not_escape_the_vote():
    world, (dealer, caller, third, pest) = paused(4)
    says(caller, "remove Dan")
    world.run(lambda: dealer.scene.asked("remove"), 5)
    says(dealer, "remove Dan")
    says(pest, "stand")
    world.run(lambda: not pest.seated, 10)
    says(third, "remove Dan")
    assert is_gone(world, pest)


def test_a_latecomer_and_the_next_dealer_keep_the_door_shut():
    world, (dealer, heir) = paused(2)
    pest = watcher(world)
    says(dealer, "remove Cat")
    assert is_gone(world, pest)
    says(dealer, "leave")
    world.run(lambda: dealer.exit and heir.scene.is_dealer, 20)
    late = watcher(world, via=heir)
    assert (pest.key in late.peer.parts.removals.listed, late.told(ev.Removed)) == (True, [])
    pest.start()
    world.run(lambda: pest.exit, 10)
    assert pest.exit.failure == REMOVED


def test_a_newcomer_from_the_same_address_knocks_at_an_open_table_and_at_its_rematch():
    world = World(0)
    host = world.host(ONE_HAND)
    host.player.ignores = {"deal", "admit"}
    pest = calls_from(world.join(watch=True), "10.0.0.9")
    world.run(lambda: host.scene.gathering.watchers)
    says(host, "remove Ben")
    assert is_gone(world, pest)

    def only_the_one_knocks(world, host):
        calls_from(world.join(via=host, name="Neb"), "10.0.0.9")
        friend = calls_from(world.join(via=host, name="Pal", watch=True), "10.0.0.7")
        world.run(lambda: friend.scene.seated and host.scene.asked("admit"), 5)
        assert [ask.name for ask in host.scene.asks if ask.what == "admit"] == ["Neb"]
        assert host.told(ev.Notice)[-1].text == "Neb knocks from the address of Ben, who was removed."
        says(host, "deny Neb")

    only_the_one_knocks(world, host)
    says(host, "deal")
    world.finish([host])
    assert pest.peer is None
    world = World(1)
    host = world.rematch(host)
    host.player.ignores = {"deal", "admit"}
    only_the_one_knocks(world, host)


def test_a_removed_dealer_lets_nobody_in_but_its_earlier_guests_stay():
    world, (pest, first, second) = paused(3)
    friend = watcher(world)
    puppet = Person(World(5).host().key, "Sock")
    forged = pest.peer.parts.admissions.grant(puppet)
    says(first, "remove Ann")
    world.run(lambda: second.scene.asked("remove"), 5)
    says(second, "remove Ann")
    assert is_gone(world, pest)
    says(friend, "say still here")
    world.run(lambda: ev.Said("Dan", "still here") in first.events, 5)
    assert not first.peer.parts.admissions.honours(forged)

    world.pass_time(2)
    for node in (first, second, friend):
        node.restart()
    world.run(lambda: all("Dan" in node.scene.gathering.watchers for node in (first, second)), 20)
    says(friend, "say after a restart too")
    world.run(lambda: ev.Said("Dan", "after a restart too") in second.events, 5)


def test_a_list_removes_nobody_who_sits_and_counts_only_from_the_dealer():
    world, (dealer, guest, victim) = paused(3)
    onlooker = watcher(world)
    for liar, target in ((dealer, victim), (guest, onlooker)):
        report = liar.peer.parts.bulletin_report
        listed = replace(report.bulletin(), removed=(Barred(Person(target.key, target.name), ()),))
        object.__setattr__(report, "bulletin", lambda listed=listed: listed)
        give(target, liar, Refuse(REMOVED))
    world.pass_time(5)
    assert [(node.exit, node.told(ev.Removed), node.told(ev.Away)) for node in world.nodes] == [
        (None, [], [])
    ] * 4


@pytest.mark.parametrize(
    ("who", "line", "why"),
    [
        (0, "remove Zed", "No person called 'Zed'"),
        (0, "remove Lark", "No person called 'Lark'"),
        (0, "remove ann", "That is you."),
        (0, "keep Ben", "Nobody has proposed to remove Ben."),
        (1, "remove Dan", "only the dealer"),
        (3, "remove Ben", "Only someone with a seat"),
    ],
)
def test_a_removal_that_cannot_be_is_refused(who, line, why):
    world, _ = paused(3)
    watcher(world)
    assert why in refusal(world.nodes[who], line)
    world.pass_time(2)
    assert not any(node.exit or node.scene.polls for node in world.nodes)


def test_an_old_program_is_named_and_is_sent_nothing_new():
    world, (dealer, old, guest) = paused(3)
    watcher(world)
    make_old(old)
    for line in ("remove Dan", "remove Cat", "adjourn"):
        assert "Ben must upgrade" in refusal(dealer, line)
    says(dealer, "remove Ben")
    world.run(lambda: guest.scene.asked("remove"), 5)
    assert not any(isinstance(note, Note) and isinstance(note.remark.content, Bulletin) for note in old.heard)
