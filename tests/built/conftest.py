"""These run only on an archive that tools/build.py has made, and on Linux only within a private LAN.

pytest tests/built --browsers --built=ARCHIVE [--built=WINDOWS_ARCHIVE --windows=DIR]
"""

import os
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.built.download import HERE, Download
from tests.page.conftest import _new_browser, lan, new_phone, playwright  # noqa: F401


def pytest_addoption(parser):
    parser.addoption("--built", action="append", default=[], type=Path, help="an archive of tools/build.py")


def pytest_generate_tests(metafunc):
    archives = metafunc.config.getoption("--built")
    absent = pytest.param(None, marks=pytest.mark.skip(reason="needs --built=ARCHIVE, from tools/build.py"))
    cases = [pytest.param(archive, id=archive.name) for archive in archives] or [absent]
    metafunc.parametrize("download", cases, indirect=True, scope="session")


@pytest.fixture(scope="session")
def download(request, tmp_path_factory):
    assert sys.platform != "linux" or request.config.getoption("--browsers"), "On Linux, add --browsers."
    windows = request.config.getoption("--windows")
    return Download(request.param, tmp_path_factory.mktemp("download"), windows and Path(windows).resolve())


@pytest.fixture
def new_computer(download, lan, tmp_path):  # noqa: F811
    with ExitStack() as stack:

        def new():
            place = lan.host()
            return stack.enter_context(
                closing(download.computer(place, tmp_path / f"computer-{place.number}"))
            )

        yield new


@pytest.fixture
def alone(download, tmp_path, request, monkeypatch):
    """A computer that needs no LAN, so that any system can run its tests."""
    if sys.platform == "linux":
        yield request.getfixturevalue("new_computer")()
    else:
        if sys.platform == "win32":
            monkeypatch.setenv(
                "PATH", os.pathsep.join(f"{os.environ['SYSTEMROOT']}/{in_it}" for in_it in ("", "System32"))
            )
        with closing(download.computer(HERE, tmp_path)) as computer:
            yield computer
