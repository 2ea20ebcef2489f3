"""Promises about who sits, who votes and what is passed on, against a seat that signs what it likes."""

import pytest
from msgspec.structs import replace as changed

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.crypto.group import Scalar
from p2phearts.deal import escrow, making
from p2phearts.deal.state import others
from p2phearts.log.entries import entry_hash, sign_entry
from p2phearts.sitting.register import MOST_STRAYS
from p2phearts.sitting.sittings import Sitting, signed, without
from p2phearts.table.company.seating import MOST_ARRIVALS
from p2phearts.wire import steps
from p2phearts.wire.additions import Evidence
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Entry, Head, Leave, Open
from p2phearts.wire.messages import Have
from p2phearts.wire.sittings import Person, Proposal, Propose
from tests.sim.cheating import WAYS
from tests.sim.plots import LONG_GAME, give, heads, paused, sitting_of
from tests.sim.world import ONE_HAND, World

pytestmark = pytest.mark.curve


def rest_after(world, nodes, hands):
    """Plays until so many hands are scored, and stops before the next deal."""
    for node in nodes:
        node.player.attend(ignores={"replace"})
    world.run(lambda: len(nodes[0].ledger.rows) == hands - 1 and nodes[0].ledger.deal.hand, 600)
    for node in nodes:
        node.player.ignores = {"replace", "deal"}
    world.run(lambda: len(nodes[0].ledger.rows) == hands, 600)
    world.pass_time(2)


def mute(node):
    node.honest, node.rewrite = False, lambda key, message: None


def child(parent, round_, company, signers, cut):
    table = parent.message.proposal.table
    message = Propose(Proposal(table, parent.id, round_, signers[0].key, company, cut, None), (None,) * 4)
    for node in signers:
        message = signed(message, node.signer)
    return Sitting.of(message, parent)


def test_the_other_person_cannot_rewind_the_score_through_a_sibling():
    world, (honest, other) = paused(2)
    rest_after(world, [honest, other], 3)
    first, totals = honest.ledger.sitting, honest.ledger.game.totals
    mute(other)

    give(honest, other, sitting_of([other], first, 5, heads(honest)))
    give(honest, other, sitting_of([other], first, 6, (Head(0, first.id),) * 2))
    world.pass_time(12)

    assert honest.ledger.game.totals == totals


def test_an_onlooker_follows_a_sibling_whose_cut_is_only_later():
    """Honest peers can complete two siblings with different cuts, so not every sibling may be refused."""
    world, (*staying, absent) = paused(3)
    watcher = world.join(watch=True)
    world.run(lambda: watcher.told(ev.CaughtUp))
    first, cut = watcher.ledger.sitting, heads(watcher)
    chain = watcher.peer.parts.log.chain(first.id, absent.key)
    earlier = (*cut[:2], chain.head(len(chain) - 1))

    give(watcher, staying[0], sitting_of(staying, first, 5, earlier))
    give(watcher, staying[0], sitting_of(staying, first, 6, cut))

    assert watcher.peer.parts.position.current.rank[0] == 6


@pytest.mark.parametrize("partner", ["has played", "has just sat"])
def test_a_sitting_that_was_played_in_is_not_overtaken(partner):
    world, (honest, old, *rest) = paused(3 if partner == "has played" else 2)
    old.command(cmd.Stand())
    world.run(lambda: not old.seated and old.key not in honest.ledger.sitting.people)
    first, second = honest.peer.parts.position.lineage
    rest_after(world, [honest, *rest], 3)
    totals = honest.ledger.game.totals
    if rest:
        (ally,) = rest
    else:
        ally = world.join()
        ally.peer.parts.writer.may_write = lambda ledger: False
        world.run(lambda: ally.key in honest.ledger.sitting.people)
    mute(old), mute(ally)
    seat = honest.ledger.sitting.people[ally.key]
    alone = without(first.company, first.people.keys() - {old.key})
    both = [*alone]
    both[seat if seat != 1 else 2] = Person(ally.key, ally.name)
    rival = child(first, 50, alone, [old], second.message.proposal.cut)
    after = child(rival, 51, tuple(both), [old, ally], (Head(0, rival.id),))

    give(honest, old, rival.message)
    give(honest, old, after.message)
    world.pass_time(12)

    assert (honest.ledger.game.totals, honest.seated) == (totals, True)


