"""Waiting for what gives no sign when it happens."""

import time


def until(look, wanted, within=60, instead=str):
    """The first true thing that `look()` gives. A failure shows `instead()`."""
    deadline, pause = time.monotonic() + within, 0.03
    while not (seen := look()):
        assert time.monotonic() < deadline, f"Waited {within} s in vain for: {wanted}\n{instead()}"
        time.sleep(pause)
        pause = min(1.5 * pause, 0.15)  # Looking takes time from what is waited for.
    return seen
