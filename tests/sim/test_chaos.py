"""A quick batch of the simulation. `python -m tests.sim.chaos` runs a long one."""

import pytest

from tests.sim import chaos

pytestmark = pytest.mark.curve


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(3, 9))]
)
def test_honest_peers_agree_and_finish_whatever_befalls_them(seed):
    assert chaos.play(seed)["hands played"] >= 2


def test_a_peer_that_follows_a_cut_on_a_branch_that_it_was_shown_once_catches_up():
    assert chaos.play(51)["move: forked cut"] == 1


@pytest.mark.slow
def test_a_newcomer_is_shown_the_table_though_fifty_sittings_overtake_each_other():
    assert chaos.play(719)["move: junk sittings"] == 1


def test_a_seed_replays(capsys, monkeypatch):
    monkeypatch.setattr(chaos.World, "tracing", True)
    runs = [(chaos.play(12), capsys.readouterr().out) for _ in range(2)]

    assert "is told Over" in runs[0][1]
    assert runs[0] == runs[1]
