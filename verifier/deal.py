"""One deal: its stages, the check on each step, the audit and complaints."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from verifier.encoding import Fields, InvalidError, digest, encode, require
from verifier.group import (
    CARDS,
    IDENTITY,
    Ciphertext,
    G,
    Point,
    ciphertexts,
    hash_to_scalar,
    points,
    scalars,
    subtract,
    times,
    total,
    weighted,
)
from verifier.proofs import Relation, agree, check_schnorr, check_shuffle, open_box, sealing_key
from verifier.rules import DECK, SEATS, Tricks, pass_distance


class Blame(NamedTuple):
    """A seat whose runner is a cheat, found `by` the `audit` or a `complaint`."""

    seat: int
    by: str
    reason: str


def others(seat: int) -> list[int]:
    return [other for other in SEATS if other != seat]


def holds_only(slots: Sequence[Ciphertext], shown: Point, cards: Sequence[int]) -> Relation:
    """The claim that the slots, less the point `shown`, hold nothing but these cards."""
    left = subtract(total(c for _, c in slots), shown)
    return left, [(0, total(a for a, _ in slots)), *enumerate((CARDS[card] for card in cards), 1)]


class Deal:
    def __init__(self, table: bytes, deal_id: bytes, rules: Fields, hand: int, opener: int | None) -> None:
        self.table = table
        self.id = deal_id
        self.rules = rules
        self.distance = pass_distance(rules, hand)
        self.tricks = Tricks(rules, opener)
        self.digests = [deal_id]
        self.steps: dict[str, dict[int, Fields]] = {}  # by kind and seat, the latest applied
        self.deck: list[Ciphertext] = [(IDENTITY, card) for card in CARDS]
        self.dealt: list[list[Ciphertext]] = []  # by seat, the slots before the pass
        self.slots: list[dict[int, Ciphertext]] = []  # by seat, the unplayed slots
        self.blames: list[Blame] = []
        self.audit_failed = False
        self.score: list[int] | None = None
        self.hashes: dict[int, bytes] = {}  # by seat, the entries of this stage
        self.stages = self.course()
        self.stage, self.movers = next(self.stages)

    def course(self) -> Iterator[tuple[str, Sequence[int]]]:
        """Yield each stage and its seats. What follows a yield runs when that stage has finished."""
        yield "commit", SEATS
        yield "reveal", SEATS
        for seat in SEATS:
            yield "shuffle", [seat]
        yield "prove", SEATS
        self.audit()
        if self.audit_failed:
            return
        yield "escrow", SEATS
        yield "share", SEATS
        self.strip_shares()
        if self.distance:
            yield "choose", SEATS
            yield "pass", SEATS
            self.exchange()
        if self.distance or not self.tricks.shooter_opens:
            yield "ready", SEATS
            self.take_up()
        for _ in DECK:
            seat = self.tricks.turn
            yield "play", [seat]
            del self.slots[seat][self.steps["play"][seat]["slot"]]
            self.tricks.play(self.steps["play"][seat]["card"])
        moon, shooter = self.rules["moon"], self.tricks.shooter()
        if moon == "choose" and shooter is not None:
            yield "moon", [shooter]
            moon = self.steps["moon"][shooter]["choice"]
        self.score = self.tricks.score(moon)

    def due(self, seat: int, kind: str) -> bool:
        stage = "share" if kind == "complain" else kind
        return stage == self.stage and seat in self.movers and seat not in self.hashes

    def apply(self, seat: int, step: Fields, entry_hash: bytes) -> None:
        """Check a step that is due and take it in. One that fails changes nothing."""
        checks: dict[str, Callable[[int, Fields], None]] = {
            "reveal": self.check_reveal,
            "shuffle": self.check_deck,
            "escrow": self.check_escrow,
            "share": self.check_share,
            "complain": self.check_complaint,
            "choose": self.check_choice,
            "pass": self.check_pass,
            "ready": self.check_ready,
            "play": self.check_play,
        }
        if step["t"] not in ("commit", "prove", "moon"):
            checks[step["t"]](seat, step)
        self.steps.setdefault(step["t"], {})[seat] = step
        self.hashes[seat] = entry_hash
        if step["t"] == "complain":
            self.blames.append(self.settle(seat, step))
        if len(self.hashes) == len(self.movers) and "complain" not in self.steps:
            self.digests.append(
                digest("stage", self.digests[-1], *(self.hashes[mover] for mover in self.movers))
            )
            self.hashes = {}
            self.stage, self.movers = next(self.stages, ("", []))

    def key(self, seat: int) -> Point:
        return bytes(self.steps["reveal"][seat]["key"])

    def context(self, purpose: str, seat: int) -> bytes:
        return digest("context", purpose, self.table, self.id, seat)

    def check_proof(self, purpose: str, seat: int, relations: list[Relation], proof: bytes) -> None:
        check_schnorr(self.context(purpose, seat), [(self.key(seat), [(0, G)]), *relations], proof)

    def check_secret(self, seat: int, secret: bytes) -> None:
        require(times(scalars(secret, 1)[0], G) == self.key(seat), "the secret is not the seat's key")

    def check_reveal(self, seat: int, step: Fields) -> None:
        committed = self.steps["commit"][seat]["digest"]
        require(
            digest("commit", self.id, seat, encode(step)) == committed, "the reveal is not what was committed"
        )
        check_schnorr(self.context("key", seat), [(points(step["key"], 1)[0], [(0, G)])], step["proof"])
        agree(bytes(32), step["sealing_key"])  # any secret shows small order, since X25519 clamps it

    def check_deck(self, _seat: int, step: Fields) -> None:
        require(len(step["deck"]) == 3328, "the deck does not have 3,328 bytes")

    def audit(self) -> None:
        joint = total(map(self.key, SEATS))
        for seat in SEATS:
            try:
                deck = ciphertexts(self.steps["shuffle"][seat]["deck"], 52)
                check_shuffle(
                    self.context("deck", seat), joint, self.deck, deck, self.steps["prove"][seat]["proof"]
                )
            except InvalidError as error:
                self.blames.append(Blame(seat, "audit", str(error)))
                self.audit_failed = True
                return
            self.deck = deck

    def check_escrow(self, seat: int, step: Fields) -> None:
        require(
            total(points(step["points"], 3)) == self.key(seat), "the escrow's points do not add up to the key"
        )

    def check_share(self, seat: int, step: Fields) -> None:
        bases = [a for position, (a, _) in enumerate(self.deck) if position % 4 != seat]
        shares = points(step["shares"], 39)
        source = digest(
            "share batch", self.context("share", seat), self.key(seat), b"".join(bases), step["shares"]
        )
        weights = [hash_to_scalar("batch weight", source, index) for index in range(39)]
        self.check_proof(
            "share", seat, [(weighted(weights, shares), [(0, weighted(weights, bases))])], step["proof"]
        )

    def strip_shares(self) -> None:
        shares = [iter(points(self.steps["share"][seat]["shares"], 39)) for seat in SEATS]
        stripped = [
            (a, subtract(c, total(next(shares[other]) for other in others(position % 4))))
            for position, (a, c) in enumerate(self.deck)
        ]
        self.dealt = [stripped[seat::4] for seat in SEATS]
        self.slots = [dict(enumerate(slots)) for slots in self.dealt]

    def check_complaint(self, seat: int, step: Fields) -> None:
        self.check_secret(seat, step["secret"])
        require(step["against"] != seat, "the seat complains against itself")

    def settle(self, seat: int, complaint: Fields) -> Blame:
        secret, sender = digest("sealing key", complaint["secret"]), complaint["against"]
        if sealing_key(secret) != self.steps["reveal"][seat]["sealing_key"]:
            return Blame(seat, "complaint", "the sealing key does not come from the hand key")
        escrow, index = self.steps["escrow"][sender], others(sender).index(seat)
        try:
            part = open_box(
                digest("escrow", self.table, self.id, sender, seat), secret, escrow["boxes"][index]
            )
            require(times(part, G) == points(escrow["points"], 3)[index], "the part does not match its point")
        except InvalidError as error:
            return Blame(sender, "complaint", str(error))
        return Blame(seat, "complaint", "the part complained of is good")

    def check_choice(self, _seat: int, step: Fields) -> None:
        first, second, third = step["slots"]
        require(first < second < third, "the chosen slots do not rise")

    def check_pass(self, seat: int, step: Fields) -> None:
        receiver = self.key((seat + self.distance) % 4)
        moved = zip(self.steps["choose"][seat]["slots"], ciphertexts(step["cards"], 3), strict=True)
        relations: list[Relation] = []
        for j, (slot, (new_a, new_c)) in enumerate(moved, 1):
            a, c = self.slots[seat][slot]
            relations += [
                (new_a, [(j, G)]),
                (subtract(new_c, c), [(0, subtract(IDENTITY, a)), (j, receiver)]),
            ]
        self.check_proof("pass", seat, relations, step["proof"])

    def exchange(self) -> None:
        for seat in SEATS:
            received = ciphertexts(self.steps["pass"][(seat - self.distance) % 4]["cards"], 3)
            self.slots[seat].update(zip(self.steps["choose"][seat]["slots"], received, strict=True))

    def check_ready(self, seat: int, step: Fields) -> None:
        slots = list(self.slots[seat].values())
        if self.distance:
            before, slots = slots, ciphertexts(step["cards"], 13)
            check_shuffle(self.context("hand", seat), self.key(seat), before, slots, step["shuffle_proof"])
        else:
            require(not step["cards"] and not step["shuffle_proof"], "a hold hand is shuffled")
        if self.tricks.shooter_opens:
            require(
                not step["has_two"] and not step["proof"],
                "the two of clubs is spoken of, but the shooter opens",
            )
        else:
            shown = CARDS[0] if step["has_two"] else IDENTITY
            self.check_proof("two", seat, [holds_only(slots, shown, range(1, 52))], step["proof"])

    def take_up(self) -> None:
        for seat, step in self.steps["ready"].items():
            if self.distance:
                self.slots[seat] = dict(enumerate(ciphertexts(step["cards"], 13)))
            if step["has_two"]:
                self.tricks.turn = seat

    def check_play(self, seat: int, step: Fields) -> None:
        require(step["slot"] in self.slots[seat], "the slot was played before")
        denied = self.tricks.denied(step["card"])
        a, c = self.slots[seat][step["slot"]]
        relations: list[Relation] = [(subtract(c, CARDS[step["card"]]), [(0, a)])]
        if denied:
            allowed = sorted(DECK - denied - self.tricks.played)
            relations.append(holds_only(list(self.slots[seat].values()), IDENTITY, allowed))
        self.check_proof("play", seat, relations, step["proof"])
