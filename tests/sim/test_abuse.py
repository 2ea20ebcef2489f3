"""Signed messages that break no rule of the deal, but try to steal or stall the table."""

import pytest
from msgspec.structs import replace as changed

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.log.chains import WINDOW
from p2phearts.log.entries import entry_hash, sign_entry
from p2phearts.sitting.register import MOST_RIVALS
from p2phearts.sitting.sittings import signed
from p2phearts.table import inputs
from p2phearts.table.company.proposer import LEAP
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Go, Head, Leave, Lost, Open, Release
from p2phearts.wire.messages import Refuse
from p2phearts.wire.sittings import Person, Proposal, Propose
from tests.sim.cheating import WAYS
from tests.sim.plots import give, heads, paused, sitting_of
from tests.sim.world import World

pytestmark = pytest.mark.curve


@pytest.mark.parametrize("lie", ["rewound", "invented", "unending", "last round"])
def test_half_the_table_cannot_move_the_rest_to_a_false_past(lie):
    world, (honest, _, *plotters) = paused(4)
    for node in world.nodes:
        node.player.attend(ignores={"deal"})
    world.run(lambda: honest.scene.scored)
    world.pass_time(1)
    first, totals = honest.ledger.sitting, honest.ledger.game.totals
    cut = {
        "rewound": (Head(0, first.id),) * 4,
        "invented": tuple(Head(head.number, bytes(32)) for head in heads(honest)),
        "unending": (Head(10**6, bytes(32)),) * 4,
        "last round": heads(honest),
    }[lie]

    give(honest, plotters[0], sitting_of(plotters, first, 2**62 if lie == "last round" else 5, cut))

    assert honest.seated
    assert honest.ledger.game.totals == totals


def test_half_the_table_can_go_on_from_the_true_present():
    _, (absent, _, *others) = paused(4)

    give(absent, others[0], sitting_of(others, absent.ledger.sitting, 5, heads(absent)))

    assert not absent.seated


def test_a_cheat_cannot_admit_anyone_by_dealing_a_game_of_its_own():
    world, (host, cheat) = paused(2, is_open=False)
    first, cut = host.ledger.sitting, heads(host)
    WAYS["unreadable_entry"](cheat)
    world.run(lambda: cheat.key not in host.ledger.sitting.people)
    for round_ in range(2, 40):
        give(host, cheat, sitting_of([cheat], first, round_, cut))
    puppet = world.join()
    puppet.show_admission(cheat.peer.parts.admissions.grant(Person(puppet.key, "Puppet")))

    world.pass_time(12)

    assert puppet.key not in host.peer.parts.presence.present
    assert len(host.peer.parts.register.complete) == 2 + MOST_RIVALS


def test_a_fork_padded_with_entries_that_need_no_answer_does_not_split_the_honest():
    world, (*honest, cheat) = paused(4)
    cheat.honest, cheat.rewrite = False, lambda key, message: None
    sitting = cheat.ledger.sitting.id
    root = head = heads(honest[0])[3]
    world.sever(honest[:1], honest[1:])
    for body in [*[Release(0, 0, bytes(80))] * 16, Leave(bytes(32), ())]:
        entry = sign_entry(cheat.signer, sitting, head, encode(body))
        head = Head(entry.number, entry_hash(entry))
        give(honest[0], cheat, entry)
    for node in honest[1:]:
        give(node, cheat, sign_entry(cheat.signer, sitting, root, encode(Lost(0))))
    world.heal()
    cheat.crash()

    world.run(lambda: all(node.scene.seated.seats[3].bot for node in honest), 40)

    assert not honest[0].told(ev.Voided)


@pytest.mark.parametrize("round_", [2**62, 5 * LEAP])
def test_a_huge_round_does_not_keep_the_table_from_going_on(round_):
    world, (*honest, cheat) = paused(4)
    sitting = cheat.ledger.sitting
    proposal = Proposal(
        cheat.identity.table, sitting.id, round_, cheat.key, sitting.company, heads(cheat), None
    )
    cheat.honest = False
    world.sever(honest[:1], honest[1:])
    cheat.rewrite = lambda key, message: None
    give(honest[0], cheat, signed(Propose(proposal, (None,) * 4), cheat.signer))
    world.pass_time(6)
    assert (honest[0].peer.parts.position.promised[0] >= round_) == (round_ < 2**62)
    world.heal()
    cheat.crash()
    for node in honest:
        node.player.attend(ignores={"play"})

    world.run(lambda: all(node.scene.seated.seats[3].bot for node in honest), 40)


def test_a_spectator_who_asks_for_a_seat_and_never_signs_holds_up_one_deal_only_briefly():
    world, nodes = paused(2)
    pest = world.join()
    pest.peer.parts.proposer.settle = lambda now: None
    for node in nodes:
        node.player.attend(ignores={"replace"})
    world.run(lambda: nodes[0].scene.scored)
    scored_at = world.now

    while nodes[0].scene.game.number == 1:
        assert world.now - scored_at < 45
        pest.command(cmd.Stand())
        world.pass_time(0.1)
        pest.command(cmd.Sit())
        world.pass_time(5)


def test_someone_who_chooses_to_wait_cannot_be_voted_out_for_it():
    world, (patient, hasty, absent) = paused(3)
    for node in (patient, hasty):
        node.player.attend(ignores={"replace"})
    absent.crash()
    world.run(lambda: patient.scene.asked("replace") and hasty.scene.asked("replace"))
    hasty.command(cmd.Replace(2))
    patient.command(cmd.Wait(2))

    world.pass_time(130)

    assert not hasty.scene.asks
    patient.command(cmd.Replace(2))
    world.run(lambda: patient.scene.seated.seats[2].bot, 10)


def test_a_newcomer_ignores_a_refusal_from_someone_it_did_not_knock_at():
    world = World(0)
    host, stranger = world.host(is_open=False), world.join()
    host.player.ignores = {"deal"}
    newcomer = world.join()
    newcomer.take(inputs.LinkUp(stranger.key))

    give(newcomer, stranger, Refuse("Go away."))

    world.run(lambda: newcomer.scene.seated)


def test_entries_that_wait_are_bounded():
    _, (host, flooder) = paused(2)
    sitting, applied = host.ledger.sitting.id, heads(host)[1]
    head = applied
    for _ in range(WINDOW + 20):
        entry = sign_entry(flooder.signer, sitting, head, encode(Open(9, 1, bytes(32))))
        head = Head(entry.number, entry_hash(entry))
        give(host, flooder, entry)

    assert len(host.peer.parts.log.chain(sitting, flooder.key)) == applied.number + WINDOW
    assert not host.told(ev.Cheated)


def test_an_entry_with_a_false_signature_closes_the_link_and_blames_nobody():
    _, (host, other, relay) = paused(3)
    entry = sign_entry(relay.signer, host.ledger.sitting.id, heads(host)[1], encode(Go(1)))

    give(host, relay, changed(entry, author=other.key))

    assert relay.key not in host.peer.parts.links.all
    assert not host.told(ev.Cheated)


def test_nobody_can_propose_their_way_into_another_players_seat():
    world, (*honest, cheat) = paused(3)
    first = cheat.ledger.sitting
    ann, ben, cat, _ = first.company
    swap = Proposal(cheat.identity.table, first.id, 5, cheat.key, (cat, ben, ann, None), heads(cheat), None)
    cheat.honest = False

    for node in honest:
        give(node, cheat, signed(Propose(swap, (None,) * 4), cheat.signer))
    world.pass_time(5)

    for node in honest:
        assert (node.ledger.sitting.people, node.told(ev.Voided)) == (first.people, [])
