"""Plays that no sound player makes. Each position is legal, and is put to a bot in all four seats."""

import pytest

from p2phearts.engine import PRESETS
from tests.bots.asking import answers
from tests.bots.openings import ALL_HEARTS, MOON, NINE_HEARTS, QUEEN_GONE, SPLIT, TWELVE_HEARTS
from tests.engine.positions import rules

SOUND = ["medium", "hard"]

sound_bots = pytest.mark.parametrize("level", SOUND)
beginners_too = pytest.mark.parametrize("level", ["easy", *SOUND])
every_preset = pytest.mark.parametrize("house", PRESETS)
jack_presets = pytest.mark.parametrize("house", ["there", "omnibus"])


def positions(names, **cases):
    return pytest.mark.parametrize(names, cases.values(), ids=cases)


def short_of_the_limit(house, *margins):
    return tuple(rules(house).to - margin for margin in margins)


@beginners_too
@every_preset
@positions(
    ("after", "held"),
    second=(f"{SPLIT} AS", "2D 6D 9D KD 3H 7H TH 4S QS KS"),
    third_with_no_guard=(f"{SPLIT} 5S AS", "6C 3D 7D TD 2H 6H JH KH QS KS"),
    last=(f"{SPLIT} 5S 8S AS", "TC 4D 8D QD 5H 8H QH 3S QS KS"),
    under_the_king=(f"{SPLIT} 3S KS", "JC 2D 5D 9D 3H 8H JH 6S QS AS"),
)
def test_it_drops_the_queen_under_a_higher_spade(level, house, after, held):
    assert answers(level, house, after, held) == {"QS"}


@beginners_too
@every_preset
@positions(
    ("after", "held", "card"),
    spades_when_last=(f"{SPLIT} 5S QS 3S", "6C 3D 6D 9D 2H 6H 8H JH 7S AS", "7S"),
    spades_over_the_king=(f"{SPLIT} KS QS", "TC 2D 7D TD 3H 5H TH QH 4S AS", "4S"),
    clubs=(f"{SPLIT} TC QS", "6C JC 4D 8D 9D 2H 7H KH 3S 9S", "6C"),
    diamonds=(f"{SPLIT} 8D 6D QS", "6C 3D KD 3H 6H TH 2S 5S 8S JS", "3D"),
    hearts=(f"{SPLIT} 8H 5H QS", "TC 2D 5D 9D 2H JH 4S 6S 9S TS", "2H"),
)
def test_it_does_not_overtake_the_queen(level, house, after, held, card):
    assert answers(level, house, after, held) == {card}


@sound_bots
@every_preset
@positions(
    ("after", "held", "suit"),
    clubs=(SPLIT, "6C TC JC 2D 4D 7D 2H 3S 5S 8S", "C"),
    diamonds=(f"{SPLIT}  AD 2D 7D 8D  KD 5D 9D JD", "3D 4D 6D TD QD 2H 2S 4S", "D"),
    spades=(f"{SPLIT}  AS 7S QS 8S  KS 9S 5S 6S", "2D 3D 2H 2S 3S 4S TS JS", "S"),
    its_lowest_card=(f"{SPLIT}  JC 2H TC 3H", "6C 7D 8D 9D 7H 8H 7S 8S 9S", "C"),
)
def test_it_does_not_lead_a_suit_that_nobody_else_has(level, house, after, held, suit):
    assert suit not in {card[1] for card in answers(level, house, after, held)}


@beginners_too
@jack_presets
@positions(
    ("after", "held"),
    under_the_king=(f"{SPLIT} KD", "3D 8D JD 2H 6H TH 3S 6S 9S JS"),
    under_the_ace=(f"{SPLIT} 5D AD", "6C 4D 7D JD 3H 7H JH 2S 5S TS"),
    last_under_the_queen=(f"{SPLIT} 5D QD 2D", "TC 6D 9D JD 2H 5H 8H 4S 7S 8S"),
    on_a_club=(f"{SPLIT} TC", "2D 5D 8D JD 3H KH AH 2S 6S 7S"),
    on_a_spade=(f"{SPLIT} 4S 7S", "6C JC 3D 6D 9D JD 2H 7H QH AH"),
    by_leading_it=(SPLIT, "2D 5D JD 2H 3H 8H 3S 4S 7S 9S"),
)
def test_it_does_not_throw_the_jack_away(level, house, after, held):
    assert "JD" not in answers(level, house, after, held)


