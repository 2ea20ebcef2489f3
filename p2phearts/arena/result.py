"""A match's figures, for scripts and for people."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from .match import BOT, RIVAL, SIDES, Match, Round

_FEWEST_TO_JUDGE = 20
"""With fewer rounds the standard error is itself too rough to go by."""


@dataclass(frozen=True, slots=True)
class Result:
    match: Match
    count: int
    mean: float
    """The gap, or the win rate."""
    stderr: float | None
    """None after a single round."""
    hands: int
    moons: tuple[int, ...]
    ms_per_move: tuple[float, ...]
    slowest_ms: tuple[float, ...]

    @staticmethod
    def of(match: Match, rounds: Sequence[Round]) -> "Result":
        scores = [played.score for played in rounds]
        sides = [[played.sides[side] for played in rounds] for side in SIDES]
        return Result(
            match,
            count=len(rounds),
            mean=fmean(scores),
            stderr=stdev(scores) / sqrt(len(scores)) if len(scores) > 1 else None,
            hands=sum(len(played.points) for played in rounds),
            moons=tuple(sum(tally.moons for tally in side) for side in sides),
            ms_per_move=tuple(
                _ms(sum(tally.seconds for tally in side) / max(1, sum(tally.moves for tally in side)))
                for side in sides
            ),
            slowest_ms=tuple(_ms(max(tally.slowest for tally in side)) for side in sides),
        )

    def fields(self) -> dict[str, object]:
        return {
            self.match.rounds: self.count,
            "gap" if self.match.rounds == "deals" else "win_rate": self.mean,
            "stderr": self.stderr,
            "ms_per_move": self.ms_per_move,
            "slowest_ms": self.slowest_ms,
            "moons": self.moons,
            "hands": self.hands,
            "seed": self.match.seed,
        }

    def lines(self) -> list[str]:
        match = self.match
        rounds = match.rounds if self.count > 1 else match.rounds.removesuffix("s")
        return [
            f"{match.bots[BOT]} against three of {match.bots[RIVAL]}",
            f"{self.count:,} {rounds} ({self.hands:,} hands), {match.rules.name} to {match.rules.to}, "
            f"seed {match.seed}",
            "",
            *self._verdict(),
            "",
            f"{'':<8}{'Moons':>7}{'ms a move':>12}{'Slowest':>10}",
            *(
                f"{name:<8}{self.moons[side]:>7,}{self.ms_per_move[side]:>12,.2f}{self.slowest_ms[side]:>10,.1f}"
                for side, name in zip(SIDES, ("Bot", "Rivals"), strict=True)
            ),
        ]

    def _verdict(self) -> list[str]:
        error = self.stderr
        if self.match.rounds == "deals":
            even, spread = 0.0, "" if error is None else f" ± {error:.2f}"
            figure = f"Gap: {self.mean:+.2f}{spread} points a hand (more is better)"
        else:
            even, spread = 0.25, "" if error is None else f" ± {error:.1%}"
            figure = f"Wins: {self.mean:.1%}{spread} of games (25% is even)"
        if error is None or self.count < _FEWEST_TO_JUDGE or abs(self.mean - even) <= 2 * error:
            return [figure, "That does not show which is stronger."]
        return [figure, f"The bot is {'stronger' if self.mean > even else 'weaker'} than its rivals."]


def _ms(seconds: float) -> float:
    return round(1000 * seconds, 4)
