from dataclasses import asdict, replace

import pytest
from hypothesis import given

from p2phearts.engine import PRESETS, Rules
from p2phearts.engine.explain import explain
from p2phearts.engine.rules import CHOICES
from tests.engine.positions import any_rules, quick, rules

THERE = PRESETS["there"]


@pytest.mark.parametrize(
    ("setting", "field", "value"),
    [
        ("passing=left,hold", "passing", ("left", "hold")),
        ("passing=Left, Across", "passing", ("left", "across")),
        ("opening=any-club", "opening", "any_club"),
        ("First-Trick-Bars=POINTS", "first_trick_bars", "points"),
        (" lead_bars = nothing ", "lead_bars", "nothing"),
        ("queen_breaks=yes", "queen_breaks", True),
        ("shooter_leads=True", "shooter_leads", True),
        ("jack=0", "jack", 0),
        ("to=1", "to", 1),
        ("to=1000", "to", 1000),
    ],
)
def test_a_setting_changes_its_field_and_no_other(setting, field, value):
    assert THERE.with_settings([setting]) == replace(THERE, **{field: value})


def test_the_last_setting_of_a_field_wins():
    assert THERE.with_settings(["to=60", "to=70"]).to == 70


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("jack", "FIELD=VALUE"),
        ("jak=0", "no rule called 'jak'"),
        ("jack=-5", "jack must be -10 or 0"),
        ("moon=maybe", "moon must be add, deduct or choose"),
        ("queen_breaks=2", "queen_breaks must be true or false"),
        ("to=0", "from 1 to 1000"),
        ("to=1001", "from 1 to 1000"),
        ("to=fifty", "whole number"),
        ("passing=", "passing must be"),
        ("passing=left,up", "passing must be"),
        ("passing=" + "left," * 17, "1 to 16"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(setting, cause):
    with pytest.raises(ValueError, match=cause):
        THERE.with_settings([setting])


@pytest.mark.parametrize(
    ("field", "value"),
    [("jack", False), ("to", True), ("to", 50.0), ("queen_breaks", 1), ("passing", [[]]), ("tie", None)],
)
def test_a_value_of_the_wrong_type_is_refused(field, value):
    with pytest.raises(ValueError, match=field):
        THERE.with_fields({field: value})


def test_presets_are_found_by_name():
    assert Rules.preset(" Omnibus ") is PRESETS["omnibus"]
    with pytest.raises(ValueError, match="there, omnibus or standard"):
        Rules.preset("spades")


def test_a_preset_keeps_its_name_under_another_limit_only():
    assert rules("standard to=75").name == "standard"
    assert rules("standard jack=-10").name == "house rules"


@quick(50)
@given(any_rules)
def test_any_rules_can_be_typed(wanted):
    typed = {**asdict(wanted), "passing": ",".join(wanted.passing)}
    assert THERE.with_settings(f"{field}={value}" for field, value in typed.items()) == wanted


@pytest.mark.parametrize(
    ("field", "values"), [*CHOICES.items(), ("to", (50, 75)), ("passing", (("left",), ("hold",), ("right",)))]
)
def test_every_house_rule_shows_in_the_explanation(field, values):
    texts = {tuple(explain(replace(THERE, **{field: value}))) for value in values}
    assert len(texts) == len(values)
