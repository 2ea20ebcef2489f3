"""What the player is told in passing: the chat, the table's news, and why something was not allowed."""

from collections import deque

from p2phearts.api import events as ev
from p2phearts.api.scene import NO_HINT_DUE, NOT_YET
from p2phearts.client import news, wording

from ..cards import arranged

LONGEST_LOG = 200


class Journal:
    def __init__(self) -> None:
        self.log: deque[ev.Said | str] = deque(maxlen=LONGEST_LOG)
        """Chat, and what the table itself says."""
        self.scrolled = 0
        """How many rows back the log is being read."""
        self.refusal = ""
        """Why the last key did not do what was meant. It goes with the next one."""
        self.alert = ""
        """Trouble at the table. It stays until the player's next move."""
        self.news = ""

    def moved_on(self) -> None:
        self.refusal = self.alert = self.news = ""

    def note(self, item: news.News) -> None:
        scene = item.scene
        match item.what:
            case ev.Said() as said:
                self.log.append(said)
            case ev.Refused(why):
                self.refusal = why
            case ev.Notice(text, offer):
                self._warn(f"{text} (It is in the menu: Esc.)" if offer else text)
            case news.Remark(text, alarming):
                (self._warn if alarming else self.log.append)(text)
            case news.Sign.ARRIVED:
                self.alert = ""  # What was said on the way in, such as "You have knocked", stays in the log.
            case news.Sign.ONLINE:
                self.alert = ""
                self.log.append("You are back online.")
            case news.NewTerms(_, new) if new.amended:
                self.log.append(f"Hints are {'on' if new.hints else 'off'}.")
            case news.SatDown(seat, moved=False):
                self.log.append(f"{wording.name(scene, seat)} sat down.")
                self.news = "" if seat == scene.you else self.news
            case news.Sign.SEAT_FREED:
                self.news = "A seat has come free. Press s to take it."
            case news.Gift(giver, cards):
                received = wording.listed([wording.short(card) for card in arranged(cards)])
                self.news = f"{wording.name(scene, giver)} passed you {received}."
            case news.Sign.HEARTS_BROKEN:
                self.news = "Hearts are broken."
            case news.Taken(hand) if prizes := wording.prizes_in(hand, hand.tricks[-1]):
                self.news = f"{wording.name(scene, hand.tricks[-1].winner)} took {prizes}."
            case news.PlayedForYou(card):
                self.moved_on()
                self.news = f"The {card.words} was played for you."
            case ev.Scored():
                self.moved_on()
            case ev.Dealt() | ev.CaughtUp():
                self.news = ""
            case ev.Ask("pass" | "play" | "moon") if self.refusal in (NOT_YET, NO_HINT_DUE):
                self.refusal = ""
            case _:
                pass

    def _warn(self, text: str) -> None:
        self.refusal, self.alert, self.news = "", text, ""
        self.log.append(text)
