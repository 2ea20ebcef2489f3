"""However many people ask the coach at once, one thread holds the memory of its searches."""

import threading

from p2phearts import bots
from p2phearts.coach import Coach
from p2phearts.deal.state import Stage
from tests.deal.dealing import played


def test_hints_that_are_asked_for_in_many_threads_are_found_in_one(monkeypatch):
    turn, searchers, hints = played().first(Stage.PLAY), set(), []
    view = turn.reader.view(turn.deal)
    monkeypatch.setattr(bots, "choose", lambda *_: searchers.add(threading.current_thread()) or view.legal[0])
    askers = [threading.Thread(target=lambda: hints.append(Coach().hint(view))) for _ in range(4)]
    for asker in askers:
        asker.start()
    for asker in askers:
        asker.join()
    assert ([hint.cards for hint in hints], len(searchers)) == ([view.legal[:1]] * 4, 1)
