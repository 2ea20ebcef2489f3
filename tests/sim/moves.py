"""What a gang can do. A move is a generator that draws its own details and yields the seconds to wait."""

from msgspec.structs import replace

from p2phearts.api import commands as cmd
from p2phearts.crypto.group import Scalar
from p2phearts.deal import claims, escrow, making
from p2phearts.deal.state import Stage, others
from p2phearts.log.entries import entry_hash, sign_entry
from p2phearts.wire import steps
from p2phearts.wire.additions import Barred, Motion
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Entry, Go, Head, Leave, Move, Open
from p2phearts.wire.messages import Chat, Have, Note
from p2phearts.wire.sittings import Person, Propose

MOVES = {}
LONG = 135
"""Seconds that outlast the two minutes after which someone counts as slow."""


def _move(move):
    MOVES[move.__name__] = move
    return move


def until(condition, seconds):
    for _ in range(int(seconds / 0.03)):
        if condition():
            return
        yield 0.03


def _messages(sittings):
    return [sitting.message for sitting in sittings if sitting]


def _seated(gang):
    return [node for node in gang.able if node.key in gang.sitting.people]


def _faulty_body(gang):
    random = gang.random
    bodies = [Go(0), Open(0, random.randrange(4), bytes(32)), Move(0, 0, bytes(32), steps.Play(0, 0, b""))]
    return random.choice([b"\xc1", *map(encode, bodies)])


# Sittings and cuts


@_move
def siblings(gang):
    """Several sittings of the gang alone that follow the same one, each from its own cut."""
    parent, audience = gang.sitting, gang.audience()
    cuts = [gang.cut(parent, "true") if gang.random.random() < 0.8 else gang.any_cut(parent)]
    cuts += [gang.any_cut(parent) for _ in range(gang.random.randint(0, 3))]
    for sitting in [gang.propose(parent, gang.company(parent, gang.members), cut) for cut in cuts]:
        gang.send(_messages([sitting]), audience)
        yield gang.random.choice([0, 0, 0.4])


@_move
def rival_branch(gang):
    """A line of sittings that leaves the table's own at some earlier one."""
    random, lineage = gang.random, gang.sitting.lineage
    real = random.choice(lineage[1:] or lineage)
    parent = real.parent or real
    cut = real.message.proposal.cut if real.parent and random.random() < 0.8 else gang.any_cut(parent)
    members = [node for node in gang.members if node.key not in real.people] or gang.some(gang.members)
    branch = []
    for _ in range(random.randint(1, 3)):
        if sitting := gang.propose(parent, gang.company(parent, members), cut):
            branch.append(sitting)
            parent, cut, members = sitting, gang.cut(sitting, "empty"), gang.members
    gang.send(_messages(branch), gang.audience())
    yield


@_move
def junk_sittings(gang):
    random, parent, junk = gang.random, gang.sitting, []
    for _ in range(random.choices([5, 60, 520], [6, 13, 1])[0]):
        if sitting := gang.propose(parent, gang.company(parent, [gang.boss]), gang.cut(parent, "true")):
            junk.append(sitting)
            parent = sitting if random.random() < 0.9 else parent
    gang.send(_messages(junk), gang.audience())
    yield 6


@_move
def endless_proposals(gang):
    """The same company again and again, for as long as it is let."""
    pause, how = gang.random.uniform(0.05, 1), gang.random.choice(["true", "true", "recent"])

    def again():
        if gang.boss.ledger and gang.boss.key in gang.sitting.people and gang.honest:
            proposal = gang.propose(gang.sitting, gang.sitting.company, gang.cut(gang.sitting, how))
            gang.send(_messages([proposal]), gang.honest)
            gang.world.later(pause, again)

    again()
    yield


# Entries


@_move
def forked_cut(gang):
    """A second branch of one member's chain, and perhaps a sitting of the other whose cut lies on it."""
    random, sitting = gang.random, gang.sitting
    for forker in gang.some(_seated(gang))[:1]:
        chain, branch = gang.chain(sitting, forker.key), []
        head = chain.head(random.choice([0, random.randint(0, len(chain)), max(0, len(chain) - 2)]))
        while head.number < len(chain) + random.choice([-1, 0, 1]) or not branch:
            branch.append(sign_entry(forker.signer, sitting.id, head, encode(Open(99, 0, bytes(32)))))
            head = Head(branch[-1].number, entry_hash(branch[-1]))
        ends = zip(sitting.people, gang.cut(sitting, "true"), strict=True)
        cut = tuple(head if key == forker.key else end for key, end in ends)
        rest = [node for node in gang.members if node is not forker]
        closing = _messages([gang.propose(sitting, gang.company(sitting, rest), cut)])
        gang.send([branch[0], *closing, *branch], gang.audience(), *rest)
    yield


