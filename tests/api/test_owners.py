"""Whose a seat is, for any names that people may choose."""

from hypothesis import given
from hypothesis import strategies as st

from p2phearts.api.listings import SavedGame
from p2phearts.api.owners import Player, claim, folded, to_go_back_to
from p2phearts.text import LONGEST_NAME, clean, unique

names = st.text(min_size=1, max_size=LONGEST_NAME).filter(lambda name: name == clean(name) and folded(name))
close_names = st.sampled_from(["Ann", "ann", "Bob", "Zed", "Ze\u0301d", "Z\xe9d", "W" * LONGEST_NAME])
states = st.sampled_from(["unfinished", "in use", "left"])


def seat(you, players, state="unfinished"):
    return SavedGame("f00d", "Kitchen", you, tuple(players), (0,) * 4, 0, state, 0, you)


@given(names, st.integers(0, 3), st.sampled_from(["given", "saved", "login"]))
def test_a_name_gets_its_seat_back_however_the_table_numbered_it(name, namesakes, source):
    players = []
    for _ in range(namesakes + 1):
        players.append(unique(name, players))
    game = seat(players[-1], players)
    assert to_go_back_to(Player(name, source), [game]) == game


@given(st.lists(st.tuples(close_names, states), max_size=4), close_names, st.sampled_from(["given", "saved"]))
def test_a_chosen_name_never_claims_a_seat_taken_under_another(sitters, name, source):
    players = []
    for asked, _ in sitters:
        players.append(unique(asked, players))
    games = {seat(you, players, state): asked for you, (asked, state) in zip(players, sitters, strict=True)}
    own = claim(Player(name, source), list(games)).own
    assert {folded(games[game]) for game in own} <= {folded(name)}
    assert len([game for game in own if game.state != "in use"]) <= 1
