"""The text that `stats` prints."""

from p2phearts.api.stats import Group, Stats, Tally
from p2phearts.ui import figures

MANY = Tally(1200, 310.5, 12000, 54000, 2900, 120)
GROUPS = (Group("house rules", "medium", MANY), Group("there", "none", Tally(0, 0, 1, -10, 1, 0)))
STATS = Stats(MANY, GROUPS, (4.0, 2.0, -1.0, -3.0))


def test_the_table_keeps_every_figure_in_a_narrow_window():
    for width in (46, 56, 79):
        lines = figures.table(STATS, width)
        assert max(map(len, lines)) <= width
        assert lines[1].split()[2:] == ["1200", "310.5", "12000", "4.5", "2900", "120"]


def test_the_trend_is_drawn_and_said():
    assert (figures.sparkline(STATS, 9), figures.sparkline(STATS, 2, ascii_only=True)) == ("█▆▃▁", "#_")
    assert figures.sentences(STATS)[-2:] == [
        "There, no bots: no finished game. -10.0 points a hand over 1 hand, with 1 queen and 0 moons.",
        "In your last 2 games you took 2.0 points a hand fewer than the others. "
        "That is 5.0 better than in the 2 before.",
    ]
