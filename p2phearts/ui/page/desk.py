"""What a person can look up or set wherever they are: help, their settings, and finished hands."""

import asyncio
from collections.abc import Callable

from p2phearts.client.actions import Refusal
from p2phearts.client.coaching import Critic
from p2phearts.client.review import Bookmark
from p2phearts.client.services import Preferences
from p2phearts.engine import Rules

from . import taps
from .views import reference, review
from .window import STALE, Json, Kind, Tap


class Desk:
    TAPS = ("help", "settings", "set", "name", "review", "slips")

    def __init__(
        self, kind: Kind, preferences: Preferences, critic: Critic, on_set: Callable[[], object]
    ) -> None:
        self._is_own = kind == "own"
        self._preferences = preferences
        self._critic = critic
        self._on_set = on_set
        # However often a page asks, one thread at a time thinks for it.
        self._judging = asyncio.Lock()

    async def take(self, tap: Tap, rules: Rules, place: Bookmark | None) -> Json:
        """`place` has the hands that there are to review. Raises Refusal."""
        match tap.do:
            case "help":
                return reference.help_on(rules)
            case "review" | "slips":
                return await self._review(tap, place)
            case "set":
                choice = reference.SETTINGS[taps.one_of(tap, "setting", reference.SETTINGS)]
                self._change(**{choice.field: taps.one_of(tap, "value", choice.values)})
            case "name" if self._is_own:
                self._change(name=taps.name(tap))
            case "name":
                raise Refusal(STALE)
        return reference.settings(self._preferences, is_own=self._is_own)

    def _change(self, **changes: object) -> None:
        self._preferences.change(**changes)
        self._on_set()

    async def _review(self, tap: Tap, place: Bookmark | None) -> Json:
        if place is None or not place.hands:
            raise Refusal("No hand has been played to its end.")
        numbers = [hand.game.number for hand in place.hands]
        place.go_to(numbers.index(taps.one_of(tap, "hand", numbers)))
        if tap.do == "review":
            return review.view(place)
        hand, you = place.review, place.seat
        async with self._judging:
            return review.costliest(hand, you, await self._critic.slips(hand, you))
