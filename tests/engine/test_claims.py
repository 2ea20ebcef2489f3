"""Claiming the rest of the tricks, against a search of every lie of the cards and every reply."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given

from p2phearts.engine import (
    DECK,
    HEARTS,
    QUEEN,
    SEATS,
    SPADES,
    TWO_OF_CLUBS,
    FaceUp,
    Game,
    Suit,
    View,
    claim_refusal,
    receiver,
    sure_lead,
)
from tests.engine.positions import any_game, any_random, at_random, cards, fixed, lopsided, quick, rules


def may_hold(view, seat, card):
    """Whether the seat could have had this card all along, by playing the hand again."""
    hand = view.game.begin(view.hand.first_leader)
    if card in view.gave and seat != receiver(view.seat, view.game.direction):
        return False
    if card == TWO_OF_CLUBS and not hand.shooter_opens and seat != hand.turn:
        return False
    for player, played in view.hand.plays:
        if player == seat and played not in hand.legal({card, played}):
            return False
        hand = hand.after(played)
    return True


def worlds(view):
    """Every lie of the unseen cards, by seat. Cards that nothing tells apart are written as the same one."""
    others = [seat for seat in SEATS if seat != view.seat]
    alike, holders, pool = {}, {}, Counter()
    for card in sorted(set(DECK) - view.hand.played - set(view.cards)):
        seats = frozenset(seat for seat in others if may_hold(view, seat, card))
        name = alike.setdefault((card.suit, sum(mine > card for mine in view.cards), seats), card)
        holders[name] = seats
        pool[name] += 1

    def dealt(seats, left):
        if not seats:
            yield {}
            return
        possible = sorted(card for card in left.elements() if seats[0] in holders[card])
        for held in set(combinations(possible, len(view.cards))):
            yield from ({seats[0]: held, **rest} for rest in dealt(seats[1:], left - Counter(held)))

    order = [(view.seat + step) % 4 for step in (1, 2, 3)]
    return {tuple(world[seat] for seat in order) for world in dealt(others, pool)}


def without(held, card):
    place = held.index(card)
    return held[:place] + held[place + 1 :]


def takes_all(view, lies, leads):
    """Whether one of `leads(view)` wins in all these lies, whatever is played, and so on to the end."""

    def after(lead):
        led, outcomes = view.hand.after(lead), {}
        for lie in lies:
            for replies in product(*map(led.legal, lie)):
                if any(card.suit is lead.suit and card > lead for card in replies):
                    return False
                outcomes.setdefault(replies, set()).add(tuple(map(without, lie, replies)))
        left = without(view.cards, lead)
        return not left or all(
            takes_all(replace(view, cards=left, hand=led.after(a).after(b).after(c)), rest, leads)
            for (a, b, c), rest in outcomes.items()
        )

    return any(map(after, leads(view)))


def held_to_the_search(view):
    lies, refusal = worlds(view), claim_refusal(view)
    assert lies
    assert (refusal is None) == takes_all(view, lies, lambda now: now.legal), view
    assert refusal or takes_all(view, lies, lambda now: [sure_lead(now)]), view
    return refusal


def endgame(random, game, mine, kept):
    """A leader's view with these cards, after a made-up start in which none of `kept` was played.

    None if no deal leads there.
    """
    hand, lacks = game.begin(0), [set() for _ in SEATS]
    while len(hand.tricks) < 13 - len(mine):
        free = set(DECK) - hand.played - lacks[hand.turn] - mine - kept
        options = hand.legal(free) if random.random() < 0.95 or not hand.played else sorted(free)
        if not options:
            return None
        card = random.choice(options)
        lacks[hand.turn] |= hand.denied_by(card)
        hand = hand.after(card)
    gave = random.sample(sorted(set(DECK) - hand.played - mine), random.randrange(3))
    view = View(hand.turn, game, tuple(sorted(mine)), hand, tuple(gave))
    return view if not mine & lacks[hand.turn] and worlds(view) else None


def high_cards(random):
    suits = random.sample(list(Suit), 2)
    high = [card for card in DECK if card.suit in suits and card.rank > 7]
    return set(random.sample(high, random.choice((1, 2, 3, 3)))), set()


def queen_over_a_gap(random):
    """The queen and a low spade or two, with one spade out between them, and no heart played."""
    *low, between = sorted(random.sample(cards("2S 3S 4S 5S 6S 7S"), random.choice((2, 2, 2, 3))))
    mine = {QUEEN, *low, *random.sample(cards("AC AD AS"), random.choice((0, 1, 1, 1, 2)))}
    mine |= set(cards("AH KH QH")[: 5 - len(mine)])
    spare = 4 * len(mine) - len(mine | HEARTS) - 1
    others = [card for card in DECK if card not in mine | HEARTS | SPADES and card != TWO_OF_CLUBS]
    return mine, HEARTS | {between, *random.sample(others, max(0, spare))}


def verdicts(count, house, position):
    random, game, found = Random(1), Game(rules(house)), Counter()
    while found.total() < count:
        if view := endgame(random, game, *position(random)):
            refusal = held_to_the_search(view)
            found[refusal and next(word for word in ("beats", "enough", "broken") if word in refusal)] += 1
    return found.keys()


@pytest.mark.parametrize("count", [60, pytest.param(1000, marks=pytest.mark.thorough)])
def test_a_claim_is_good_exactly_when_nothing_can_stop_it(count):
    assert verdicts(count, "there", high_cards) == {None, "beats", "enough"}


@pytest.mark.parametrize("count", [20, pytest.param(200, marks=pytest.mark.thorough)])
def test_so_it_is_while_the_queen_may_not_be_led(count):
    assert verdicts(count, "omnibus", queen_over_a_gap) >= {None, "broken"}


@quick(40)
@given(any_game, any_random)
def test_a_good_claim_stays_good_and_takes_every_trick(game, random):
    position, claimant, anything = FaceUp.dealt(game, lopsided(random)), None, at_random(random)
    while position.due in ("pass", "play"):
        view = position.view(position.turn)
        good = claim_refusal(view) is None
        if claimant is not None and not view.hand.trick.cards:
            assert (view.seat, good) == (claimant, True)
        claimant = view.seat if good else claimant
        position = position.after(sure_lead(view) if good else anything(view))
    assert claimant in (None, position.hand.turn)


def opening(house, held, gave="", shooter=None):
    game = Game(rules(house), shooter=shooter)
    return View(0, game, tuple(sorted(cards(held))), game.begin(0), cards(gave))


SHOOTER = "standard shooter_leads=yes"
LONG_SPADES = "AS KS JS TS 9S 8S 7S 6S 5S 4S AC AD AH"


@pytest.mark.parametrize(
    ("view", "lead"),
    [
        (opening("there", "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"), "2C"),
        (opening("there", "2C 4C 5C 6C 7C 8C 9C TC JC QC KC AC AD"), None),
        (opening("omnibus", "2C 4C 5C 6C 7C 8C 9C TC JC QC KC AC AD"), "AC"),
        (opening(SHOOTER, "AH KH QH JH TH 9H 8H AS KS AD KD AC KC", shooter=0), "AC"),
        (opening(SHOOTER, LONG_SPADES, gave="QS 2S 2D", shooter=0), "JS"),
        (opening(SHOOTER, LONG_SPADES, gave="QS 3D 2D", shooter=0), None),
        (opening(f"{SHOOTER} first_trick_bars=hearts", LONG_SPADES, gave="QS 2S 2D", shooter=0), None),
    ],
)
def test_the_first_lead(view, lead):
    assert (None if claim_refusal(view) else str(sure_lead(view))) == lead


def test_only_the_seat_on_lead_may_claim():
    deal = fixed(seat0="2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC")
    start = FaceUp.at_first_lead(Game(rules("standard")), deal)
    led, end = start.after(TWO_OF_CLUBS), start.played_out(lambda view: view.legal[0])
    for view in (
        FaceUp.dealt(start.game, deal).view(0),
        start.view(1),
        led.view(0),
        led.view(1),
        end.view(0),
    ):
        assert "only when it is your lead" in claim_refusal(view)
        with pytest.raises(ValueError, match="lead"):
            sure_lead(view)
