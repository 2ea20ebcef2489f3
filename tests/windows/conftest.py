from contextlib import closing

import pytest

from tests.page.conftest import _new_browser, lan, new_computer, new_phone, playwright
from tests.windows.wine import WindowsComputer

__all__ = ["_new_browser", "lan", "new_computer", "new_phone", "playwright"]


@pytest.fixture
def windows(lan, tmp_path, pytestconfig):
    if not (folder := pytestconfig.getoption("--windows")):
        pytest.skip("needs Wine: tools/windows DIR, and then --windows=DIR")
    with closing(WindowsComputer(lan.host(), tmp_path / "windows", folder)) as computer:
        yield computer
