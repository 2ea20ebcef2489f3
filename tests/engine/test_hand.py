import pytest
from hypothesis import given

from p2phearts.engine import DECK, SEATS, Card, FaceUp, Game, Trick, View
from tests.engine.positions import any_game, any_random, cards, hand_after, lopsided, quick, rules

CLEAN = "2C 3C 4C 5C"
HEART_THROWN = f"{CLEAN} 6C 2H 7C 8C"
QUEEN_THROWN = f"{CLEAN} 6C QS 7C 8C"


@pytest.mark.parametrize(
    ("house", "plays", "held", "legal"),
    [
        ("there", "", "2C 9C 3D", "2C"),
        ("there opening=any_club", "", "2C 9C 3D", "2C 9C"),
        ("there", "2C", "9C AC 3D", "9C AC"),
        ("there first_trick_bars=hearts", "2C", "JD 5H QS", "JD QS"),
        ("there first_trick_bars=hearts", "2C", "5H 6H", "5H 6H"),
        ("there first_trick_bars=points", "2C", "JD 5H QS", "JD"),
        ("there first_trick_bars=points", "2C", "5H QS", "5H QS"),
        ("there first_trick_bars=nothing", "2C", "JD 5H QS", "JD 5H QS"),
        ("there first_trick_bars=points", f"{CLEAN} 6C", "JD 5H QS", "JD 5H QS"),
        ("there lead_bars=hearts", CLEAN, "JD 5H QS", "JD QS"),
        ("there lead_bars=hearts", CLEAN, "5H QS", "QS"),
        ("there lead_bars=hearts", CLEAN, "5H 6H", "5H 6H"),
        ("there lead_bars=points", CLEAN, "JD 5H QS", "JD"),
        ("there lead_bars=points", CLEAN, "5H QS", "5H QS"),
        ("there lead_bars=nothing", CLEAN, "JD 5H QS", "JD 5H QS"),
        ("there lead_bars=points", f"{CLEAN} 2S", "3S QS", "3S QS"),
        ("there lead_bars=points", HEART_THROWN, "JD 5H QS", "JD 5H QS"),
        ("there queen_breaks=no", QUEEN_THROWN, "JD 5H", "JD"),
        ("there queen_breaks=yes", QUEEN_THROWN, "JD 5H", "JD 5H"),
        ("there queen_breaks=yes", f"{CLEAN} 2S QS 3S 4S", "JD 5H", "JD 5H"),
    ],
)
def test_legal_plays(house, plays, held, legal):
    assert hand_after(plays, Game(rules(house))).legal(cards(held)) == cards(legal)


@pytest.mark.parametrize(
    ("house", "plays", "held", "legal"),
    [
        ("shooter_leads=no", "", "2C 3D 5H QS", "2C"),
        ("shooter_leads=yes", "", "2C 3D 5H QS", "2C 3D QS"),
        ("shooter_leads=yes first_trick_bars=points", "", "3D 5H QS", "3D"),
        ("shooter_leads=yes lead_bars=nothing", "", "3D 5H", "3D"),
        ("shooter_leads=yes lead_bars=nothing first_trick_bars=nothing", "", "3D 5H", "3D 5H"),
        ("shooter_leads=yes first_trick_bars=points", "2S", "3D 3S QS", "3S"),
        ("shooter_leads=yes first_trick_bars=points", "2S", "3D QS", "QS"),
    ],
)
def test_legal_plays_on_the_first_trick_after_a_moon(house, plays, held, legal):
    game = Game(rules(f"there {house}"), shooter=0)
    assert hand_after(plays, game).legal(cards(held)) == cards(legal)


@pytest.mark.parametrize(
    ("preset", "plays", "held", "card", "reason"),
    [
        ("there", "2C", "3C", "2C", "The 2 of clubs has already been played."),
        ("there", "2C", "3C", "AC", "You don't have the ace of clubs."),
        ("there", "", "2C 3C", "3C", "You must open with the 2 of clubs."),
        ("omnibus", "", "2C 3D", "3D", "You must open with a club."),
        ("there", "2C", "3C 5H", "5H", "You still have a club, so you must follow suit."),
        ("there", "2C", "3D 5H", "5H", "A heart may not be played on the first trick."),
        ("standard", "2C", "3D QS", "QS", "The queen of spades may not be played on the first trick."),
        ("there", CLEAN, "3D 5H", "5H", "A heart may not be led until hearts are broken."),
        ("omnibus", CLEAN, "3D QS", "QS", "The queen of spades may not be led until hearts are broken."),
    ],
)
def test_a_refusal_gives_the_reason(preset, plays, held, card, reason):
    assert hand_after(plays, Game(rules(preset))).refusal(cards(held), Card.parse(card)) == reason


def test_the_highest_card_of_the_suit_led_wins():
    assert Trick(3, cards("5D AS 9D 2D")).winner == 1


def test_the_running_score_counts_finished_tricks_only():
    hand = hand_after(f"{CLEAN} 2D JD QS 2H  3H 4H", Game(rules("there")))
    assert hand.points == (4, 0, 0, 0)
    assert hand.turn == 2


def test_a_view_has_legal_plays_only_on_its_turn():
    game = Game(rules("there"))
    hand = hand_after("2C", game)
    assert View(1, game, cards("3C 3D"), hand).legal == cards("3C")
    assert View(2, game, cards("3C 3D"), hand).legal == ()
    assert View(1, game, cards("3C 3D")).legal == ()


@pytest.mark.parametrize(
    ("passed", "reason"),
    [
        ("2C 3C 4C", None),
        ("2C 3C", "Choose three different cards to pass."),
        ("2C 3C 3C", "Choose three different cards to pass."),
        ("2C 3C 4C 4C", "Choose three different cards to pass."),
        ("2C 3C QS", "You don't have the queen of spades."),
    ],
)
def test_a_pass_is_three_different_held_cards(passed, reason):
    assert View(0, Game(rules("there")), cards("2C 3C 4C 5C")).pass_refusal(cards(passed)) == reason


@quick(80)
@given(any_game, any_random)
def test_legal_refusal_and_denied_by_agree(game, random):
    position = FaceUp.at_first_lead(game, lopsided(random))
    while not (hand := position.hand).done:
        own = set(position.held[hand.turn])
        legal = hand.legal(own)
        assert set(legal) == {card for card in DECK if hand.refusal(own, card) is None}
        denied = {card: hand.denied_by(card) for card in own}
        assert set(legal) == {card for card in own if denied[card] is not None and not denied[card] & own}
        card = random.choice(legal)
        assert not denied[card] & hand.played
        position = position.after(card)
        assert position.hand.denied_by(card) is None
    assert sum(hand.points) == 26 + game.rules.jack
    assert sorted(card for seat in SEATS for card in hand.taken(seat)) == list(DECK)
