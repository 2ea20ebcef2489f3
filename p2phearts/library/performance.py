"""How a player did in one saved game.

The game's checkpoints give the scores, and the cards in its log give the queens. Everything there was
checked when it was played, so no proof or signature is looked at again.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from p2phearts.crypto.signing import Signer
from p2phearts.engine import DECK, QUEEN, SEATS, Card, Game, Moon, Score, Seat, Trick
from p2phearts.log.entries import entry_hash
from p2phearts.sitting.sittings import proposal_id, seats_of
from p2phearts.storage.errors import Damaged
from p2phearts.storage.games import peek
from p2phearts.wire import steps
from p2phearts.wire.codec import Malformed
from p2phearts.wire.entries import Entry, Move, decode_body
from p2phearts.wire.saved import Checkpoint, Identity, Options, Saved
from p2phearts.wire.sittings import Company, Proposal, Propose

from .stats_cache import Performance


@dataclass(frozen=True, slots=True)
class _Play:
    card: Card
    company: Company
    own: bool
    """The player chose it, for their own seat."""


def performance_in(path: Path) -> Performance | None:
    """None if the player has played no whole hand of it. Raises StorageError."""
    records = peek(path, "identity", "options", "propose", "entry", "checkpoint")
    try:
        return _performance(records)
    except (LookupError, ValueError, Malformed) as error:
        raise Damaged(f"The saved game {path} lacks part of its log.") from error


def _performance(records: list[Saved]) -> Performance | None:
    checkpoint = next((record for record in reversed(records) if isinstance(record, Checkpoint)), None)
    if checkpoint is None:
        return None
    lineage = _lineage(records, checkpoint)
    terms = lineage[0].terms
    if terms is None:
        raise Malformed("the first sitting has no terms")
    plays = _plays(records, lineage, checkpoint)
    game, levels = Game(terms.rules), set[str]()
    hands = points = others = queens = moons = 0
    seat = None
    for row in checkpoint.rows:
        # Any before a seat's last thirteen belong to a deal that was voided.
        hand = [plays[game.number, place][-13:] for place in SEATS]
        seat = next((place for place in SEATS if all(play.own for play in hand[place])), None)
        if seat is not None:
            hands += 1
            points += row.points[seat]
            others += sum(row.points) - row.points[seat]
            queens += _queen_taker(game, [[play.card for play in pile] for pile in hand]) == seat
            moons += bool(row.moon and row.moon[0] == seat)
            levels |= {terms.levels[place] for place in SEATS if hand[seat][-1].company[place] is None}
        game = game.after(Score(row.points, Moon(*row.moon) if row.moon else None))
    if not hands:
        return None
    bots = "mixed" if len(levels) > 1 else next(iter(levels), "none")
    finished = game.over and seat is not None
    win = 1 / len(game.winners) if finished and seat in game.winners else 0.0
    return Performance(terms.rules.name, bots, finished, win, hands, points, others, queens, moons)


def _lineage(records: list[Saved], checkpoint: Checkpoint) -> list[Proposal]:
    known = {proposal_id(kept.proposal): kept.proposal for kept in records if isinstance(kept, Propose)}
    lineage = [known[checkpoint.sitting]]
    while follows := lineage[-1].follows:
        lineage.append(known[follows])
    return lineage[::-1]


def _plays(
    records: list[Saved], lineage: list[Proposal], checkpoint: Checkpoint
) -> dict[tuple[int, Seat], list[_Play]]:
    """By hand and seat, in the order played."""
    me, autoplay = b"", False
    entries: dict[bytes, Entry] = {}
    unaided: set[bytes] = set()
    for record in records:
        if isinstance(record, Identity):
            me = Signer(record.seed).key
        elif isinstance(record, Options):
            autoplay = record.autoplay is not None
        elif isinstance(record, Entry):
            entries[entry_hash(record)] = record
            if record.author == me and not autoplay:
                unaided.add(record.signature)
    cuts = [*(later.cut for later in lineage[1:]), tuple(done.head for done in checkpoint.progress)]
    plays = defaultdict(list)
    for proposal, cut in zip(lineage, cuts, strict=True):
        mine = seats_of(proposal.company).get(me)
        for entry in (entry for head in cut for entry in reversed([*_back_from(head.hash, entries)])):
            body = decode_body(entry.body)
            if isinstance(body, Move) and isinstance(body.step, steps.Play):
                own = body.seat == mine and entry.signature in unaided
                plays[body.hand, body.seat].append(_Play(DECK[body.step.card], proposal.company, own))
    return plays


def _back_from(head: bytes, entries: dict[bytes, Entry]) -> Iterator[Entry]:
    """One chain, by its hashes, which leaves out whatever lies past the cut or on a fork's other branch."""
    while entry := entries.get(head):
        yield entry
        head = entry.previous


def _queen_taker(game: Game, piles: list[list[Card]]) -> Seat:
    leader = game.leader(piles)
    for cards in zip(*piles, strict=True):
        leader = Trick(leader, cards[leader:] + cards[:leader]).winner
        if QUEEN in cards:
            return leader
    raise Malformed("a hand has no queen")
