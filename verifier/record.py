"""A record as a whole: its file, its sitting's signatures, its chains, and the verdict."""

import hashlib

from verifier.encoding import Fields, InvalidError, decode, digest, encode, require
from verifier.game import Game, entry_hash
from verifier.proofs import check_signature
from verifier.schema import RECORD

MAGIC = b"p2phearts record\n"
HEADER = MAGIC + (1).to_bytes(2, "big")
LARGEST = 64 * 2**20


def read(data: bytes) -> Fields:
    require(len(data) <= LARGEST, "the file is over 64 MiB")
    require(data.startswith(MAGIC), "the file is not a record")
    require(data.startswith(HEADER), "the record's format is not version 1")
    require(hashlib.sha256(data[:-32]).digest() == data[-32:], "the checksum is wrong")
    return decode(data[len(HEADER) : -32], RECORD, "the record")


def check_sitting(table: bytes, sitting: Fields) -> None:
    proposal = sitting["proposal"]
    keys = [person["key"] for person in proposal["company"] if person]
    first = proposal["follows"] is None and not proposal["cut"] and proposal["terms"] is not None
    require(first, "the sitting is not a first sitting")
    require(
        table == proposal["table"] == digest("table", proposal["proposer"])[:16],
        "the table is not the host's",
    )
    require(proposal["proposer"] in keys, "the host does not sit")
    require(len(set(keys)) == len(keys), "one key has two seats")
    sitting_id = digest("proposal", encode(proposal))
    for seat, (person, signature) in enumerate(zip(proposal["company"], sitting["signatures"], strict=True)):
        if person is None:
            require(signature is None, f"the bot in seat {seat} has a signature")
        else:
            require(signature is not None, f"seat {seat} has not signed the sitting")
            check_signature(person["key"], sitting_id, signature, f"seat {seat} of the sitting")


def check_entry(entry: Fields, what: str) -> bytes:
    """The hash of an entry whose signature is good."""
    signed = entry_hash(entry)
    check_signature(entry["author"], signed, entry["signature"], what)
    return signed


def check_chains(game: Game, entries: list[Fields]) -> None:
    seat, number, head = -1, 0, game.sitting
    for entry in entries:
        require(entry["sitting"] == game.sitting, "an entry is of another sitting")
        require(entry["author"] in game.chains, "an entry's author does not sit")
        author = game.chains[entry["author"]].seat
        require(author >= seat, "the entries are not in seat order")
        if author > seat:
            seat, number, head = author, 0, game.sitting
        number += 1
        what = f"entry {entry['number']} of seat {seat}"
        require(
            entry["number"] == number and entry["previous"] == head, f"{what} does not continue its chain"
        )
        head = check_entry(entry, what)


def replay(record: Fields) -> Game:
    """The game as far as the record takes it."""
    require(len(record["sittings"]) == 1, "a record of several sittings is outside this verifier's scope")
    require(not record["forks"], "a record with forks is outside this verifier's scope")
    check_sitting(record["table"], record["sittings"][0])
    game = Game(record["sittings"][0]["proposal"])
    check_chains(game, record["entries"])
    game.replay(record["entries"])
    return game


def verify(record: Fields) -> Game:
    """The finished game, if nothing is wrong with its record."""
    game = replay(record)
    if cheats := game.cheats():
        seat, by, entry, reason = cheats[0]
        found = f"its entry {entry}" if by == "fault" else f"the {by}"
        raise InvalidError(f"seat {seat} cheated, as {found} shows: {reason}")
    require(game.over, f"the game stops unfinished in hand {game.hand}")
    for chain in game.chains.values():
        if chain.pending:
            raise InvalidError(f"entry {chain.pending[0]['number']} of seat {chain.seat} cannot be applied")
    return game
