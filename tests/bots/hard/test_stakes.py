import numpy as np
import pytest

from p2phearts.bots.hard import stakes


def worth(points, totals, limit=100):
    return stakes.worth(np.array(points, float), np.array(totals, float), np.array(limit), np.array(0))


def test_the_chances_of_a_finished_game_are_its_result():
    assert list(stakes.chances(np.array([30, 100, 30, 50]), np.array(100), np.array(0))) == [0.5, 0, 0.5, 0]


def test_a_lead_counts_for_more_near_the_end():
    early, late = (stakes.chances(np.array([0, 15, 15, 15]) + n, np.array(100), np.array(0)) for n in (0, 80))
    assert 0.25 < early[0] < late[0] < 1
    assert early.sum() == pytest.approx(1)


def test_in_the_first_hand_a_score_is_worth_about_its_gap():
    assert worth([2, 8, 8, 8], [0] * 4)[0] == pytest.approx(6, abs=1)


def test_the_queen_is_best_given_to_the_leader():
    totals = [40, 25, 60, 60]
    assert worth([4, 16, 3, 3], totals)[0] > worth([4, 3, 16, 3], totals)[0] + 2


def test_ending_the_game_suits_the_leader_and_nobody_else():
    totals, ends, goes_on = [60, 50, 90, 70], [3, 3, 16, 4], [3, 3, 4, 16]
    assert worth(ends, totals)[1] > worth(goes_on, totals)[1] + 5
    assert worth(ends, totals)[0] < worth(goes_on, totals)[0] - 5
