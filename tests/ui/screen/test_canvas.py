"""Text of any width stays inside the cells that it is given."""

from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.ui import cells
from p2phearts.ui.screen.canvas import Canvas

TEXTS = st.text("ab 山😀❤🇩🇪🏽क्\u0308\u200d\ufe0f\u202e\x1b\n", max_size=30)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.integers(-3, 12), TEXTS), max_size=4))
def test_overlapping_writes_leave_a_line_its_width_and_its_margins(writes: list[tuple[int, str]]) -> None:
    canvas = Canvas(12, 1)
    canvas.area.write(0, 0, "[" + " " * 10 + "]")
    for x, text in writes:
        canvas.area.inset(1).write(x, 0, text, ("accent", text))
    line = "".join(canvas.rows[0].texts)
    assert [cell for text in canvas.rows[0].texts for cell in cells.split(text)] == canvas.rows[0].texts
    assert (line[0], line[-1]) == ("[", "]")
    assert not set(line) & set("\u202e\x1b\n")


@settings(derandomize=True, database=None, deadline=None)
@given(TEXTS, st.integers(2, 12))
def test_wrapping_fits_and_loses_only_spaces(text: str, room: int) -> None:
    lines = cells.wrap(text, room)
    assert all(cells.width(line) <= room for line in lines)
    assert "".join(lines).replace(" ", "") == cells.visible(text).replace(" ", "")
