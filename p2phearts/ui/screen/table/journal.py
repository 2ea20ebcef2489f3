"""What the player is told in passing: the chat, the table's news, and why something was not allowed."""

from collections import deque
from dataclasses import dataclass

from p2phearts.api import events as ev
from p2phearts.api.scene import NO_HINT_DUE, Scene
from p2phearts.client import wording
from p2phearts.engine import JACK, QUEEN, giver

from ..cards import arranged

LONGEST_LOG = 200
NOT_YET = "It is not your turn yet."


@dataclass(frozen=True, slots=True)
class Line:
    speaker: str | None
    """None when the table itself speaks."""
    text: str


class Journal:
    def __init__(self) -> None:
        self.log: deque[Line] = deque(maxlen=LONGEST_LOG)
        self.scrolled = 0
        """How many rows back the log is being read."""
        self.refusal = ""
        """Why the last key did not do what was meant. It goes with the next one."""
        self.alert = ""
        """Trouble at the table. It stays until the player's next move."""
        self.news = ""

    def moved_on(self) -> None:
        self.refusal = self.alert = self.news = ""

    def note(self, event: ev.Event, before: Scene, after: Scene) -> None:
        match event:
            case ev.Said(speaker, text):
                self.log.append(Line(speaker, text))
            case ev.Refused(why):
                self.refusal = why
            case ev.Notice(text):
                self._warn(f"{text} (It is in the menu: Esc.)" if event.offer else text)
            case ev.Voided(number, why):
                self.news = ""
                self._warn(f"Hand {number} does not count and is dealt again: {why}")
            case ev.Cheated(why=why):
                # The reason names the cheat, whose seat may by now be a bot's.
                self._warn(f"Caught cheating: {why}")
            case ev.Away(seat):
                self._tell(f"{wording.name(after, seat)} is away.")
            case ev.Back(seat):
                self._tell(f"{wording.name(after, seat)} is back.")
            case ev.Seated() if before.seated:
                self._note_seating(before, after)
            case ev.Gathering(watchers):
                for watcher in sorted({*watchers} - {*before.gathering.watchers}):
                    self._tell(f"{watcher} is watching.")
            case ev.Table() if before.table is None:
                # What was said on the way in, such as "You have knocked", is over.
                self.alert = ""
                self.log.clear()
            case ev.Received(cards=cards) if after.game and after.you is not None:
                seat = giver(after.you, after.game.direction)
                received = wording.listed([wording.short(card) for card in arranged(cards)])
                self.news = f"{wording.name(after, seat)} passed you {received}."
            case ev.Played() if after.hand and after.hand.broken and not (before.hand and before.hand.broken):
                self.news = "Hearts are broken."
            case ev.Trick(winner=winner) if after.hand and after.hand.tricks:
                hand = after.hand
                big = [card for card in (QUEEN, JACK) if card in hand.tricks[-1].cards and hand.worth([card])]
                if big:
                    taken = wording.listed([f"the {card.words}" for card in big])
                    self.news = f"{wording.name(after, winner)} took {taken}."
            case ev.Scored():
                self.moved_on()
            case ev.Dealt() | ev.CaughtUp():
                self.news = ""
            case ev.Ask("pass" | "play" | "moon") if self.refusal in (NOT_YET, NO_HINT_DUE):
                self.refusal = ""
            case _:
                pass

    def _note_seating(self, before: Scene, after: Scene) -> None:
        were, are = _people(before), _people(after)
        for person in sorted(are - were):
            self._tell(f"{person} sat down.")
        for person in sorted(were - are):
            self._tell(f"{person} got up.")
        if were - are and after.you is None and before.you is None:
            self.news = "A seat has come free. Press s to take it."
        elif after.you is not None and before.you is None:
            self.news = ""

    def _tell(self, text: str) -> None:
        self.log.append(Line(None, text))

    def _warn(self, text: str) -> None:
        self.refusal, self.alert = "", text
        self._tell(text)


def _people(scene: Scene) -> set[str]:
    seats = scene.seated.seats if scene.seated else ()
    return {sitter.name for sitter in seats if sitter and not sitter.bot}
