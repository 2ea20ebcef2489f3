import asyncio

import pytest


@pytest.fixture(autouse=True)
def _saved_games_are_read_at_once(monkeypatch):
    """With no thread to wait for, a few turns of the loop settle everything."""

    async def at_once(function, *arguments):
        return function(*arguments)

    monkeypatch.setattr(asyncio, "to_thread", at_once)
