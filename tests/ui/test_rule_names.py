"""Both interfaces call a set of rules by the same name."""

import pytest

from p2phearts.engine.explain import name_rules
from p2phearts.ui.plain.phrases import terms


@pytest.mark.parametrize(
    ("name", "shown", "said"),
    [
        ("there", "There.com rules to 50", "There.com rules to 50 points"),
        ("omnibus", "Omnibus rules to 50", "omnibus rules to 50 points"),
        ("house rules", "House rules to 50", "house rules to 50 points"),
    ],
)
def test_the_screen_and_plain_mode_agree(name, shown, said):
    assert (name_rules(name, 50), terms(name, 50)) == (shown, said)
