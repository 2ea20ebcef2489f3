"""Telling what has happened at the table, once and in few words."""

from p2phearts.api import events as ev
from p2phearts.api.scene import Scene
from p2phearts.client import wording
from p2phearts.client.services import Preferences
from p2phearts.engine import JACK, QUEEN, SEATS, Game, Hand, Trick, giver

from .. import cards, phrases
from . import answers


class News:
    """Others' cards are saved up, so that a quick trick is one line and not four."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._heard = 0
        """How many cards of this hand the player has been told of, or typed themselves."""

    def hear_all(self, scene: Scene, *, and_next: bool = False) -> None:
        self._heard = (len(scene.hand.played) if scene.hand else 0) + and_next

    def unheard(self, scene: Scene) -> str:
        return self._rest_of(scene, scene.hand.trick, len(scene.hand.tricks)) if scene.hand else ""

    def of(self, event: ev.Event, before: Scene, after: Scene) -> list[str]:
        name = wording.name
        match event:
            case ev.Table() if before.table:
                return _new_terms(before.table, event, after)
            case ev.Seated():
                return _new_seats(before, after) if before.seated else _arrival(after)
            case ev.Dealt(number, direction):
                self._heard = 0
                passing = "no pass" if direction == "hold" else f"passing {direction}"
                return [f"Hand {number}, {passing}.", *(cards.by_suit(after.cards) if after.cards else ())]
            case ev.Received(cards=received) if after.game and after.you is not None:
                seat = giver(after.you, after.game.direction)
                return [f"{name(after, seat)} passed you {cards.spoken(received)}."]
            case ev.Trick() if after.hand and after.hand.tricks:
                return self._trick(after, after.hand)
            case ev.Scored():
                return _score(after)
            case ev.Away(seat):
                return [f"{name(after, seat)} is away."]
            case ev.Back(seat):
                return [f"{name(after, seat)} is back."]
            case ev.Voided(number, why):
                return [f"Hand {number} does not count, and is dealt again: {why}"]
            case ev.Cheated(why=why):
                return [f"Caught cheating: {why}"]
            case ev.Said(speaker, text):
                return phrases.chat(speaker, text)
            case ev.Refused(why):
                return [why]
            case ev.Notice(text, offer):
                return [f"Note: {text}", f"Type {offer} for that." if offer else ""]
            case ev.Gathering():
                return _gathering(before, after)
            case _:
                return []

    def caught_up(self, scene: Scene, *, arriving: bool) -> list[str]:
        """Where things stand, in place of the whole hand again."""
        self.hear_all(scene)
        lines = [_heading(scene), _company(scene)] if arriving else ["The table went on without you."]
        if scene.game is None or scene.scored:
            return [*lines, *_score(scene)]
        trick = f", trick {min(len(scene.hand.tricks) + 1, 13)}" if scene.hand else ""
        self._heard -= len(scene.hand.trick.cards) if scene.hand else 0
        scoring = any(scene.game.totals) or (scene.hand is not None and any(scene.hand.points))
        return [
            *lines,
            f"Hand {scene.game.number}{trick}.",
            *(answers.score(scene) if scoring and self._preferences.settings.scores else ()),
            *(cards.by_suit(scene.cards) if scene.cards else ()),
        ]

    def _rest_of(self, scene: Scene, trick: Trick, earlier_tricks: int) -> str:
        start = max(0, self._heard - 4 * earlier_tricks)
        self._heard = max(self._heard, 4 * earlier_tricks + len(trick.cards))
        return phrases.plays(answers.names(scene), trick, start)

    def _trick(self, scene: Scene, hand: Hand) -> list[str]:
        trick = hand.tricks[-1]
        big = [f"the {card.words}" for card in (QUEEN, JACK) if card in trick.cards and hand.worth([card])]
        taking = f"{wording.name(scene, trick.winner)} took {wording.listed(big) or 'it'}"
        worth, so_far = hand.worth(trick.cards), hand.points[trick.winner]
        if worth and self._preferences.settings.scores:
            taking += f", for {phrases.counted(worth, 'point')}"
            taking += f": {phrases.number(so_far)} this hand" if so_far != worth else ""
        earlier = Hand(hand.rules, trick, played=hand.played.difference(trick.cards))
        breaks = hand.broken and not earlier.broken
        return [
            self._rest_of(scene, trick, len(hand.tricks) - 1),
            f"{taking}.{' Hearts are broken.' if breaks else ''}",
        ]


def _heading(scene: Scene) -> str:
    table = scene.table
    if table is None:
        return ""
    terms = phrases.terms(table.rules.name, table.rules.to)
    if wording.is_solo(scene):
        return f"Playing {terms}."
    return f"At {phrases.label(table.name)}: {terms}. Hints are {'on' if table.hints else 'off'}."


def _company(scene: Scene) -> str:
    seats = [seat for seat in wording.clockwise(scene) if seat != scene.you and wording.occupant(scene, seat)]
    others = wording.listed([wording.name(scene, seat) for seat in seats])
    if scene.you is None:
        return f"You are watching {others}."
    if len(seats) == 3:
        return f"From your left: {others}."
    return f"You are in seat {scene.you + 1}{f', with {others}' if others else ''}."


def _arrival(scene: Scene) -> list[str]:
    hosting = scene.seated is not None and scene.seated.dealer == scene.you and not wording.is_solo(scene)
    return [
        _heading(scene),
        _company(scene),
        "Type sit to take a seat." if scene.you is None and wording.has_free_seat(scene) else "",
        *(answers.address(scene) if hosting else ()),
        "Type help at any time.",
    ]


def _new_terms(old: ev.Table, new: ev.Table, scene: Scene) -> list[str]:
    lines = []
    if new.rules != old.rules:
        lines.append(f"Now {phrases.terms(new.rules.name, new.rules.to)}. Type rules to hear them.")
    if new.levels != old.levels:
        changed = (f"seat {s + 1} on {new.levels[s]}" for s in SEATS if new.levels[s] != old.levels[s])
        lines.append(f"Bots: {'all on ' + new.levels[0] if len({*new.levels}) == 1 else ', '.join(changed)}.")
    if new.hints != old.hints:
        lines.append(answers.hints(scene))
    if new.addresses != old.addresses and scene.in_lobby:
        lines += answers.address(scene)
    return lines


def _new_seats(before: Scene, after: Scene) -> list[str]:
    were, are = _people(before), _people(after)
    lines = [f"{name} got up." for name in were if name not in are]
    lines += [f"{name} took seat {seat + 1}." for name, seat in are.items() if were.get(name) != seat]
    bots = [seat for seat in SEATS if wording.role(after, seat) and not wording.role(before, seat)]
    if len(bots) == 1:
        lines.append(f"{wording.name(after, bots[0])}, a bot, took seat {bots[0] + 1}.")
    elif bots:
        lines.append(f"Bots fill in: {wording.listed([wording.name(after, seat) for seat in bots])}.")
    if before.seated and after.seated:
        dealer = wording.name(after, after.seated.dealer)
        if dealer != wording.name(before, before.seated.dealer):
            lines.append(f"{wording.does(after, after.seated.dealer, 'deal')} from now on.")
    if after.you is None and wording.has_free_seat(after) and not wording.has_free_seat(before):
        lines.append("Type sit to take the free seat.")
    return lines


def _people(scene: Scene) -> dict[str, int]:
    sitters = ((seat, wording.occupant(scene, seat)) for seat in SEATS)
    return {wording.name(scene, seat): seat for seat, sitter in sitters if sitter and not sitter.bot}


def _gathering(before: Scene, after: Scene) -> list[str]:
    if after.you is None:
        return []
    came = [
        phrases.person(name) for name in after.gathering.watchers if name not in before.gathering.watchers
    ]
    lines = [f"{wording.listed(came)} {'is' if len(came) == 1 else 'are'} watching."] if came else []
    if after.scored and after.seated and after.seated.dealer == after.you:
        ready = {*after.gathering.ready} - {*before.gathering.ready, after.you}
        lines += [f"{wording.name(after, seat)} is ready." for seat in sorted(ready)]
    return lines


def _score(scene: Scene) -> list[str]:
    scored, names = scene.scored, answers.names(scene)
    if scored is None or scene.table is None:
        return []
    winners = Game(scene.table.rules, totals=scored.totals).winners
    return [
        f"Game over. {wording.victory(scene, winners)}" if winners else "",
        phrases.moon(names, scored.moon),
        f"Hand {scored.hand} scored: {phrases.standings(names, scored.points)}.",
        f"Totals: {phrases.standings(names, scored.totals)}." if scored.totals != scored.points else "",
    ]
