"""Short ways to write cards and positions, and hypothesis strategies for deals and rules."""

from dataclasses import asdict, dataclass

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from p2phearts.engine import DECK, PRESETS, SEATS, Card, Game, Rules, deal
from p2phearts.engine.house_rules import CHOICES, LIMIT


def cards(text):
    return tuple(map(Card.parse, text.split()))


def rules(text):
    """A preset and its house rules, like `there jack=0`."""
    preset, *house_rules = text.split()
    return PRESETS[preset].with_settings(house_rules)


@dataclass(frozen=True, slots=True)
class LaterRules(Rules):
    """The rules as they would be with two more."""

    wild: bool = False
    stakes: str = "nothing"


def later(text, **changes):
    return LaterRules(**asdict(rules(text)), **changes)


def hand_after(plays, game, leader=0):
    """The hand after these plays, which are not checked."""
    hand = game.begin(leader)
    for card in cards(plays):
        hand = hand.after(card)
    return hand


SWEEP = """
    AC 2C KC QC  JC 3C 4C TC  9C 5C 6C 7C  8C 2H 2D 3D  AH 3H 4H 5H  KH 6H 7H 8H
    QH 9H TH JH  AS QS 2S 3S  KS 4S 5S 6S  JS 7S 8S 9S  TS 4D 5D 6D  TD 7D 8D 9D
"""
"""Twelve tricks, all taken by the first leader, with every point card in them."""
MOON_WITH_JACK = SWEEP + "AD JD QD KD"
MOON_WITHOUT_JACK = SWEEP + "JD AD QD KD"


def quick(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )


any_rules = st.builds(
    Rules,
    passing=st.lists(st.sampled_from(["left", "right", "across", "hold"]), min_size=1, max_size=4).map(tuple),
    to=st.integers(1, LIMIT.highest),
    **{rule.field: st.sampled_from(rule.offered) for rule in CHOICES},
)
any_game = st.builds(
    Game,
    rules=any_rules,
    number=st.integers(1, 8),
    totals=st.tuples(*[st.integers(-40, 99)] * 4),
    shooter=st.none() | st.sampled_from(SEATS),
)
any_random = st.randoms(use_true_random=True)


def lopsided(random):
    """Four hands, often so lopsided that a seat holds nothing but barred cards."""
    disorder = random.choice([1, 8, 30, 1000])
    deck = sorted(DECK, key=lambda card: card + random.uniform(0, disorder))
    return random.sample([set(deck[start : start + 13]) for start in range(0, 52, 13)], 4)


def fixed(seed="", **given):
    """A deal with some cards placed, like `fixed(seat0="QS AS", seat3="2C")`. The seed places the rest."""
    return deal(seed, {int(seat.removeprefix("seat")): cards(text) for seat, text in given.items()})


def at_random(random):
    """A way of choosing for `FaceUp.onwards`: anything that is allowed."""

    def choose(view):
        if view.hand is None:
            return tuple(random.sample(view.cards, 3))
        return random.choice(("add", "deduct") if view.hand.done else view.legal)

    return choose


def lowest(view):
    """A way of choosing for `FaceUp.onwards`: pass the first three cards, play the first, and add."""
    if view.hand is None:
        return view.cards[:3]
    return "add" if view.hand.done else view.legal[0]
