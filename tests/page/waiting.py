"""Waiting for what gives no sign when it happens."""

import time


def until(look, wanted, within=60, instead=str):
    """The first true thing that `look()` gives. A failure shows `instead()`."""
    deadline = time.monotonic() + within
    while not (seen := look()):
        assert time.monotonic() < deadline, f"Waited {within} s in vain for: {wanted}\n{instead()}"
        time.sleep(0.05)
    return seen