def test_a_forkers_other_branch_cannot_take_back_the_whole_sitting():
    world, (honest, ally, forker) = paused(3)
    rest_after(world, world.nodes, 3)
    first, totals, cut = honest.ledger.sitting, honest.ledger.game.totals, heads(honest)
    mute(ally), mute(forker)
    branch, head = [], Head(0, first.id)
    for _ in range(cut[2].number):
        branch.append(sign_entry(forker.signer, first.id, head, encode(Open(99, 0, bytes(32)))))
        head = Head(branch[-1].number, entry_hash(branch[-1]))

    give(honest, ally, branch[0])
    give(honest, ally, sitting_of([ally], first, 50, (*cut[:2], head)))
    for entry in branch:
        give(honest, ally, entry)
    world.pass_time(3)

    assert honest.ledger.game.totals == totals
    assert honest.key in honest.peer.parts.position.current.people


def test_an_onlooker_who_was_shown_a_forkers_other_branch_follows_the_table():
    world, (*honest, forker) = paused(3)
    watcher = world.join(watch=True)
    rest_after(world, [*honest, forker], 1)
    first, head = watcher.ledger.sitting, heads(watcher)[2]
    mute(forker)
    world.sever([watcher], honest)
    for nodes, hand in (([watcher], 8), (honest, 9)):
        for node in nodes:
            give(node, forker, sign_entry(forker.signer, first.id, head, encode(Open(hand, 0, bytes(32)))))
    taken = honest[0].peer.parts.log.chain(first.id, forker.key).head()
    for node in honest:
        give(node, forker, sitting_of(honest, first, 5, (*heads(watcher)[:2], taken)))
    world.heal()

    world.run(lambda: watcher.ledger.sitting.rank[0] == 5, 10)


@pytest.mark.parametrize("who", ["guest", "host"])
def test_nobody_chats_under_another_players_name(who):
    world, nodes = paused(3)
    liar, listener = nodes[1 if who == "guest" else 0], nodes[2]
    victim = nodes[0 if who == "guest" else 1]
    admissions = liar.peer.parts.admissions
    admissions.hold(admissions.grant(Person(liar.key, victim.name)))

    liar.command(cmd.Say("I give up."))
    world.pass_time(2)

    assert ev.Said(victim.name, "I give up.") not in listener.events


def test_a_bad_part_in_an_inherited_seat_does_not_stall_the_table_or_blame_the_heir():
    world = World(0)
    nodes = world.table(3, LONG_GAME)
    world.run(lambda: all(node.ledger for node in nodes))
    cheat = world.node_of(nodes[0].ledger.custody.runners[3])
    own, honest = nodes.index(cheat), [node for node in nodes if node is not cheat]
    cheat.honest = False

    def tamper(run, step):
        deal = cheat.ledger.deal
        if isinstance(step, steps.Escrow) and run.name.seat == own:
            boxes = list(step.boxes)
            boxes[others(own).index(3)] = escrow.seal_part(deal, own, 3, Scalar.of(7), b"")
            return changed(step, boxes=tuple(boxes))
        if isinstance(step, steps.Complain):  # Its own bot does not complain of it.
            x, seat = making.hand_key(deal, 3, cheat.identity.seed), 3
            shares = [a.times(x) for a in making.claims.foreign_slots(deal, seat)]
            proof = making.claims.true_shares(deal, seat, shares, x).prove([x], b"")
            return steps.Share(making.joined(shares), proof)
        return step

    cheat.tamper = tamper
    world.run(lambda: all(node.told(ev.Trick) for node in nodes))
    leave = cheat.peer.parts.writer._leave
    cheat.peer.parts.writer._leave = lambda ledger: Leave(
        ledger.deal.id, tuple(one for one in leave(ledger).keys if one.seat == 3)
    )
    cheat.command(cmd.Leave())
    world.run(lambda: honest[0].ledger.rows or any(node.scene.asked("replace") for node in honest))

    asked = [(node, ask) for node in honest for ask in node.scene.asks if ask.what == "replace"]
    assert (asked, bool(honest[0].ledger.rows)) == ([], True)


