"""Building the parts of a peer, and filling them from a saved game."""

from random import Random
from typing import assert_never

from p2phearts.api.events import Table
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer
from p2phearts.engine import LEVELS
from p2phearts.log.chains import Log
from p2phearts.sitting.position import Position
from p2phearts.sitting.register import Register
from p2phearts.sitting.sittings import seats_of
from p2phearts.wire import saved
from p2phearts.wire.entries import Entry, Fork
from p2phearts.wire.fields import Address
from p2phearts.wire.messages import Knock
from p2phearts.wire.sittings import Person, Propose, Terms

from .company.doorkeeper import Door
from .company.lobby import Draft
from .company.proposer import Council
from .company.seating import ANY_SEAT, Seating
from .company.votes.replace import Votes
from .effects import Outbox
from .ending.result import Ending
from .game.cheats import Cheats
from .game.follower import Follower
from .game.keyring import Keyring
from .game.writer import Runner
from .links.admissions import Admissions
from .links.chat import Talk
from .links.direct import Links
from .links.gossip import Gossip
from .links.notes import Notes
from .links.presence import Presence
from .player.commands import Desk
from .player.narrator import Narrator
from .rematch import Planner
from .setup import Setup


class Parts:
    """Each part is given only those before it."""

    def __init__(self, setup: Setup, now: float) -> None:
        seed, options = setup.identity.seed, setup.options
        starts = setup.false_starts + sum(isinstance(record, saved.Started) for record in setup.saved)
        self.table = table = setup.identity.table
        self.port = setup.port
        self.signer = signer = Signer(seed)
        self.me = me = signer.key
        self.next_key = Signer(setup.next_seed).key if setup.next_seed else None
        invited = setup.rematch.invited if setup.rematch else {}
        self.addresses: dict[bytes, tuple[Address, ...]] = {}
        """Where each peer, this one included, was last known to be."""
        self.locked = options.passphrase is not None and setup.identity.terms is not None

        self.outbox = outbox = Outbox()
        self.log = log = Log()
        self.register = register = Register(table)
        self.position = position = Position(me, register, log)
        self.cheats = cheats = Cheats(outbox)
        self.follower = follower = Follower(me, seed, outbox, log, position, cheats)
        self.links = links = Links(outbox)
        self.admissions = admissions = Admissions(table, signer, position, cheats)
        notes = Notes(table, signer, admissions, starts)
        self.presence = presence = Presence(me, links, notes)
        self.talk = talk = Talk(me, links, notes)
        self.gossip = gossip = Gossip(
            me, outbox, links, log, register, position, follower, presence, talk, cheats
        )
        kept = {key: seat for key, seat in invited.items() if seat is not None}
        self.draft = draft = Draft(table, me, links, notes, presence, options.players, kept)
        knock = Knock(setup.name, options.watch)
        self.door = door = Door(
            me,
            outbox,
            links,
            admissions,
            position,
            draft,
            presence,
            gossip,
            self.addresses,
            knock,
            self.locked,
            frozenset(invited),
        )
        self.votes = votes = Votes(me, presence, options.replace_after, now)
        self.seating = seating = Seating(
            me, position, presence, votes, cheats, () if options.watch else ANY_SEAT
        )
        random = Random(digest("waits", seed, starts))
        self.council = Council(signer, register, position, follower, seating, presence, draft, gossip, random)
        self.keyring = keyring = Keyring(seed, signer)
        self.runner = runner = Runner(
            seed, signer, outbox, log, position, keyring, seating, cheats, gossip, setup.bot
        )
        self.narrator = narrator = Narrator(me, outbox, keyring, cheats, self._describe, options.solo)
        self.desk = Desk(
            me, outbox, position, draft, door, presence, follower, runner, seating, votes, talk, narrator
        )
        planner = Planner(me, setup.next_seed, options, presence, self.addresses, setup.contact)
        self.ending = Ending(
            me,
            outbox,
            log,
            position,
            follower,
            links,
            presence,
            gossip,
            draft,
            cheats,
            setup.record_path,
            planner,
            patient=setup.rematch is not None,
        )
        self._fill(setup)

    def _describe(self, terms: Terms) -> Table:
        own = self.addresses.get(self.me, ())
        hosts = tuple(address.host for address in own)
        strongest = max(terms.levels, key=LEVELS.index)
        hints = terms.hints or self.narrator.solo
        return Table(
            self.table.hex(),
            terms.name,
            self.port,
            terms.rules,
            strongest,
            hosts,
            terms.levels,
            hints,
            self.narrator.solo,
        )

    def _fill(self, setup: Setup) -> None:
        for record in setup.saved:
            self._restore(record)
        if self.position.has_sat(self.me):
            self.seating.wants = ANY_SEAT  # Even if they first came to watch.
        if setup.contact:
            self.addresses[setup.contact.key] = setup.contact.addresses
        if not setup.saved:
            self.outbox.save_with_next(setup.identity)
        self.outbox.save_with_next(setup.options)
        for _ in range(setup.false_starts):
            self.outbox.save_with_next(saved.Started())
        (self.outbox.save if setup.saved else self.outbox.save_with_next)(saved.Started())
        if setup.identity.terms:
            if self.admissions.own is None:
                self.admissions.own = self.admissions.grant(Person(self.me, setup.name))
                self.outbox.save_with_next(saved.Admitted(self.admissions.own, None))
            proposed = self.register.open.get(self.me)
            self.draft.open(proposed.terms if proposed else setup.identity.terms, self.admissions.own.person)

    def _restore(self, record: saved.Saved) -> None:
        match record:
            case Entry():
                self.log.chain(record.sitting, record.author).restore(record)
            case saved.Checked(entry):
                self.follower.passed.add(entry)
            case saved.Checkpoint():
                self.follower.checkpoints.append(record)
            case Propose(proposal, signatures):
                self.register.take(record, None, trusted=True)
                seat = seats_of(proposal.company).get(self.me)
                if seat is not None and signatures[seat]:
                    self.position.promised = max(self.position.promised, (proposal.round, proposal.proposer))
            case saved.Entered():
                self.position.restore(record)
            case saved.Admitted(admission, sitting):
                self.admissions.own, self.position.awaited = admission, sitting
            case Fork():
                self.cheats.forks[record.first.author] = record
            case saved.Cheat(key, why):
                self.cheats.why[key] = why
                self.narrator.named.add(key)
            case saved.Contact(key, addresses):
                self.addresses[key] = addresses
            case saved.Identity() | saved.Started() | saved.Summary() | saved.Options():
                pass
            case _:
                assert_never(record)
