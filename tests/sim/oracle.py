"""What must hold in every simulation, checked at every effect of every honest peer."""

from collections import defaultdict

from p2phearts.api import events as ev
from p2phearts.crypto import sealing
from p2phearts.crypto.hashing import digest
from p2phearts.deal.state import Stage
from p2phearts.engine import receiver
from p2phearts.table import effects
from p2phearts.wire import steps
from p2phearts.wire.entries import Entry, Leave, Move, Release, decode_body
from p2phearts.wire.messages import Note
from p2phearts.wire.saved import Cheat
from p2phearts.wire.sittings import Propose


class Oracle:
    def __init__(self, world):
        self.world = world
        self.sittings = {}
        self.entries = self.adoptions = 0
        self.left, self.stood_for, self.released = set(), set(), set()
        self._signed = {}
        self._scores = {}
        self._parts = defaultdict(set)
        """By deal, node and seat: which seats' escrow parts the node can open."""
        self._keys = defaultdict(set)
        """By deal and node: the seats whose key it made or can open."""
        self._alone = set()
        """Deals and nodes where the node got its keys as the only person playing."""

    def watch(self, node, effect):
        match effect:
            case effects.Save(records):
                self.sittings |= node.peer.parts.register.complete
                for record in records:
                    self._saved(node, record)
            case effects.Send(key, Entry() | Note() | Propose() as message) if node.honest:
                receiver = self.world.node_of(key)
                assert node.peer.parts.links.all.get(key) is None or node.peer.parts.links.all[key].admitted
                if isinstance(message, Entry) and message.author == node.key:
                    place = (message.sitting, node, message.number)
                    assert self._signed.get(place) == message, f"{node} sent {receiver} an unsaved entry"
            case effects.Emit(event) if node.honest:
                self._told(node, event)

    def _saved(self, node, record):
        if isinstance(record, Propose):
            names = [person and person.name for person in record.proposal.company]
            signed, cut = sum(map(bool, record.signatures)), [head.number for head in record.proposal.cut]
            self.world.trace(f"{node} saves round {record.proposal.round} {names} {cut}, {signed} signed")
        if isinstance(record, Cheat) and node.honest:
            assert not self.world.node_of(record.key).honest, f"{node} blamed an honest peer: {record.why}"
        if not (isinstance(record, Entry) and record.author == node.key and node.honest):
            return
        self.entries += 1
        place = (record.sitting, node, record.number)
        assert self._signed.setdefault(place, record) == record, f"{node} signed one number twice"
        sitting, body = self.sittings[record.sitting], decode_body(record.body)
        deal = node.ledger.deal
        match body:
            case Move(seat=seat, step=steps.Commit()):
                self._keys[body.after, node].add(seat)
            case Move(step=steps.Play()) if body.after in deal.digests:
                self._no_one_sees_all(deal.id, sitting)
            case Release(holder, of, box):
                self.released.add(sitting.id)
                heir = self._opener(deal.id, of, box)
                if heir:
                    self._parts[deal.id, heir, of].add(holder)
                    if len(self._parts[deal.id, heir, of] | self._keys[deal.id, heir] - {of}) == 3:
                        self._gain(deal.id, heir, of, sitting, len(sitting.people) == 1)
            case Leave(deal_id, keys):
                (self.stood_for if "play" in node.player.ignores else self.left).add((sitting.id, node))
                for handover in keys:
                    assert deal.id != deal_id or deal.stage >= Stage.ESCROW, "a key moved during the shuffle"
                    heir = self._opener(deal_id, handover.seat, handover.box)
                    self._gain(deal_id, heir, handover.seat, sitting, len(sitting.people) == 2)

    def _opener(self, deal_id, of, box):
        context = digest("parcel", self.world.nodes[0].identity.table, deal_id, of)
        able = [node for node in self.world.nodes if sealing.unseal(context, node.signer.sealing_secret, box)]
        assert len(able) <= 1
        return able[0] if able else None

    def _gain(self, deal_id, heir, seat, sitting, alone):
        assert heir.key in sitting.people, f"{heir} got a key without a seat"
        self._keys[deal_id, heir].add(seat)
        if alone:
            self._alone.add((deal_id, heir))

    def _no_one_sees_all(self, deal_id, sitting):
        if len(sitting.people) == 1:
            self._alone.add((deal_id, self.world.node_of(sitting.dealer)))
        for node in map(self.world.node_of, sitting.people):
            keys = self._keys[deal_id, node]
            assert len(keys) <= 2 or (deal_id, node) in self._alone, f"{node} plays with the keys of {keys}"

    def _told(self, node, event):
        """The events must make sense to someone who has only the events before."""
        scene = node.scene
        if not isinstance(event, ev.Played | ev.Trick | ev.Waiting | ev.Ask | ev.Table | ev.Seated):
            self.world.trace(f"{node} is told {event}")
        match event:
            case ev.Dealt(cards=cards):
                assert cards is None or scene.you is not None, f"{node} was shown cards while watching"
            case ev.Ask("play", legal=legal):
                assert scene.after(event).view.legal == legal
            case ev.Ask("pass", cards=cards):
                assert cards == scene.cards
            case ev.Played(_, seat, card):
                assert scene.hand is None or scene.hand.turn == seat
                assert (card in scene.cards) == (seat == scene.you) or not scene.cards or scene.you is None
            case ev.Trick(_, winner, points):
                assert (scene.hand.tricks[-1].winner, scene.hand.points) == (winner, points)
            case ev.Scored(_, points, totals, moon):
                score = scene.game.score(scene.hand, moon.choice if moon else None)
                assert (score.points, scene.game.after(score).totals) == (points, totals)
            case ev.Passes(number, gave) if scene.scored and scene.scored.hand == number:
                for seat, gift in enumerate(gave):
                    held = scene.review.held(receiver(seat, scene.game.direction))
                    assert set(gift or ()) <= set(held), f"{node} was told of a pass that never arrived"
            case ev.Notice(text):
                self.adoptions += text.startswith("You have given up your game")
            case ev.Over(totals):
                sitting = node.ledger.sitting.id
                assert self._scores.setdefault(sitting, totals) == totals, "one sitting ended in two ways"
