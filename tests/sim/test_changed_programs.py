"""Promises about names, votes and removal, against someone who signs whatever their key allows."""

import pytest
from msgspec.structs import replace

from p2phearts.api import events as ev
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer
from p2phearts.sitting.register import MOST_RIVALS
from p2phearts.sitting.sittings import signed
from p2phearts.table.company.remover import REMOVED
from p2phearts.table.company.votes.delays import SLOW_SECONDS
from p2phearts.table.company.votes.motions import AYE_SECONDS
from p2phearts.table.links.latest import MOST_AUTHORS
from p2phearts.wire.additions import MOST_REMOVED, Barred, Motion
from p2phearts.wire.codec import encode
from p2phearts.wire.messages import Note, Remark
from p2phearts.wire.sittings import Person, Proposal, Propose
from tests.sim.company import says, watcher
from tests.sim.plots import give, heads, paused

pytestmark = pytest.mark.curve


def puppets(count):
    return [Signer(digest("puppet", number)) for number in range(count)]


def note_from(puppet, dealer, name, content, serial=1):
    remark = Remark(dealer.peer.parts.admissions.grant(Person(puppet.key, name)), serial, content)
    return Note(remark, puppet.sign(digest("note", dealer.identity.table, encode(remark))))


def alters(report, method, **fields):
    truthful = getattr(report, method)
    object.__setattr__(report, method, lambda: replace(truthful(), **fields))


def lists_as_removed(dealer, keys):
    removed = tuple(Barred(Person(key, "Junk"), ()) for key in keys)
    alters(dealer.peer.parts.bulletin_report, "bulletin", removed=removed)
    dealer.world.pass_time(2)


def vote_out(world, pest, caller, other):
    says(caller, f"remove {pest.name}")
    world.run(lambda: other.scene.asked("remove"), 5)
    says(other, f"remove {pest.name}")
    world.run(lambda: pest.exit and all(ev.Removed(pest.name) in one.events for one in (caller, other)), 10)


def test_a_player_cannot_stand_and_sit_again_under_anothers_name():
    world, (first, mimic, victim) = paused(3)
    parts = mimic.peer.parts
    says(mimic, "stand")
    world.run(lambda: not mimic.seated and not first.peer.parts.position.frozen, 10)
    parts.admissions.hold(parts.admissions.grant(Person(mimic.key, victim.name)))
    says(mimic, "sit")
    world.run(lambda: mimic.key in first.ledger.sitting.people, 10)
    says(mimic, "say false")
    says(victim, "say true")
    world.pass_time(2)
    assert set(first.told(ev.Said)) == {ev.Said("Ben", "false"), ev.Said("Cat", "true")}


def test_more_spaces_do_not_make_another_name():
    world, (dealer, _) = paused(2)
    true = watcher(world, name="Mary Ann")
    mimic = world.join(watch=True, name="Mary  Ann")
    world.run(lambda: len(dealer.scene.gathering.watchers) == 2, 10)
    says(dealer, "remove Mary Ann 2")
    world.run(lambda: mimic.exit, 10)
    assert (mimic.exit.failure, true.exit) == (REMOVED, None)


def test_a_dealer_who_fills_the_list_can_still_be_removed():
    world, (dealer, first, second) = paused(3)
    lists_as_removed(dealer, [puppet.key for puppet in puppets(MOST_REMOVED)])
    vote_out(world, dealer, first, second)

    first.restart()
    late = watcher(world, via=first)
    assert [node.peer.parts.removals.bars(dealer.key) for node in (first, second, late)] == [True] * 3


def test_a_removed_dealers_list_does_not_lie_in_wait_for_a_player():
    world, (dealer, heir, victim) = paused(3)
    lists_as_removed(dealer, [victim.key])
    vote_out(world, dealer, heir, victim)
    says(victim, "stand")
    world.pass_time(10)
    assert (victim.seated, victim.exit) == (False, None)


def test_nobody_is_asked_to_remove_a_key_that_they_could_not_name():
    world, (honest, caller) = paused(2)
    alters(caller.peer.parts.bulletin_report, "bulletin", motions=(Motion(puppets(1)[0].key, 1),))
    world.pass_time(2)
    assert (honest.scene.asked("remove"), honest.scene.polls) == (None, ())


def test_a_crowd_of_made_up_people_does_not_drown_a_players_vote():
    world, (dealer, caller, other) = paused(3)
    other.crash()
    world.pass_time(1)
    crowd, parts = puppets(MOST_AUTHORS), dealer.peer.parts
    status, bulletin = parts.status_report.status(), parts.bulletin_report.bulletin()
    alters(parts.status_report, "status", links=(crowd[0].key,))
    world.pass_time(1)
    for number, puppet in enumerate(crowd):
        linked = replace(status, links=tuple(one.key for one in crowd[number + 1 :][:1]), wants=())
        give(caller, dealer, note_from(puppet, dealer, f"P{number}", linked))
        give(caller, dealer, note_from(puppet, dealer, f"P{number}", bulletin, serial=2))
    other.start()
    world.pass_time(2)
    assert caller.peer.parts.presence.status(other.key)
    vote_out(world, dealer, caller, other)


@pytest.mark.parametrize("knows_their_status", [True, False])
def test_a_staller_cannot_block_the_vote_by_claiming_a_link_to_someone_who_has_gone(knows_their_status):
    world, (honest, gone, staller) = paused(3)
    for node in (honest, gone):
        node.player.attend(ignores={"replace"})
    world.run(lambda: staller.scene.asked("play"))
    staller.honest, staller.peer.parts.replacing.unseats_me = False, lambda others, now: False
    alters(staller.peer.parts.status_report, "status", links=(honest.key, gone.key))
    world.pass_time(1)
    gone.crash()
    if not knows_their_status:
        honest.restart()
    honest.player.attend()

    world.run(lambda: honest.ledger and len(honest.ledger.sitting.people) == 1, 2 * SLOW_SECONDS + 30)


def test_an_aye_lapses_though_its_caller_keeps_renumbering_the_motion():
    world, (voter, caller) = paused(2)
    report = caller.peer.parts.bulletin_report
    truthful = report.bulletin

    def renumbered():
        return replace(truthful(), motions=(Motion(None, int(world.now) // 30),))

    object.__setattr__(report, "bulletin", renumbered)
    world.run(lambda: voter.scene.asked("adjourn"), 5)
    says(voter, "adjourn")
    world.pass_time(AYE_SECONDS - 5)
    assert voter.peer.parts.motions.ayes
    world.pass_time(10)
    assert not voter.peer.parts.motions.ayes
    assert voter.scene.asked("adjourn")


def test_whoever_signs_last_cannot_crowd_out_the_sitting_that_a_player_is_held_to():
    world, (victim, other, last) = paused(3)
    first, cut = victim.ledger.sitting, heads(victim)
    last.honest, last.rewrite = False, lambda key, message: None
    world.sever([victim], [other])
    sittings = []
    for round_ in range(5, 6 + MOST_RIVALS):
        proposal = Proposal(victim.identity.table, first.id, round_, victim.key, first.company, cut, None)
        message = Propose(proposal, (None,) * 4)
        for node in (victim, other, last):
            message = signed(message, node.signer)
        sittings.append(message)
    for message in sittings[:-1]:
        give(victim, last, message)
    give(other, last, sittings[-1])
    world.heal()

    world.run(lambda: victim.ledger.sitting.rank[0] == sittings[-1].proposal.round, 10)
