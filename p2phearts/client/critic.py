"""Finding a hand's costliest plays in the background, for the review and the replay."""

from functools import partial

from p2phearts.api.advice import Slip, costliest
from p2phearts.api.review import Review
from p2phearts.engine import Seat

from .errands import Errands
from .services import Coach


class Critic:
    def __init__(self, coach: Coach, errands: Errands) -> None:
        self._coach = coach
        self._errands = errands
        self._found: dict[tuple[Review, Seat], tuple[Slip, ...]] = {}
        self._busy = False

    def slips(self, review: Review, you: Seat | None) -> tuple[Slip, ...] | None:
        """None until they are known. The screen is then drawn again, and so asks again."""
        found: list[Slip] = []
        for seat in review.judged(you):
            if (slips := self._found.get((review, seat))) is None:
                # One at a time, so that leafing through a replay leaves no queue of hands gone by.
                if not self._busy:
                    self._busy = True
                    work = partial(self._coach.slips, review, seat)
                    self._errands.send(work, partial(self._keep, review, seat))
                return None
            found += slips
        return costliest(found)

    def _keep(self, review: Review, seat: Seat, slips: tuple[Slip, ...]) -> None:
        self._found[review, seat], self._busy = slips, False
