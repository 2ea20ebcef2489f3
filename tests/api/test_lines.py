import io
import json
from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.api.lines import LONGEST_LINE, read_lines, to_line
from p2phearts.engine import PRESETS, QUEEN, Moon
from tests.engine.positions import cards, later

THERE = {
    "passing": ["right", "left", "across", "hold"],
    "opening": "two_of_clubs",
    "first_trick_bars": "hearts",
    "lead_bars": "hearts",
    "queen_breaks": False,
    "jack": -10,
    "moon": "choose",
    "to": 50,
    "ends": "reach",
    "tie": "share",
    "shooter_leads": False,
}
POINTS, TOTALS = (13, -10, 0, 13), (14, -8, 3, 17)

SHAPES = [
    (
        ev.Table("ab12", "Den", None, PRESETS["there"]),
        {"event": "table", "id": "ab12", "name": "Den", "port": None, "rules": THERE},
    ),
    (
        ev.Seated(None, 0, (ev.Occupant("Ann", False, 0), None, ev.Occupant("Bo", True, 0), None)),
        {
            "event": "seated",
            "you": None,
            "dealer": 0,
            "seats": [
                {"name": "Ann", "bot": False, "run_by": 0, "carried_by": None},
                None,
                {"name": "Bo", "bot": True, "run_by": 0, "carried_by": None},
                None,
            ],
        },
    ),
    (
        ev.Dealt(1, "left", TOTALS, cards("2C TH")),
        {"event": "dealt", "hand": 1, "pass": "left", "totals": [*TOTALS], "cards": ["2C", "TH"]},
    ),
    (ev.Dealt(4, "hold", TOTALS, None), {"event": "dealt", "cards": None}),
    (
        ev.Received(1, cards("2C 3C 4C"), cards("QS KS AS")),
        {"event": "received", "hand": 1, "gave": ["2C", "3C", "4C"], "cards": ["QS", "KS", "AS"]},
    ),
    (ev.Played(1, 0, QUEEN), {"event": "played", "hand": 1, "seat": 0, "card": "QS"}),
    (ev.Trick(1, 3, POINTS), {"event": "trick", "hand": 1, "winner": 3, "points": [*POINTS]}),
    (
        ev.Scored(1, POINTS, TOTALS, None),
        {"event": "scored", "hand": 1, "points": [*POINTS], "totals": [*TOTALS], "moon": None},
    ),
    (ev.Scored(1, POINTS, TOTALS, Moon(2, "add")), {"event": "scored", "moon": {"seat": 2, "choice": "add"}}),
    (ev.Away(1), {"event": "away", "seat": 1}),
    (ev.Back(1), {"event": "back", "seat": 1}),
    (ev.Voided(2, "Bo left."), {"event": "voided", "hand": 2, "why": "Bo left."}),
    (ev.Cheated(1, "A bad proof."), {"event": "cheated", "seat": 1, "why": "A bad proof."}),
    (ev.Said("Ann", "Hi"), {"event": "said", "name": "Ann", "text": "Hi"}),
    (ev.Refused("Not yet."), {"event": "refused", "why": "Not yet."}),
    (ev.CaughtUp(), {"event": "caught_up"}),
    (
        ev.Over(TOTALS, (1,), "den.hearts"),
        {"event": "over", "totals": [*TOTALS], "winners": [1], "record": "den.hearts"},
    ),
]


@pytest.mark.parametrize(("event", "promised"), SHAPES, ids=[shape["event"] for _, shape in SHAPES])
def test_an_event_has_its_promised_fields(event, promised):
    written = json.loads(to_line(event))
    assert {field: written[field] for field in promised} == promised


@pytest.mark.parametrize(
    ("ask", "fields"),
    [
        (ev.Ask("pass", cards=cards("2C QS")), {"what": "pass", "cards": ["2C", "QS"]}),
        (ev.Ask("play", legal=cards("2C")), {"what": "play", "legal": ["2C"]}),
        (ev.Ask("moon"), {"what": "moon"}),
        (ev.Ask("deal"), {"what": "deal"}),
        (ev.Ask("admit", name="Ann"), {"what": "admit", "name": "Ann"}),
        (ev.Ask("replace", seat=0), {"what": "replace", "seat": 0}),
    ],
)
def test_an_ask_and_its_unask_have_only_their_own_fields(ask, fields):
    assert json.loads(to_line(ask)) == {"event": "ask", **fields}
    assert json.loads(to_line(ev.Unask(ask))) == {"event": "unask", **fields}


def test_waiting_is_for_screens_only():
    assert to_line(ev.Waiting("play", (1,))) is None


def test_any_text_stays_on_one_ascii_line():
    line = to_line(ev.Said("Zoë", "one\ntwo\u2028♥"))
    assert line.isascii()
    assert line.isprintable()


def read(data):
    return [line if isinstance(line, str) else ValueError for line in read_lines(io.BytesIO(data))]


def test_line_ends_blank_lines_and_a_byte_order_mark_are_dropped():
    assert read(b"\xef\xbb\xbfdeal\r\n\r\n  \nplay Q\xe2\x99\xa0\nleave") == ["deal", "play Q♠", "leave"]


def test_a_line_that_is_not_utf8_is_one_error():
    assert read(b"say \xff\ndeal\n") == [ValueError, "deal"]


@pytest.mark.parametrize("end", [b"", b"\n", b"\r\n"])
def test_the_longest_line_is_read(end):
    assert read(b"x" * LONGEST_LINE + end) == ["x" * LONGEST_LINE]


@pytest.mark.parametrize("excess", [1, 2, 3, 3 * LONGEST_LINE])
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_a_longer_line_is_one_error(excess, end):
    overlong = b"x" * (LONGEST_LINE + excess)
    assert read(overlong + end + b"deal" + end + overlong) == [ValueError, "deal", ValueError]


def test_the_tail_of_a_longer_line_is_never_read_as_a_line():
    assert read(b"x" * LONGEST_LINE + b"\r\rleave\n") == [ValueError]


def test_a_later_rule_is_told_only_where_it_is_in_use():
    def told(rules):
        return json.loads(to_line(ev.Table("ab12", "Den", None, rules)))["rules"]

    assert told(later("there")) == THERE
    assert told(later("there", wild=True)) == THERE | {"wild": True}


def test_what_only_screens_are_told_is_in_no_line():
    table = ev.Table("ab12", "Den", None, PRESETS["there"])
    assert to_line(replace(table, solo=True)) == to_line(table)
    assert "solo" not in to_line(table)
    assert to_line(ev.CaughtUp((), moons=((1, 2),))) == '{"event": "caught_up", "sheet": []}'


def test_a_vote_lists_its_seats_only_when_it_is_on_several():
    one, several = (json.loads(to_line(ev.Ask("replace", seat=1, seats=seats))) for seats in (None, (1, 3)))

    assert one == {"event": "ask", "what": "replace", "seat": 1}
    assert several == one | {"seats": [1, 3]}
