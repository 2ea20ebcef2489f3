from contextlib import nullcontext

import pytest

from tests.sim.shortcuts import known_logarithms, signatures_checked_once


@pytest.fixture(autouse=True)
def _shortcuts(request, thorough):
    """A test of cheating, secrecy or cryptography has the mark `curve`."""
    real = thorough or request.node.get_closest_marker("curve")
    with signatures_checked_once(), nullcontext() if real else known_logarithms():
        yield
