"""The rules on the wire: their bytes never change, and they keep step with the engine's."""

from dataclasses import MISSING, fields, replace
from typing import Literal

import msgpack
import pytest
from hypothesis import given
from msgspec import NODEFAULT, inspect, structs

from p2phearts import engine
from p2phearts.engine.house_rules import CHOICES, LIMIT, PASSING
from p2phearts.wire.codec import Decoder, Malformed, encode
from p2phearts.wire.rules import Rules
from p2phearts.wire.sittings import Terms
from tests.engine.positions import any_rules, later, quick

THERE = engine.PRESETS["there"]
SIGNED = bytes.fromhex(
    "85a46e616d65a74b69746368656ea572756c65738ba770617373696e6794a57269676874a46c656674a66163726f7373a468"
    "6f6c64a76f70656e696e67ac74776f5f6f665f636c756273b066697273745f747269636b5f62617273a6686561727473a96c"
    "6561645f62617273a6686561727473ac717565656e5f627265616b73c2a46a61636bf6a46d6f6f6ea663686f6f7365a2746f"
    "32a4656e6473a57265616368a3746965a57368617265ad73686f6f7465725f6c65616473c2a4626f7473a465617379a46f70"
    "656ec3a568696e7473c2"
)
"""Terms as the first release of protocol 3 wrote them."""


class LaterRules(Rules, frozen=True):
    wild: bool = False
    stakes: Literal["nothing", "double"] = "nothing"


def test_terms_keep_their_bytes():
    terms = Terms.of("Kitchen", THERE, "easy", is_open=True, hints=False)
    assert encode(terms) == SIGNED
    assert Decoder(Terms)(SIGNED).rules == THERE


def test_the_wire_has_each_rule_of_the_engine_with_the_same_default():
    wanted = {field.name: NODEFAULT if field.default is MISSING else field.default for field in fields(THERE)}
    found = {field.name: field.default for field in structs.fields(Rules)}
    assert found == wanted, "Give p2phearts/wire/rules.py the same fields and defaults as engine.Rules."


def test_the_wire_allows_the_values_that_the_engine_does_and_no_others():
    types = {field.name: field.type for field in inspect.type_info(Rules).fields}
    for rule in CHOICES:
        kind = types[rule.field]
        allowed = (True, False) if isinstance(kind, inspect.BoolType) else kind.values
        assert set(allowed) == set(rule.options), f"Give {rule.field} its values in p2phearts/wire/rules.py."
    limit, passing = types[LIMIT.field], types[PASSING.field]
    assert (limit.ge, limit.le) == (1, LIMIT.highest)
    assert (passing.min_length, passing.max_length) == (1, PASSING.longest)
    assert set(passing.item_type.values) == set(PASSING.steps)


@quick(50)
@given(any_rules)
def test_any_rules_come_back(rules):
    terms = Decoder(Terms)(SIGNED).with_rules(rules)
    assert Decoder(Terms)(encode(terms)).rules == rules


def test_later_rules_at_their_defaults_change_no_byte():
    today = encode(Rules.of(THERE))
    # Typed text gives a word that equals the default and is another object.
    rules = replace(later("there"), stakes="NOTHING".lower())
    assert encode(LaterRules.of(rules)) == today
    assert Decoder(LaterRules)(today) == LaterRules.of(rules)


def test_a_later_rule_in_use_goes_last_and_is_refused_by_a_program_that_lacks_it():
    used = LaterRules.of(later("there", wild=True))
    assert list(msgpack.unpackb(encode(used)).items())[-2:] == [("shooter_leads", False), ("wild", True)]
    assert Decoder(LaterRules)(encode(used)).wild
    with pytest.raises(Malformed, match="unknown field"):
        Decoder(Rules)(encode(used))


@pytest.mark.parametrize("spelled", [{"wild": False}, {"stakes": "nothing"}])
def test_a_default_that_is_spelled_out_is_refused(spelled):
    with pytest.raises(Malformed, match="canonical"):
        Decoder(LaterRules)(msgpack.packb(THERE.stated() | spelled))
