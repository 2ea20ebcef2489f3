"""The felt: the seats, the trick and the player's cards.

A seat is given as `at`, its place round the table: 0 is at the bottom, and the rest follow clockwise.
"""

import secrets
from collections import deque
from collections.abc import Iterable
from functools import partial
from itertools import count

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.advice import Advice
from p2phearts.api.scene import Scene
from p2phearts.api.settings import Settings
from p2phearts.client import felt, glossary, outcome, wording
from p2phearts.client.actions import Action, Offer
from p2phearts.client.caution import Doubt
from p2phearts.client.coaching import still_out
from p2phearts.client.cues import TUNES, Cue
from p2phearts.client.manner import Manner
from p2phearts.client.news import News, NewTerms, PlayedForYou, Remark, Taken, TakenBack
from p2phearts.client.snapshot import Snapshot
from p2phearts.engine import JACK, QUEEN, SEATS, Card, Seat, Trick, giver, receiver
from p2phearts.ui.cells import clip

from ..window import Json
from . import study
from .buttons import button


class Asides:
    """What the felt shows that was news once, and is in no snapshot."""

    def __init__(self, manner: Manner) -> None:
        self.manner = manner
        self._passed: dict[tuple[Card, ...], tuple[Card, ...]] = {}
        """The latest pass, by the cards that it was chosen from."""
        self.line: Json | None = None
        """The latest chat, or the table's latest alarm."""
        self.note_on_play = ""
        """What was played for the player, or taken back by them."""
        self.wrong = ""
        """In a lesson, why the last answer was not the one."""
        self.telling = secrets.randbelow(2**40)
        """It changes when the table does not follow from what it was, so that the page moves nothing."""
        self.cues: deque[Json] = deque(maxlen=3)
        """The latest few, since a slow page is not sent every view."""
        self._cue_ids = count(1)

    def sound(self, cue: Cue) -> None:
        self.cues.append({"id": next(self._cue_ids), "name": cue.value, "notes": TUNES[cue]})

    def answered(self, scene: Scene, action: Action) -> None:
        if isinstance(action, cmd.Pass | cmd.Play | cmd.Moon | cmd.Continue | cmd.Again):
            self.wrong = self.note_on_play = ""
        if isinstance(action, cmd.Pass):
            self._passed = {scene.cards: action.cards}

    def on_their_way(self, scene: Scene) -> tuple[Card, ...]:
        """The player's pass, which the scene still counts among their cards until everyone has passed."""
        return () if scene.asked("pass") or scene.hand else self._passed.get(scene.cards, ())

    def note(self, item: News) -> None:
        match item.what:
            case ev.Said(name, text):
                self.line = {"name": self.manner.called(name), "text": text}
            case Remark(text, alarming=True):
                self.line = {"name": "", "text": text}
            case PlayedForYou(card):
                self.note_on_play = f"The {card.words} was played for you."
            case TakenBack(text):
                self.note_on_play, self._passed = text, {}
                self.telling += 1
            case ev.Refused(why):
                self.wrong = why
            case NewTerms() if item.scene.is_lesson:
                self._passed = {}
                self.telling += 1
            case Taken() | ev.Dealt() | ev.CaughtUp():
                self.note_on_play = ""
            case _:
                pass


def view(now: Snapshot, settings: Settings, asides: Asides) -> Json:
    scene, hand = now.scene, now.scene.hand
    on_table = now.finished_trick or (hand.trick if hand else None)
    passed = asides.on_their_way(scene)
    asked = next((what for what in ("pass", "play", "moon") if scene.asked(what)), "")
    seats = wording.clockwise(scene.you)
    # A lesson shows no scores until there is something to count.
    counts = not scene.is_lesson or any(any(felt.running_score(scene, seat)) for seat in seats)
    return {
        "telling": asides.telling,
        "cues": list(asides.cues),
        "aim": glossary.aim(scene.table.rules) if scene.table else "",
        "practice": study.practice(scene, aside=bool(asides.manner.back_to)),
        "lesson": study.lesson(scene, asked, asides.wrong),
        "shown": scene.shown and [_codes(scene.shown[seat]) for seat in seats],
        "four": settings.colours == "four",
        "number": scene.game.number if scene.game else 0,
        "seated": scene.you is not None,
        "seats": [_seat(now, seat, scores=counts and (settings.scores or scene.is_lesson)) for seat in seats],
        "pass": _pass(scene, scene.gave or passed),
        "begun": bool(hand and hand.played),
        "broken": bool(hand and hand.broken),
        "remarks": _remarks(scene),
        "trick": _trick(scene, on_table),
        "last": _trick(scene, felt.last_trick(now)),
        "out": _tracker(scene) if settings.tracker and not (scene.shown or scene.is_lesson) else None,
        "cards": _codes(set(scene.cards).difference(passed)),
        "asked": asked,
        "barred": {
            str(card): why
            for card in scene.cards
            if asked == "play" and (why := scene.refusal(cmd.Play(card)))
        },
        "prompts": [felt.passing(chosen) for chosen in range(4)] if asked == "pass" else [_prompt(now)],
        "note": asides.note_on_play or _gift(scene),
        "told": _told(now),
        "hint": _hint(now.hint) or _doubt(now.doubt),
        "buttons": [button(offer) for offer in _at_hand(now)],
        "moon": _moon(now),
    }


def at(scene: Scene, seat: Seat) -> int:
    return wording.clockwise(scene.you).index(seat)


def _at_hand(now: Snapshot) -> list[Offer]:
    """The buttons, with the way on last. The way back from a step aside is in the bar."""
    offers = (*now.offered("hint"), *now.offered("button")) if now.stage in ("hand", "moon") else ()
    return sorted(
        (offer for offer in offers if offer.word != "menu"), key=lambda offer: offer.word == "continue"
    )


