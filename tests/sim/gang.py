"""The dishonest seat and its ally: real peers, whose keys also sign whatever a move asks of them."""

from types import SimpleNamespace

from msgspec.structs import replace

from p2phearts.sitting.sittings import Sitting, signed
from p2phearts.wire.entries import Head
from p2phearts.wire.sittings import Person, Proposal, Propose


class Gang:
    def __init__(self, world, members, random):
        self.world, self.members, self.random = world, members, random
        self.boss = members[0]
        self.filters = []
        """Each is given the sender, the receiver and a message, and returns what goes out, if anything."""
        self._round = 0
        for node in members:
            node.honest, node.spoken_for = False, True
            node.rewrite = lambda key, message, node=node: self._filtered(node, world.node_of(key), message)

    @property
    def able(self):
        """The members that follow the game."""
        return [node for node in self.members if node.ledger]

    @property
    def honest(self):
        return [node for node in self.world.nodes if node.honest and node.peer]

    @property
    def sitting(self):
        return self.boss.ledger.sitting

    def some(self, nodes):
        """At least one of them."""
        return self.random.sample(nodes, self.random.randint(1, len(nodes))) if nodes else []

    def audience(self):
        return self.honest if self.random.random() < 0.5 else self.some(self.honest)

    def send(self, messages, audience, sender=None):
        for node in audience:
            self.world.send_in_order(sender or self.boss, node.key, messages)

    def filter(self, change, seconds):
        self.filters.append(change)
        self.world.later(seconds, lambda: self.filters.remove(change))

    def misreport(self, node, kind, changes, seconds):
        """For a while the node signs its "status" or its "bulletin" with these fields changed."""
        report, until = getattr(node.peer.parts, f"{kind}_report"), self.world.now + seconds

        def false():
            return replace(getattr(report, kind)(), **(changes if self.world.now < until else {}))

        setattr(node.peer.parts, f"{kind}_report", SimpleNamespace(**{kind: false}))

    def chain(self, sitting, key):
        return self.boss.peer.parts.log.chain(sitting.id, key)

    def cut(self, sitting, how):
        """Where the sitting's chains could be said to end."""
        random, chains = self.random, [self.chain(sitting, key) for key in sitting.people]
        match how:
            case "true":
                return tuple(chain.head() for chain in chains)
            case "empty":
                return tuple(chain.head(0) for chain in chains)
            case "recent":
                back = random.choice([2, 8, 16])
                return tuple(chain.head(max(0, len(chain) - random.randint(0, back))) for chain in chains)
            case "anywhere":
                return tuple(chain.head(random.randint(0, len(chain))) for chain in chains)
        return tuple(Head(random.randint(0, len(chain) + 2), random.randbytes(32)) for chain in chains)

    def any_cut(self, sitting):
        return self.cut(sitting, self.random.choice(["true", "empty", "recent", "anywhere", "made up"]))

    def company(self, parent, members):
        """Those members and nobody else. One who had a seat keeps it."""
        seats = [None] * 4
        for node in sorted(members, key=lambda node: node.key not in parent.people):
            free = [seat for seat in range(4) if seats[seat] is None]
            seats[parent.people.get(node.key, self.random.choice(free))] = Person(node.key, node.name)
        return tuple(seats)

    def propose(self, parent, company, cut):
        """With every signature that the gang can give. None if no member has the right to propose it."""
        signers = [node for node in self.members if any(one and one.key == node.key for one in company)]
        proposer = next((node for node in signers if node.key in parent.people), None)
        if proposer is None:
            return None
        rounds = [parent.rank[0], *(node.peer.parts.position.promised[0] for node in self.able)]
        self._round = max(self._round, *rounds) + self.random.choice([1, 2, 40])
        table = self.boss.identity.table
        message = Propose(
            Proposal(table, parent.id, self._round, proposer.key, company, cut, None), (None,) * 4
        )
        for node in signers:
            message = signed(message, node.signer)
        return Sitting.of(message, parent)

    def _filtered(self, sender, receiver, message):
        for change in self.filters:
            message = message and change(sender, receiver, message)
        return message
