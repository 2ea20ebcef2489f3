import os

import pytest

# The tests run side by side, and threads of NumPy's own would only get in their way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True, scope="session")
def _away_from_the_players_own_games(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("P2PHEARTS_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("P2PHEARTS_PASSPHRASE", raising=False)
        yield
