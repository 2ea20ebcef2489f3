"""The rating, the places, the streaks and the record against each person."""

import json
import os
import sqlite3
from contextlib import closing
from itertools import islice
from statistics import fmean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.api import events as ev
from p2phearts.api.stats import Rating, Rival, Streak
from p2phearts.bots.hard import judging
from p2phearts.cli import main
from p2phearts.engine import PRESETS, Card
from p2phearts.library import losses, rating
from p2phearts.library import stats as figures
from p2phearts.library.hands import History
from p2phearts.library.stats_cache import Finish, Performance
from p2phearts.storage.games import GameFile, helped_hands
from tests.engine.positions import quick
from tests.library.test_library import library_of
from tests.sim.world import World


@pytest.fixture(scope="module")
def ann():
    world = World(5)
    ann, _ = world.table(2, rules=PRESETS["standard"].with_fields({"to": 30}))
    world.finish()
    assert len(ann.told(ev.Scored)) >= 2
    return ann


@pytest.fixture
def judged(monkeypatch):
    """Each card of hand N costs N points. It lists the hands whose first card was judged."""
    numbers = []

    def loss(view, played):
        if view.hand and len(view.cards) == 13:
            numbers.append(view.game.number)
        return view.game.number * isinstance(played, Card)

    monkeypatch.setattr(judging, "loss", loss)
    return numbers


def take_a_hint(library, hand):
    with closing(GameFile(library.home.game_files()[0])) as file:
        records = file.load()
        file.mark_helped(hand)
        return records


def test_a_saved_game_gives_the_choices_that_its_record_gives(ann, tmp_path):
    library = library_of(tmp_path, ann)
    history = History(library.home.game_files()[0])
    reviews = library.replay(library.games()[0]).hands

    assert [history.choices(own) for own in history.hands] == [[*review.choices(0)] for review in reviews]
    assert history.choices(history.hands[0])[0][1] == ann.told(ev.Received)[0].gave


def test_the_rating_is_the_mean_cost_of_a_hand(ann, tmp_path, judged):
    *_, last = library_of(tmp_path, ann).rate()
    costs = [13 * scored.hand for scored in ann.told(ev.Scored)]
    expected = Rating(fmean(costs), pytest.approx(stdev(costs) / len(costs) ** 0.5), len(costs))

    assert (last.rating, last.unrated) == (expected, 0)


def test_a_hand_with_a_hint_leaves_the_rating_and_nothing_else(ann, tmp_path, judged):
    library = library_of(tmp_path, ann)
    *_, before = library.rate()
    take_a_hint(library, 1)
    after = library.stats()

    assert (after.overall, after.rating.hands) == (before.overall, before.rating.hands - 1)
    assert after.rating.loss == before.rating.loss + 6.5


def test_a_hint_changes_neither_the_records_nor_the_version_and_outlasts_a_deletion(ann, tmp_path):
    library = library_of(tmp_path, ann)
    (path,) = library.home.game_files()
    records = take_a_hint(library, 1)
    with closing(GameFile(path)) as file:
        assert file.load() == records
        if os.name == "posix":  # Windows deletes no file that is open.
            path.unlink()
        file.mark_helped(2)
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
    assert helped_hands(path) == {1, 2}


def test_the_latest_hand_is_judged_first_and_a_stopped_run_keeps_it(ann, tmp_path, judged):
    library, count = library_of(tmp_path, ann), len(ann.told(ev.Scored))
    assert [found.unrated for found in islice(library.rate(), 2)] == [count, count - 1]
    assert library.stats().rating.hands == 1
    for _ in range(2):
        [*library.rate()]
    assert judged == [*range(count, 0, -1)]


@pytest.mark.parametrize("spoiled", ["cache", "judge"])
def test_damage_or_another_judge_costs_only_the_work(ann, tmp_path, judged, monkeypatch, spoiled):
    library = library_of(tmp_path, ann)
    *_, before = library.rate()
    if spoiled == "cache":
        library.home.rating_cache.write_bytes(library.home.rating_cache.read_bytes()[:-1] + b"\x07")
    else:
        monkeypatch.setattr(losses, "judge", lambda: "another")
    first, *_, last = library.rate()
    assert (first.rating, last) == (None, before)


def test_a_game_that_goes_meanwhile_or_a_cache_that_cannot_be_written_stops_nothing(ann, tmp_path, judged):
    library = library_of(tmp_path, ann)
    library.home.rating_cache.mkdir()
    assert [*library.rate()][-1].rating.hands == len(ann.told(ev.Scored))
    steps = library.rate()
    next(steps)
    library.delete(library.games()[0])
    *_, last = steps
    assert (last.rating, last.unrated) == (None, 0)


def test_the_command_judges_unless_it_is_to_be_quick(ann, tmp_path, judged, capsys):
    library_of(tmp_path, ann)
    totals, count = ann.scene.over.totals, len(ann.told(ev.Scored))

    def printed(*options):
        assert main(["stats", "--home", str(tmp_path), *options]) == 0
        return capsys.readouterr().out

    assert json.loads(printed("--json", "--quick"))["rating"] is None
    assert f"over {count} hands." in " ".join(printed().split())
    found = json.loads(printed("--json"))
    assert ([*found["rating"]], found["rating"]["hands"]) == (["loss", "stderr", "hands"], count)
    lead = totals[next(seat for seat in ann.scene.seated.people if seat)] - totals[0]
    assert found["people"] == [{"name": "Ben", "ahead": lead > 0, "behind": lead < 0, "level": lead == 0}]


def test_places_streaks_and_people():
    def game(points, finish=None):
        return Performance("there", "none", finish, points, 0, 0, 0, ())

    found = figures._figures(
        [
            game((0, 0), Finish(1, 1, {"ben": 4})),
            game((-10, 5), Finish(0.5, 1, {"Ann": 9, "BEN": 0})),
            game((0,), Finish(0, 3, {"Ben": -2})),
            game((4,), Finish(1, 1, {})),
            game((0, 0)),
        ]
    )
    assert found.places == (3, 0, 1, 0)
    assert (found.streaks.wins, found.streaks.clean_hands) == (Streak(1, 2), Streak(2, 3))
    assert found.people == (Rival("Ben", 1, 1, 1), Rival("Ann", 1, 0, 0))


def test_the_words_follow_the_bots_own_ratings():
    hard, medium, easy = rating.BOTS.values()
    words = [
        rating.plays_like(Rating(loss, 0.1, 20)) for loss in (-1, hard, (hard + medium) / 2, medium, easy, 30)
    ]
    assert words == ["hard", "hard", "between medium and hard", "medium", "easy", "below easy"]
    assert rating.plays_like(Rating(medium, 2, 4)) is None


@quick(20)
@given(st.lists(st.floats(-5, 60), min_size=1, max_size=120))
def test_any_hands_give_an_error_and_enough_give_a_form(costs):
    rated, form = rating.rating_of(costs), rating.form_of(costs)
    assert rated.loss == pytest.approx(max(0, fmean(costs)), abs=1e-9)
    assert 0 <= rated.stderr < 65
    assert (form is None) == (len(costs) < 20)
    assert form is None or form.latest == rating.rating_of(costs[-form.before.hands :])