def claim_more(node):
    """Its heartbeats claim entries of its own that it never sends, so the other thinks that it is behind."""

    def rewrite(key, sent):
        if isinstance(sent, Have) and sent.heads:
            return changed(sent, heads=(*sent.heads[:-1], Head(10**6, bytes(32))))
        return sent

    node.honest, node.rewrite = False, rewrite


def vote_against(voter, target):
    replacing = voter.peer.parts.replacing
    replacing.update = lambda *_: None
    replacing.answer(target.key, agree=True)


def keys_held(node):
    ledger = node.ledger
    return sum(bool(node.peer.parts.keyring.reader(ledger.deal, ledger.custody, seat)) for seat in range(4))


def test_a_resumed_peer_that_is_kept_out_of_touch_does_not_hand_over_its_keys():
    world, (honest, other) = paused(2)
    other.player.attend(ignores={"replace"})
    world.run(lambda: honest.scene.asked("play"))
    other.player.ignores = {"play", "replace"}
    claim_more(other)
    vote_against(other, honest)
    honest.restart()
    honest.player.attend(ignores={"replace"})  # This person answers at once.

    for _ in range(15):
        world.pass_time(8)
        world.redial(honest, other)
    other.rewrite = None
    world.pass_time(3)

    assert keys_held(other) == 2


def test_one_peer_cannot_be_the_only_one_to_know_of_a_cheat():
    world, (first, second, victim, cheat) = paused(4)
    honest, parts = [first, second, victim], cheat.peer.parts
    old, cut = cheat.ledger.sitting, heads(cheat)
    cheat.honest = False
    cheat.rewrite = lambda key, message: None if isinstance(message, Propose | Entry) else message
    # A stale cut makes an honest peer propose. The cheat then holds the last signature.
    give(first, cheat, signed(Propose(
        Proposal(parts.table, old.id, 5, cheat.key, old.company, (Head(0, old.id),) * 4, None), (None,) * 4
    ), cheat.signer))  # fmt: skip
    world.run(lambda: len(parts.position.lineage) == 2)
    give(victim, cheat, sign_entry(cheat.signer, old.id, cut[3], b"\xc1"))
    give(victim, cheat, parts.position.current.message)
    cheat.rewrite = None
    for node in (*honest, cheat):
        node.player.attend(ignores={"replace", "deal"})
    world.run(lambda: first.ledger.rows or victim.key in first.peer.parts.replacing.ballot.open)

    named = [bool(node.told(ev.Cheated)) for node in honest]
    asked = [(node, ask) for node in honest for ask in node.scene.asks if ask.what == "replace"]
    assert (asked, bool(first.ledger.rows)) == ([], True), f"told of a cheat: {named}"


def test_a_latecomer_does_not_propose_to_seat_a_cheat():
    world, (host, cheat) = paused(2)
    WAYS["unreadable_entry"](cheat)
    world.run(lambda: cheat.key not in host.ledger.sitting.people)
    rest_after(world, [host], 1)
    late = world.join()
    world.run(lambda: late.key in host.ledger.sitting.people)
    world.pass_time(10)

    own = [
        one.proposal for one in late.saved() if isinstance(one, Propose) and one.proposal.proposer == late.key
    ]
    assert not any(Person(cheat.key, cheat.name) in proposal.company for proposal in own)


