"""Playing a round: a deal four times over, or a whole game."""

from collections.abc import Sequence
from time import perf_counter
from typing import cast

from p2phearts.api import events as ev
from p2phearts.api.listings import Failure
from p2phearts.engine import SEATS, Card, Game, MoonChoice, Seat, View, receiver

from .dealing import bot_seed, deal
from .match import BOT, RIVAL, Match, Round, Tally
from .players import Choice, Player

LONGEST_GAME = 5000
"""Hands. Bots that keep shooting the moon and deducting would never reach the limit."""

# The names do not give away which seat is the odd one out, so three rivals cannot gang up on it.
_OCCUPANTS = tuple(ev.Occupant(f"Seat {seat}", bot=True, run_by=seat) for seat in SEATS)


async def play_round(match: Match, players: Sequence[Player], number: int) -> Round:
    """`players` are the bot and then its three rivals."""
    if match.rounds == "deals":
        table = _Table(players, match.seed, game_number=0)
        score = await _play_deal(table, Game(match.rules, number))
    else:
        table = _Table(players, match.seed, game_number=number)
        score = await _play_game(table, Game(match.rules), own=(number - 1) % 4)
    return Round(number, score, tuple(table.sheet), table.sides)


async def _play_deal(table: "_Table", game: Game) -> float:
    lead = 0
    for own in SEATS:
        table.seat_bot(own)
        totals = (await table.play_hand(game)).totals
        lead += sum(total - totals[own] for total in totals)
    # Three rivals in each of four hands.
    return lead / 12


async def _play_game(table: "_Table", game: Game, own: Seat) -> float:
    table.seat_bot(own)
    while not game.over:
        if game.number > LONGEST_GAME:
            raise Failure(f"A game had not ended after {LONGEST_GAME:,} hands. Try a lower limit with --to.")
        game = await table.play_hand(game)
    table.tell_all(ev.Over(game.totals, game.winners, record=""))
    return (own in game.winners) / len(game.winners)


class _Table:
    """Holds all the cards of a round, and shows each player only its seat's."""

    def __init__(self, players: Sequence[Player], seed: int, game_number: int) -> None:
        self.sheet: list[tuple[int, int, int, int]] = []
        self.sides = (Tally(), Tally())
        self._players = players
        self._seed = seed
        self._game_number = game_number
        self._own = 0

    def seat_bot(self, own: Seat) -> None:
        """Puts the bot in a seat, and its rivals after it."""
        self._own = own
        for seat in SEATS:
            self._player(seat).tell(ev.Seated(seat, 0, _OCCUPANTS))

    def tell_all(self, event: ev.Event) -> None:
        for player in self._players:
            player.tell(event)

    async def play_hand(self, game: Game) -> Game:
        held = list(deal(self._seed, self._game_number, game.number))
        for seat in SEATS:
            self._player(seat).tell(
                ev.Dealt(game.number, game.direction, game.totals, held[seat], game.shooter)
            )
        gave, received = await self._pass(game, held)
        held = [tuple(sorted({*held[seat], *received[seat]} - {*gave[seat]})) for seat in SEATS]

        hand = game.begin(game.leader(held))

        async def ask(seat: Seat) -> Choice:
            return await self._ask(View(seat, game, held[seat], hand, gave[seat], received[seat]))

        while not hand.done:
            seat = hand.turn
            card = cast("Card", await ask(seat))
            assert card in hand.legal(held[seat])
            held[seat] = tuple(other for other in held[seat] if other != card)
            hand = hand.after(card)
            self.tell_all(ev.Played(game.number, seat, card))
            if not hand.trick.cards:
                self.tell_all(ev.Trick(game.number, hand.turn, hand.points))

        chooser = game.chooser(hand)
        score = game.score(hand, None if chooser is None else cast("MoonChoice", await ask(chooser)))
        after = game.after(score)
        self.tell_all(ev.Scored(game.number, score.points, after.totals, score.moon))
        self.sheet.append(cast("tuple[int, int, int, int]", score.points))
        if score.moon:
            self._tally(score.moon.seat).moons += 1
        return after

    async def _pass(
        self, game: Game, held: Sequence[tuple[Card, ...]]
    ) -> tuple[list[tuple[Card, ...]], list[tuple[Card, ...]]]:
        """By seat, the cards given and the cards received."""
        gave: list[tuple[Card, ...]] = [()] * 4
        received = gave.copy()
        if game.direction != "hold":
            for seat in SEATS:
                cards = cast("tuple[Card, ...]", await self._ask(View(seat, game, held[seat])))
                gave[seat] = received[receiver(seat, game.direction)] = cards
            for seat in SEATS:
                self._player(seat).tell(ev.Received(game.number, gave[seat], received[seat]))
        return gave, received

    async def _ask(self, view: View) -> Choice:
        seed = bot_seed(self._seed, self._game_number, view.game.number, view.seat)
        began = perf_counter()
        choice = await self._player(view.seat).choose(view, seed)
        took = perf_counter() - began
        tally = self._tally(view.seat)
        tally.moves += 1
        tally.seconds += took
        tally.slowest = max(tally.slowest, took)
        return choice

    def _player(self, seat: Seat) -> Player:
        return self._players[(seat - self._own) % 4]

    def _tally(self, seat: Seat) -> Tally:
        return self.sides[BOT if seat == self._own else RIVAL]
