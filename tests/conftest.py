import os

import pytest

from p2phearts.system.loop import new_loop
from tests.page import lan

# The tests run side by side, and threads of NumPy's own would only get in their way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--browsers", action="store_true", help="run the browser tests too, on a private LAN")
    parser.addoption("--windows", help="where tools/windows has put Python, for the games under Wine")
    parser.addoption("--program", help="an installed p2phearts, for the browser tests to run")


def pytest_asyncio_loop_factories():
    return {"selector": new_loop}


def pytest_cmdline_main(config):
    if config.getoption("--browsers"):
        # One process, since a cut is felt by all.
        lan.move_inside("pytest", *config.invocation_params.args, "-n0")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--browsers"):
        return
    reason = "needs Chromium and WebKit: uv run pytest tests/page --browsers (.ci/run installs them)"
    for item in items:
        if item.get_closest_marker("browser"):
            item.add_marker(pytest.mark.skip(reason=reason))


@pytest.fixture(autouse=True, scope="session")
def _away_from_the_players_own_games(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("P2PHEARTS_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("P2PHEARTS_PASSPHRASE", raising=False)
        yield
