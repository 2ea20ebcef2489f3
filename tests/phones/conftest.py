from contextlib import ExitStack, closing

import pytest

from tests.e2e.conftest import room
from tests.phones.handset import Handset

__all__ = ["room"]


@pytest.fixture
def handset():
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(closing(Handset(*arguments)))