def _codes(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in felt.arranged(cards)]


def _seat(now: Snapshot, seat: Seat, *, scores: bool) -> Json:
    scene = now.scene
    points, total = felt.running_score(scene, seat)
    prizes = outcome.hearts_and_prizes(scene.hand, seat)[1] if scene.hand else []
    absence = "away" if wording.is_away(scene, seat) else "asleep" if wording.is_asleep(scene, seat) else ""
    carrier = wording.carrier(scene, seat)
    # Until a lesson has totals, one number with its name is easier than two without.
    only_points = scene.is_lesson and not any(felt.running_score(scene, each)[1] for each in SEATS)
    words = f"{points} point{'s' * (points != 1)}".replace("-", "\N{MINUS SIGN}") * only_points
    return {
        "seat": seat,
        "name": wording.name(scene, seat),
        "monogram": wording.monogram(scene, seat),
        "role": wording.role(scene, seat),
        "brief": absence or (f"via {carrier}" if carrier else "bot" * wording.is_bot(scene, seat)),
        "absent": bool(absence),
        "turn": felt.is_awaited(now, seat),
        "held": felt.cards_held(scene, seat),
        "score": {"total": total, "points": points, "prizes": _codes(prizes), "words": words}
        if scores
        else None,
    }


def _pass(scene: Scene, gave: Iterable[Card]) -> Json | None:
    if scene.game is None:
        return None
    direction, bottom = scene.game.direction, scene.you or 0
    return {
        "label": "No pass" if direction == "hold" else f"Pass {direction}",
        "to": at(scene, receiver(bottom, direction)),
        "from": at(scene, giver(bottom, direction)),
        "due": scene.hand is None
        and bool(scene.asked("pass") or (scene.waiting and scene.waiting.what == "pass")),
        "gave": _codes(gave),
        "received": _codes(scene.received),
    }


def _remarks(scene: Scene) -> list[str]:
    watching = len(wording.watchers(scene))
    unchecked = [f"Unchecked, {scene.checking}%"] * (scene.checking is not None)
    return [*["Offline"] * scene.offline, *unchecked, *[f"{watching} watching"] * bool(watching)]


def _trick(scene: Scene, trick: Trick | None) -> Json | None:
    if trick is None or scene.hand is None or not trick.cards:
        return None
    taken = len(trick.cards) == 4
    return {
        "plays": [{"at": at(scene, seat), "card": str(card)} for seat, card in trick.plays],
        "best": at(scene, trick.winner),
        "points": scene.hand.worth(trick.cards),
        "taking": wording.taking(scene, scene.hand, trick) if taken else "",
        "queen": f"{wording.does(scene, trick.winner, 'take')} the queen" * (taken and QUEEN in trick.cards),
    }


def _tracker(scene: Scene) -> dict[str, str]:
    out = still_out(scene.hand, scene.cards)
    return {str(min(suit.cards))[1]: "".join(str(card)[0] for card in out[suit]) for suit in felt.SUIT_ORDER}


def _prompt(now: Snapshot) -> str:
    scene = now.scene
    if now.finished_trick and scene.hand:
        return wording.taking(scene, scene.hand, now.finished_trick)
    if scene.asked("play"):
        return wording.your_turn(scene, brief=True)
    if scene.asked("moon"):
        return felt.CHOOSE_MOON
    return wording.waiting(scene, lambda name, among: clip(name, 36 // among))


def _gift(scene: Scene) -> str:
    """Until the player's first card."""
    if not (scene.received and scene.game and scene.you is not None and len(scene.cards) == 13):
        return ""
    return f"{wording.name(scene, giver(scene.you, scene.game.direction))} passed you the marked cards."


def _told(now: Snapshot) -> str:
    """For a screen reader: the latest card on the table, and what came of it."""
    scene = now.scene
    trick = now.finished_trick or (scene.hand.trick if scene.hand else None)
    plays = trick.plays[-1:] if trick else ()
    played = [f"{wording.does(scene, seat, 'play')} the {card.words}." for seat, card in plays]
    if scene.asked("pass"):
        return felt.passing(0)
    return " ".join([*played, *[_prompt(now)] * bool(now.finished_trick or scene.choosing)])


def _hint(hint: Advice | str | None) -> Json | None:
    if isinstance(hint, Advice):
        return {"why": hint.why, "cards": _codes(hint.cards or ()), "choice": hint.choice or ""}
    return {"why": felt.THINKING, "cards": [], "choice": ""} if hint else None


def _doubt(doubt: Doubt | str | None) -> Json | None:
    """It takes a hint's place, and so picks its cards again."""
    if not isinstance(doubt, Doubt):
        return None
    cards = doubt.move.cards if isinstance(doubt.move, cmd.Pass) else (doubt.move.card,)
    return {"why": doubt.text, "cards": _codes(cards), "choice": ""}


def _moon(now: Snapshot) -> Json | None:
    scene, hand = now.scene, now.scene.hand
    if hand is None or hand.shooter is None or not felt.shows_the_moon(now):
        return None
    choices = []
    for offer in now.offered("moon"):
        assert isinstance(offer.action, cmd.Moon)
        choice = offer.action.choice
        totals = [scene.after_moon(choice).totals[seat] for seat in wording.clockwise(scene.you)]
        choices.append({**button(offer), "totals": totals, "result": felt.consequence(scene, choice)})
    return {
        "title": f"{wording.name(scene, hand.shooter)} shot the {wording.feat(hand)}!",
        "before": [felt.running_score(scene, seat)[1] for seat in wording.clockwise(scene.you)],
        "choices": choices,
        "note": outcome.beside_the_moon(hand, partial(wording.name, scene, you="you"), wording.short(JACK)),
    }