@pytest.mark.slow
def test_a_staller_cannot_reset_the_clock_by_dropping_its_links_for_a_moment():
    world, (*honest, staller) = paused(4)
    for node in honest:
        node.player.attend()  # They agree to any replacement within 3 s.
    world.run(lambda: staller.scene.asked("play"))

    for _ in range(3):
        world.pass_time(100)
        staller.crash()
        world.pass_time(0.5)
        staller.start()

    assert len(honest[0].peer.parts.position.lineage) > 1, "five minutes on, nobody could replace the staller"


def test_junk_sittings_do_not_shut_latecomers_out():
    world, (host, guest, cheat) = paused(3)
    parent = host.ledger.sitting
    alone = without(parent.company, [host.key, guest.key])
    mute(cheat)
    for round_ in range(2, 505):
        parent = child(parent, round_, alone, [cheat], (Head(0, parent.id),) * len(parent.people))
        for node in (host, guest):
            node.peer.parts.gossip.on_proposal(
                node.peer.parts.links.all[cheat.key], parent.message, world.now
            )
    world.run(lambda: cheat.key not in host.ledger.sitting.people, 20)
    cheat.crash()
    world.delay = 0  # In order, as over TCP.
    late = world.join()

    world.run(lambda: late.told(ev.CaughtUp), 10)
    assert len(host.peer.parts.register.complete) < MOST_STRAYS + 10
    assert sum(isinstance(record, Propose) for record in host.saved()) < 10


@pytest.mark.parametrize("seed", [4, 6])
def test_honest_peers_do_not_stand_up_someone_who_waited_for_them(seed):
    world = World(seed)
    early, voter, absent = world.table(3, LONG_GAME)
    watcher = world.join(watch=True)
    world.run(lambda: early.told(ev.Trick))
    early.player.ignores = {"play", "replace"}
    world.run(lambda: early.scene.asked("play"))
    absent.crash()
    world.sever([early], [voter, watcher])
    early.restart()
    early.player.attend(ignores={"replace"})  # The card is chosen at once, but cannot be sent.
    world.run(lambda: ev.Ask("replace", seat=0) in voter.scene.asks)
    voter.command(cmd.Replace(0))
    voter.command(cmd.Wait(2))
    world.pass_time(120)

    world.severed.discard(frozenset((early, watcher)))
    world.pass_time(5)

    assert early.key not in early.ledger.left


@pytest.mark.parametrize("restarts", [False, True])
def test_the_score_cannot_be_walked_back_a_few_moves_at_a_time(restarts):
    world, (honest, other) = paused(2)
    rest_after(world, [honest, other], 1)
    first, totals, cut = honest.ledger.sitting, honest.ledger.game.totals, heads(honest)
    chains = [honest.peer.parts.log.chain(first.id, key) for key in first.people]
    mute(other)

    for back in range(0, 24, 4):
        earlier = tuple(chain.head(head.number - back) for chain, head in zip(chains, cut, strict=True))
        give(honest, other, sitting_of([other], first, 5 + back, earlier))
        if restarts:
            honest.restart()
        world.pass_time(1)

    assert honest.ledger.game.totals == totals


def test_the_last_hand_stands_once_the_result_is_told():
    world = World(0)
    honest, other = world.table(2, ONE_HAND)
    world.run(lambda: honest.scene.over)
    first, totals = honest.ledger.sitting, honest.ledger.game.totals
    chains = [honest.peer.parts.log.chain(first.id, key) for key in first.people]

    give(honest, other, sitting_of([other], first, 5, tuple(one.head(len(one) - 6) for one in chains)))

    assert (honest.ledger.sitting, honest.ledger.game.totals) == (first, totals)


def close_with_a_new_sitting(world, proposer, nodes):
    first = proposer.ledger.sitting
    proposer.peer.parts.proposer.propose(first.company, heads(proposer), world.now)
    world.run(lambda: all(node.ledger.sitting.id != first.id for node in nodes), 10)