@beginners_too
@jack_presets
@positions(
    ("after", "held", "good"),
    with_itself=(f"{SPLIT} 9D 3D 6D", "6C 2D JD 3H 7H TH 2S 5S 8S 9S", "JD"),
    when_last=(f"{SPLIT} 4D JD 7D", "TC 2D KD 2H 6H 8H 3S 4S 7S TS", "KD"),
    from_the_queen=(f"{SPLIT} JD QD 5D", "6C 3D 8D AD 3H 5H JH 2S 6S 9S", "AD"),
    as_soon_as_it_is_led=(f"{QUEEN_GONE} JD", "6C 2D 7D AD 2H 5H 8H 6S", "AD"),
)
def test_it_takes_the_jack(level, house, after, held, good):
    assert answers(level, house, after, held) == {good}


@sound_bots
@every_preset
@positions(
    ("after", "held", "card"),
    takes_the_last_heart=(f"{TWELVE_HEARTS} TC 4C JH", "6C QC 3D 5D 8D 2S 6S", "QC"),
    overtakes_a_heart=(f"{NINE_HEARTS} JH", "4C 3D 5D 8D 9H QH 2S 6S", "QH"),
    gives_the_last_heart_to_another=(f"{TWELVE_HEARTS} 7C QC", "3D 6D 9D JH 2S 5S 8S", "JH"),
)
def test_it_stops_an_obvious_moon(level, house, after, held, card):
    assert answers(level, house, after, held) == {card}


@sound_bots
@every_preset
@positions(
    ("after", "held", "card"),
    the_last_heart=(f"{TWELVE_HEARTS} QC 4C", "3D 6D 9D KD JH 5S 8S", "JH"),
    its_only_stopper=(f"{NINE_HEARTS} QC 4C", "3D 4D 6D 9D QH 2S 5S 8S", "QH"),
    the_queen_under_the_ace=(f"{ALL_HEARTS} AS", "7C 4D 8D KD 3S 5S QS", "QS"),
    the_queen_on_a_club=(f"{ALL_HEARTS} JC 7C", "3D 7D TD AD 4S 9S QS", "QS"),
)
def test_it_does_not_feed_an_obvious_moon(level, house, after, held, card):
    assert card not in answers(level, house, after, held)


@sound_bots
@every_preset
@positions(
    ("after", "held", "good"),
    draws_the_last_hearts=(NINE_HEARTS, "4C 2D 3D 4D JH QH 2S 5S", "JH QH"),
    cashes_the_last_heart=(TWELVE_HEARTS, "4C 6C 3D 4D JH 2S 5S", "JH"),
    takes_the_last_heart=(f"{TWELVE_HEARTS}  3D AD 4D 5D  7C JH 6C", "4C JC 6D 7D 2S 5S", "JC"),
    takes_the_queen=(f"{ALL_HEARTS}  3D AD 4D 5D  5S QS 6S", "7C 6D 7D 2S 3S AS", "AS"),
    runs_its_hearts_from_the_top=(
        "2C 5C 9C AC  KC 3C 4H 8C",
        "AD 2H 9H TH JH QH KH AH QS KS AS",
        "AD 9H TH JH QH KH AH QS KS AS",
    ),
)
def test_it_shoots_a_certain_moon(level, house, after, held, good):
    assert answers(level, house, after, held) <= set(good.split())


# A is winning the trick, and D, who plays last, can give A the queen or safely keep her.
chances_to_give_the_queen = positions(
    ("after", "held"),
    discarding=(f"{SPLIT} AD 2D 3D", "6C TC 2H 3H 6H 2S 4S 6S 9S QS"),
    under_the_ace=(f"{SPLIT} AS 7S TS", "6C 2D 4D 2H 5H 2S 3S 5S 8S QS"),
)


@sound_bots
@every_preset
@chances_to_give_the_queen
def test_it_does_not_end_a_game_that_it_is_losing(level, house, after, held):
    assert "QS" not in answers(level, house, after, held, short_of_the_limit(house, 8, 48, 25, 28))


@beginners_too
@every_preset
@chances_to_give_the_queen
def test_it_ends_a_game_that_it_is_winning(level, house, after, held):
    assert answers(level, house, after, held, short_of_the_limit(house, 2, 25, 20, 40)) == {"QS"}


@beginners_too
@every_preset
@chances_to_give_the_queen
def test_it_gives_the_queen_to_the_leader(level, house, after, held):
    assert answers(level, house, after, held, short_of_the_limit(house, 40, 15, 18, 30)) == {"QS"}


@sound_bots
@pytest.mark.parametrize("house", ["there", "omnibus moon=choose", "standard moon=choose"])
@positions(
    ("margins", "choice"),
    adds_to_win=((10, 30, 35, 40), "add"),
    adds_to_win_from_behind=((20, 25, 30, 12), "add"),
    deducts_when_adding_loses=((10, 48, 30, 5), "deduct"),
    deducts_when_adding_loses_narrowly=((45, 20, 12, 7), "deduct"),
)
def test_it_chooses_add_or_deduct(level, house, margins, choice):
    assert answers(level, house, MOON, "", short_of_the_limit(house, *margins)) == {choice}
