"""Playing a round: a deal four times over, or a whole game."""

from collections.abc import Sequence
from time import perf_counter
from typing import cast

from p2phearts.api import events as ev
from p2phearts.api.listings import Failure
from p2phearts.engine import SEATS, Card, Choice, FaceUp, Game, Seat, View

from .match import BOT, RIVAL, Match, Round, Tally
from .players import Player
from .seeds import bot_seed, cards_of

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
        position = FaceUp.dealt(game, cards_of(self._seed, self._game_number, game.number))
        for seat, cards in enumerate(position.held):
            self._player(seat).tell(ev.Dealt(game.number, game.direction, game.totals, cards, game.shooter))
        while position.due:
            seat = position.turn
            choice = await self._ask(position.view(seat))
            position = position.after(choice)
            self._tell_choice(seat, choice, position)

        score = position.score
        after = game.after(score)
        self.tell_all(ev.Scored(game.number, score.points, after.totals, score.moon))
        self.sheet.append(cast("tuple[int, int, int, int]", score.points))
        if score.moon:
            self._tally(score.moon.seat).moons += 1
        return after

    def _tell_choice(self, seat: Seat, choice: Choice, after: FaceUp) -> None:
        number, hand = after.game.number, after.hand
        if hand is None:
            return
        if isinstance(choice, tuple):
            for view in map(after.view, SEATS):
                self._player(view.seat).tell(ev.Received(number, view.gave, view.received))
        elif isinstance(choice, Card):
            self.tell_all(ev.Played(number, seat, choice))
            if not hand.trick.cards:
                self.tell_all(ev.Trick(number, hand.turn, hand.points))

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
