"""Waiting for what gives no sign when it happens."""

import time


def until(look, wanted, within=60):
    """The first true thing that `look()` gives."""
    deadline = time.monotonic() + within
    while not (seen := look()):
        assert time.monotonic() < deadline, f"Waited {within} s in vain for: {wanted}"
        time.sleep(0.05)
    return seen
