from dataclasses import replace

import pytest

from p2phearts.client.guide import guide
from p2phearts.engine import PRESETS


def test_the_guide_covers_the_game():
    assert [heading for heading, _ in guide(PRESETS["there"])] == [
        "What to pass",
        "Voiding a suit",
        "Guarding the queen",
        "Counting cards",
        "Aiming at the leader",
        "The jack of diamonds",
        "Shooting the moon",
        "Stopping a moon",
    ]


def test_it_gives_no_advice_on_what_the_rules_lack():
    assert "jack of diamonds" not in str(guide(PRESETS["standard"]))
    assert "pass" not in str(guide(replace(PRESETS["there"], passing=("hold",)))).lower()


@pytest.mark.parametrize(
    ("preset", "heading", "words"),
    [
        ("there", "Voiding a suit", "but the queen may"),
        ("standard", "Voiding a suit", "No points may be thrown"),
        ("there", "Aiming at the leader", "reaches 50"),
        ("omnibus", "Aiming at the leader", "goes over 100"),
        ("there", "Shooting the moon", "deduct"),
        ("omnibus", "Shooting the moon", "26 off your total"),
        ("standard", "Shooting the moon", "gives the others 26"),
    ],
)
def test_it_follows_the_rules_in_force(preset, heading, words):
    assert words in dict(guide(PRESETS[preset]))[heading]
