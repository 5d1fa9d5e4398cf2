import logging

import pytest
from hypothesis import settings

from bot.rehearsal.chat import rehearsal
from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def table(caplog):
    """A fresh group. The bot survives its own exceptions, so they are looked for in the log."""
    async with rehearsal() as chat:
        yield Table(chat)
    crashes = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not crashes, logging.Formatter().format(crashes[0])