@_move
def faulty_entry(gang):
    sitting = gang.sitting
    for node in gang.some(_seated(gang)):
        head = node.peer.parts.log.chain(sitting.id, node.key).head()
        entry = sign_entry(node.signer, sitting.id, head, _faulty_body(gang))
        node.peer.parts.gossip.on_entry(None, entry, gang.world.now)
    yield 2


@_move
def entry_past_the_cut(gang):
    """It holds the last signature of a sitting, and first shows some of the table one more entry."""
    boss, old = gang.boss, gang.sitting
    players = [node for node in gang.honest if node.key in old.people and node.peer.parts.follower.current]
    if boss.key not in old.people or not players:
        return
    holding, ignored, boss.player.ignores = [True], boss.player.ignores, {"pass", "play"}
    yield 2
    gang.filter(lambda _, __, sent: None if holding and isinstance(sent, Propose) else sent, 5)
    first = gang.random.choice(players)
    if gang.random.random() < 0.5:
        gang.send(_messages([gang.propose(old, old.company, gang.cut(old, "empty"))]), [first])
    elif first.seated and first.peer.parts.follower.current:
        proposer = first.peer.parts.proposer
        proposer.propose(first.ledger.sitting.company, proposer.cut(first.ledger), gang.world.now)
    yield from until(lambda: gang.sitting is not old, 4)
    new = gang.sitting
    head = new.cut[boss.key] if new.parent is old else gang.chain(old, boss.key).head()
    entry = sign_entry(boss.signer, old.id, head, _faulty_body(gang))
    gang.send([entry, new.message], gang.some(players)[: max(1, len(players) - 1)])
    yield 0.4
    holding.clear()
    boss.player.attend(ignored)


@_move
def bad_escrow_part(gang):
    """For a seat that the gang runs, which does not complain of it."""
    boss, spoiled = gang.boss, set()

    def tamper(run, step):
        ledger, seat = boss.ledger, run.name.seat
        deal, own = ledger.deal, ledger.custody.seats_run_by(boss.key)
        if isinstance(step, steps.Escrow) and seat == ledger.sitting.people[boss.key] and len(own) > 1:
            holder, boxes = gang.random.choice([other for other in own if other != seat]), list(step.boxes)
            boxes[others(seat).index(holder)] = escrow.seal_part(deal, seat, holder, Scalar.of(7), b"")
            spoiled.add(deal.id)
            return replace(step, boxes=tuple(boxes))
        if isinstance(step, steps.Complain):
            x = making.hand_key(deal, seat, boss.identity.seed)
            shares = [a.times(x) for a in claims.foreign_slots(deal, seat)]
            return steps.Share(
                making.joined(shares), claims.true_shares(deal, seat, shares, x).prove([x], b"")
            )
        return step

    boss.tamper = tamper
    yield from until(lambda: boss.ledger.deal.id in spoiled and boss.ledger.deal.stage is Stage.PLAY, 20)


@_move
def leave_with_some_keys(gang):
    """Each key is handed over, kept back or damaged."""
    writer, random = gang.boss.peer.parts.writer, gang.random
    honest_leave, own = writer._leave, gang.sitting.people.get(gang.boss.key)

    def leave(ledger):
        keys = [
            one for one in honest_leave(ledger).keys if random.random() < (0.3 if one.seat == own else 0.9)
        ]
        damaged = (replace(one, box=random.randbytes(80)) if random.random() < 0.2 else one for one in keys)
        return Leave(ledger.deal.id, tuple(damaged))

    writer._leave = leave
    gang.boss.command(cmd.Stand())
    yield 1


@_move
def give_up_the_seat(gang):
    gang.boss.command(cmd.Stand())
    yield 1


# Notes


@_move
def false_name(gang):
    """It admits itself under someone else's name, for one line or for good."""
    for node in gang.some(gang.able):
        admissions, victim = node.peer.parts.admissions, gang.random.choice(gang.honest)
        own, name = admissions.own, gang.random.choice([victim.name, victim.name, victim.name.upper()])
        admissions.hold(admissions.grant(Person(node.key, name)))
        node.player.chat()
        if gang.random.random() < 0.5:
            admissions.hold(own)
    yield 0.5


