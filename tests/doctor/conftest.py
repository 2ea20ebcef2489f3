from tests.net.conftest import station

__all__ = ["station"]
