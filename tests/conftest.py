import gc
import os
import sys

import hypothesis
import pytest

from p2phearts.system.loop import new_loop
from tests.page import lan

# The tests run side by side, and threads of NumPy's own would only get in their way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Hundreds of processes are started, and each would compile the package and its libraries afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# `--hypothesis-profile=default` draws fresh examples.
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--browsers", action="store_true", help="run the browser tests too, on a private LAN")
    parser.addoption("--windows", help="where tools/windows has put Python, for the games under Wine")
    parser.addoption("--thorough", action="store_true", help="run every case, and take no short cut")
    parser.addoption("--program", help="an installed p2phearts, for the browser tests to run")


def pytest_asyncio_loop_factories():
    return {"selector": new_loop}


def pytest_cmdline_main(config):
    if config.getoption("--browsers"):
        # One process, since a cut is felt by all.
        lan.move_inside("pytest", *config.invocation_params.args, "-n0")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        left_out = [item for item in items if item.get_closest_marker("thorough")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]
    if config.getoption("--browsers"):
        return
    reason = "needs Chromium and WebKit: uv run pytest tests/page --browsers (.ci/run installs them)"
    for item in items:
        if item.get_closest_marker("browser"):
            item.add_marker(pytest.mark.skip(reason=reason))


def pytest_collection_finish():
    # Or each full collection of garbage would go through every test and library.
    gc.freeze()


@pytest.fixture(scope="session")
def thorough(pytestconfig):
    return pytestconfig.getoption("--thorough")


@pytest.fixture(autouse=True, scope="session")
def _away_from_the_players_own_games(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("P2PHEARTS_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("P2PHEARTS_PASSPHRASE", raising=False)
        yield
