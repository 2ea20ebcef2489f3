"""Hints, and the choices that cost the most, from the hard bot.

The bots are imported on first use, so that neither the first screen nor a peer that never asks pays for them.
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from p2phearts.engine import Card

if TYPE_CHECKING:
    from p2phearts.api.advice import Advice, Slip
    from p2phearts.api.review import Review
    from p2phearts.engine import Choice, Seat, View

_LEAST_COST = 0.9
"""In points. Anything less is within the bot's own error."""
_THINKER = ThreadPoolExecutor(1, "coach")
"""A thread keeps the megabytes that a search took, so one searches for everyone, a move at a time."""


class Coach:
    def hint(self, view: View) -> Advice:
        from p2phearts.api.advice import Advice
        from p2phearts.bots import STEADY, choose
        from p2phearts.bots.reasons import reason

        choice = _THINKER.submit(choose, "hard", view, STEADY).result()
        why = reason(view, choice)
        if isinstance(choice, str):
            return Advice(why, choice=choice)
        return Advice(why, choice if isinstance(choice, tuple) else (choice,))

    def slip(self, view: View, played: Choice) -> Slip | None:
        from p2phearts.api.advice import Slip
        from p2phearts.bots.hard.judging import regret
        from p2phearts.bots.reasons import FALLBACK, reason

        if isinstance(played, Card) and len(view.legal) == 1:
            return None
        better, cost = _THINKER.submit(regret, view, played).result()
        if cost < _LEAST_COST:
            return None
        why = reason(view, better)
        telling = why not in (FALLBACK, reason(view, played))
        trick = min(len(view.hand.tricks) + 1, 13) if view.hand else 0
        return Slip(view.seat, trick, played, better, round(cost), why if telling else "")

    def slips(self, review: Review, seat: Seat) -> tuple[Slip, ...]:
        return tuple(slip for view, played in review.choices(seat) if (slip := self.slip(view, played)))