@_move
def replay_notes(gang):
    """Old chat, statuses and bulletins, perhaps after talking until the others have forgotten them."""
    for node in gang.honest:
        node.player.chat()
    yield 1
    notes = list(dict.fromkeys(message for message in gang.boss.heard if isinstance(message, Note)))
    if gang.random.random() < 0.15:
        gang.boss.player.ignores = {"pass", "play"}
        for _ in range(270):
            gang.boss.player.chat()
            yield 0.26
        gang.boss.player.attend()
    lines = [note for note in notes if isinstance(note.remark.content, Chat)]
    gang.send([*lines, *gang.some(notes)[:20]], gang.audience())


@_move
def false_status(gang):
    random, keys = gang.random, [node.key for node in gang.world.nodes]
    sittings = [sitting.id for sitting in gang.sitting.lineage]
    for node in gang.some(gang.able):
        lies = {
            "links": tuple(gang.some([*keys, random.randbytes(32)])[1:]),
            "sitting": random.choice([None, random.randbytes(32), *sittings]),
            "wants": tuple(gang.some([0, 1, 2, 3])[1:]),
            "votes": tuple(gang.some(keys)),
            "waits": tuple(gang.some(keys)),
            "done": random.choice([gang.boss.ledger.digest, random.randbytes(32)]),
            "sits": random.choice([0, 2**62]),
            "ready": random.choice([0, 2**62]),
        }
        gang.misreport(node, "status", dict(gang.some(list(lies.items()))), random.uniform(2, 20))
    yield


@_move
def false_votes(gang):
    """Against every honest player, whatever they have done."""
    for node in gang.able:
        gang.misreport(node, "status", {"votes": tuple(one.key for one in gang.honest)}, LONG)
    yield


@_move
def false_bulletin(gang):
    random, people = gang.random, [Person(node.key, node.name) for node in gang.world.nodes]
    subjects = gang.some([None, random.randbytes(32), *(person.key for person in people)])[:4]
    for node in gang.some(gang.able):
        lies = {
            "motions": tuple(Motion(subject, random.randrange(2**62)) for subject in subjects),
            "ayes": (random.randbytes(32),),
            "noes": (random.randbytes(32),),
            "ticket": random.choice([1, 2**62]),
            "removed": tuple(Barred(person, ()) for person in gang.some(people)),
            "hints": random.random() < 0.5,
        }
        gang.misreport(node, "bulletin", dict(gang.some(list(lies.items()))), random.uniform(2, 20))
    yield


# Links and time


@_move
def withhold(gang):
    """Some kinds of message do not go to some of the table."""
    kinds, victims = tuple(gang.some([Entry, Propose, Note, Have])), gang.some(gang.honest)
    seconds = gang.random.uniform(1, 20)
    gang.filter(lambda _, to, sent: None if to in victims and isinstance(sent, kinds) else sent, seconds)
    yield


@_move
def false_haves(gang):
    """It claims what it never sends, and keeps making new links, while an honest program is started again."""
    random, world, how = gang.random, gang.world, gang.random.choice(["more", "more", "sitting", "nothing"])
    seconds, pause, made_up = random.choice([15, LONG, LONG]), random.uniform(3, 11), random.randbytes(32)

    def lie(_, __, sent):
        if not isinstance(sent, Have):
            return sent
        if how == "more":
            return replace(sent, heads=tuple(Head(head.number + 99, made_up) for head in sent.heads))
        return replace(sent, sitting=made_up) if how == "sitting" else replace(sent, heads=(), items=b"")

    gang.filter(lie, seconds)
    for victim in gang.some([node for node in gang.honest if node.disk and not node.spoken_for])[:1]:
        victim.crash()
        world.later(0.2, lambda victim=victim: victim.peer or victim.start())
        for _ in range(int(seconds / pause)):
            yield pause
            for node in gang.members:
                world.redial(node, victim)


@_move
def stall(gang):
    """For good, and perhaps with a drop-out now and then that is too short for anyone to vote in."""
    boss, world, pause = gang.boss, gang.world, gang.random.uniform(30, 110)
    boss.player.ignores = {"pass", "play", "moon", "deal"}

    def drop_out():
        if boss.peer:
            world.unplug(boss)
            world.later(pause, drop_out)

    if gang.random.random() < 0.7:
        world.later(pause, drop_out)
    yield


@_move
def ask_for_a_seat_in_vain(gang):
    boss = gang.boss
    boss.command(cmd.Stand())
    yield from until(lambda: not boss.seated, 5)
    if not boss.seated:
        gang.misreport(boss, "status", {"wants": (0, 1, 2, 3)}, 10**6)


@_move
def visitor(gang):
    """Someone honest comes late, and has to make sense of what the gang has left."""
    hosts = [node for node in gang.honest if node.seated]
    if hosts and len(gang.world.nodes) < 7:
        gang.world.join(via=gang.random.choice(hosts), watch=gang.random.random() < 0.3).player.attend()
    yield 1
