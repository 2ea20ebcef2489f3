import pytest

from p2phearts.engine import DECK, POINT_CARDS, SEATS, Card, Suit, receiver
from tests.engine.positions import cards


def test_every_card_reads_back_from_its_own_text():
    assert len({str(card) for card in DECK}) == 52
    assert all(Card.parse(str(card)) == card for card in DECK)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("qs", "QS"), ("10h", "TH"), ("t♦", "TD"), (" 2♣ ", "2C"), ("A♥\ufe0f", "AH"), ("10♤", "TS")],
)
def test_cards_are_read_as_people_type_them(typed, meant):
    assert str(Card.parse(typed)) == meant


@pytest.mark.parametrize("typed", ["", "Q", "S", "SQ", "1C", "11C", "100C", "QSS", "Q S", "QX"])
def test_what_is_no_card_is_refused(typed):
    with pytest.raises(ValueError, match="is not a card"):
        Card.parse(typed)


def test_a_refusal_quotes_little_and_no_control_characters():
    with pytest.raises(ValueError, match="is not a card") as caught:
        Card.parse("\x1b[2J" + "x" * 1000)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 120


def test_cards_sort_by_suit_and_then_rank():
    assert tuple(sorted(cards("2S AH TH AC 9H 2D 2C"))) == cards("2C AC 2D 9H TH AH 2S")


def test_a_card_knows_its_suit_rank_and_name():
    ten, ace = cards("TD AS")
    assert (ten.suit, ten.rank, ten.words) == (Suit.DIAMONDS, 8, "10 of diamonds")
    assert (ace.suit, ace.rank, ace.words) == (Suit.SPADES, 12, "ace of spades")


def test_the_point_cards_are_the_hearts_and_the_queen():
    assert sorted(POINT_CARDS) == list(cards("2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH QS"))


@pytest.mark.parametrize(
    ("direction", "receivers"),
    [("left", [1, 2, 3, 0]), ("across", [2, 3, 0, 1]), ("right", [3, 0, 1, 2]), ("hold", [0, 1, 2, 3])],
)
def test_who_receives_a_pass(direction, receivers):
    assert [receiver(seat, direction) for seat in SEATS] == receivers