@pytest.mark.parametrize("lie", ["a good entry", "a forgery", "another's fault", "another sitting's"])
def test_evidence_never_convicts_an_honest_peer(lie):
    world, (judge, accused, liar) = paused(3)
    first, cut = judge.ledger.sitting, heads(judge)
    liar.honest = False
    close_with_a_new_sitting(world, judge, world.nodes)
    bad = sign_entry(liar.signer, first.id, cut[2], b"\xc1")
    entry = {
        "a good entry": sign_entry(accused.signer, first.id, cut[1], encode(Leave(bytes(32), ()))),
        "a forgery": changed(bad, author=accused.key, number=cut[1].number + 1, previous=cut[1].hash),
        "another's fault": bad,
        "another sitting's": sign_entry(accused.signer, bytes(32), cut[1], b"\xc1"),
    }[lie]

    give(judge, liar, Evidence(accused.key, first.id, (entry,)))
    give(judge, liar, Evidence(liar.key, first.id, (bad,)))
    world.pass_time(4)

    assert judge.peer.parts.cheats.known == accused.peer.parts.cheats.known == {liar.key}


def test_a_peer_that_cannot_show_its_evidence_plays_on_and_nobody_is_asked_to_replace_it():
    world, (unaware, victim, cheat) = paused(3)
    first, cut = victim.ledger.sitting, heads(victim)
    cheat.honest = False
    victim.rewrite = lambda key, message: None if isinstance(message, Evidence) else message
    close_with_a_new_sitting(world, unaware, world.nodes)
    give(victim, cheat, Evidence(cheat.key, first.id, (sign_entry(cheat.signer, first.id, cut[2], b"\xc1"),)))
    world.run(lambda: victim.told(ev.Cheated), 5)
    for node in world.nodes:
        node.player.attend(ignores={"replace", "deal"})

    world.run(lambda: unaware.ledger.rows, 60)

    assert not unaware.told(ev.Cheated)
    assert not any(ask.what == "replace" for ask in unaware.told(ev.Ask))


def pester(world, staller, victims, *, stale, every=2):
    """It writes nothing more, and proposes the same company again and again."""
    staller.honest = False
    staller.peer.parts.writer.may_write = lambda ledger: False

    def propose():
        if staller.peer and staller.seated:
            sitting = staller.ledger.sitting
            cut = (Head(0, sitting.id),) * len(sitting.people) if stale else heads(staller)
            round_ = 10 + max(node.peer.parts.position.promised[0] for node in (*victims, staller))
            proposal = Proposal(
                staller.identity.table, sitting.id, round_, staller.key, sitting.company, cut, None
            )
            for node in (*victims, staller):
                sender = victims[0] if node is staller else staller
                give(node, sender, signed(Propose(proposal, (None,) * 4), staller.signer))
            world.later(every, propose)

    propose()


@pytest.mark.parametrize(("stale", "every"), [(False, 2), (True, 2), (False, 100)])
def test_endless_proposals_do_not_keep_a_staller_from_the_vote(stale, every):
    world, (*honest, staller) = paused(3)
    pester(world, staller, honest, stale=stale, every=every)
    for node in honest:
        node.player.attend(ignores={"deal"})

    world.run(lambda: staller.key not in honest[0].ledger.sitting.people, 180)

    assert {ask.seat for node in honest for ask in node.told(ev.Ask) if ask.what == "replace"} == {2}


def test_a_vote_to_remove_cannot_be_out_proposed():
    world, (*honest, staller) = paused(3)
    pester(world, staller, honest, stale=False)
    world.pass_time(1)

    for node in honest:
        node.command(cmd.Remove(staller.name))
        world.pass_time(1)

    world.run(lambda: all(staller.key not in node.ledger.sitting.people for node in honest), 10)


def test_someone_who_keeps_standing_and_sitting_waits_for_the_next_hand():
    world, (host, _, restless) = paused(3)
    writer = restless.peer.parts.writer
    writer._bodies = lambda ledger, *_: iter([writer._leave(ledger)])
    restless.honest = False

    world.pass_time(20)

    assert restless.key not in host.ledger.sitting.people
    assert len(host.peer.parts.position.lineage) <= MOST_ARRIVALS + 3
