"""Typing the code."""

from p2phearts.phones.invitations import opens
from p2phearts.storage.rosters import Invitation


def test_a_code_opens_in_any_width_and_with_any_scripts_digits():
    invitation = Invitation("key", "KME234")
    assert opens("ｋｍｅ　２３４", invitation)
    assert opens("kme-٢٣٤", invitation)
    assert not opens("КМЕ234", invitation)
