"""A peer's phase, and the one table of what changes it.

    KNOCKING → ARRIVING → LOBBY → PLAYING ⇄ RESEATING
                   │               ↑↓   └──→ OVER, ADJOURNING ──┐
                   └────────→ CATCHING_UP                       ├─→ CLOSED
    from any but those two:  LEAVING_UNTOLD ⇄ LEAVING ──────────┘

The phase says what the player is told and asked, and what the peer waits for. It does not say whether the
peer may write: a signature on a proposal binds in every phase, so the writer asks `Position.frozen`.
"""

from collections.abc import Mapping
from enum import Enum, auto


class Phase(Enum):
    KNOCKING = auto()
    """It has no admission."""
    ARRIVING = auto()
    """It is admitted, and has been shown neither a lobby nor a sitting."""
    LOBBY = auto()
    CATCHING_UP = auto()
    """It applies the log in silence, and will then tell the latest hand from its start."""
    PLAYING = auto()
    """It follows the game and tells it, from a seat or as a spectator."""
    RESEATING = auto()
    """It has signed a proposal, and waits for a sitting."""
    LEAVING = auto()
    """Its person has left. It stays until the others know."""
    LEAVING_UNTOLD = auto()
    """The same, while it has yet to catch up."""
    OVER = auto()
    """It has told the result. It stays until the others have it."""
    ADJOURNING = auto()
    """All have agreed to stop for now. It stays until the others know."""
    CLOSED = auto()
    """It takes no more input."""

    @property
    def tells(self) -> bool:
        """Whether the player is told things as they happen."""
        return self in _TELLING

    @property
    def asks(self) -> bool:
        """Whether the player may be asked anything."""
        return self in _ASKING

    @property
    def leaving(self) -> bool:
        return self is Phase.LEAVING or self is Phase.LEAVING_UNTOLD


_ASKING = (Phase.PLAYING, Phase.RESEATING, Phase.LOBBY)
_TELLING = (*_ASKING, Phase.LEAVING, Phase.OVER, Phase.ADJOURNING)


class Trigger(Enum):
    ADMITTED = auto()
    SHOWN_LOBBY = auto()
    ENTERED_SITTING = auto()
    CAUGHT_UP = auto()
    LOST_TRACK = auto()
    """What the player has been told does not lead to the game as it stands."""
    FROZEN = auto()
    THAWED = auto()
    RESULT_TOLD = auto()
    ADJOURNED = auto()
    LEFT = auto()
    CLOSED = auto()


TRANSITIONS: Mapping[Phase, Mapping[Trigger, Phase]] = {
    Phase.KNOCKING: {
        Trigger.ADMITTED: Phase.ARRIVING,
        Trigger.LEFT: Phase.LEAVING_UNTOLD,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.ARRIVING: {
        Trigger.SHOWN_LOBBY: Phase.LOBBY,
        Trigger.ENTERED_SITTING: Phase.CATCHING_UP,
        Trigger.LEFT: Phase.LEAVING_UNTOLD,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.LOBBY: {
        Trigger.ENTERED_SITTING: Phase.PLAYING,
        Trigger.LEFT: Phase.LEAVING,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.CATCHING_UP: {
        Trigger.CAUGHT_UP: Phase.PLAYING,
        Trigger.LEFT: Phase.LEAVING_UNTOLD,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.PLAYING: {
        Trigger.FROZEN: Phase.RESEATING,
        Trigger.LOST_TRACK: Phase.CATCHING_UP,
        Trigger.RESULT_TOLD: Phase.OVER,
        Trigger.ADJOURNED: Phase.ADJOURNING,
        Trigger.LEFT: Phase.LEAVING,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.RESEATING: {
        Trigger.THAWED: Phase.PLAYING,
        Trigger.LOST_TRACK: Phase.CATCHING_UP,
        Trigger.RESULT_TOLD: Phase.OVER,
        Trigger.ADJOURNED: Phase.ADJOURNING,
        Trigger.LEFT: Phase.LEAVING,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.LEAVING: {
        Trigger.LOST_TRACK: Phase.LEAVING_UNTOLD,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.LEAVING_UNTOLD: {
        Trigger.CAUGHT_UP: Phase.LEAVING,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.OVER: {
        Trigger.LEFT: Phase.CLOSED,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.ADJOURNING: {
        Trigger.LEFT: Phase.CLOSED,
        Trigger.CLOSED: Phase.CLOSED,
    },
    Phase.CLOSED: {},
}
"""A trigger that a phase does not list changes nothing. Other peers cause most, so none can be an error."""


class Lifecycle:
    def __init__(self) -> None:
        self.phase = Phase.KNOCKING
        self.failure: str | None = None
        """Why the peer closed, if its person did not choose to and the game did not end."""

    def on(self, trigger: Trigger) -> None:
        self.phase = TRANSITIONS[self.phase].get(trigger, self.phase)

    def close(self, failure: str | None = None) -> None:
        """The first reason stands."""
        if self.phase is not Phase.CLOSED:
            self.failure = failure
            self.on(Trigger.CLOSED)
