"""Watching more sockets than Windows's `select` takes.

Past 512 it raises, and the event loop ends. Each kind of socket is bounded, but a full table with eight
phones that is flooded at every port passes that in sum.
"""

import select
import selectors
import time
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey

AT_ONCE = 512
_NAP_SECONDS = 0.005


class InBatches(selectors.SelectSelector):
    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        """With several batches it cannot wait on all. It then returns early, and the loop asks again."""
        if len(self.get_map()) <= AT_ONCE:
            return super().select(timeout)
        keys = list(self.get_map().values())
        batches = (keys[start : start + AT_ONCE] for start in range(0, len(keys), AT_ONCE))
        if not (ready := [one for batch in batches for one in _ready(batch)]):
            time.sleep(_NAP_SECONDS if timeout is None else min(max(timeout, 0), _NAP_SECONDS))
        return ready


def _ready(keys: list[SelectorKey]) -> list[tuple[SelectorKey, int]]:
    readers, writers = ([key.fd for key in keys if key.events & event] for event in (EVENT_READ, EVENT_WRITE))
    # Windows reports a call that has failed as exceptional, and not as writable.
    readable, writable, failed = map(set, select.select(readers, writers, writers, 0))
    writable |= failed
    found = ((key, EVENT_READ * (key.fd in readable) | EVENT_WRITE * (key.fd in writable)) for key in keys)
    return [(key, events) for key, events in found if events]
