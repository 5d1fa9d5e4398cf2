import logging
import sys

import pytest
from hypothesis import settings

from bot.rehearsal.chat import rehearsal
from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Those tests fork the bot, signal it, limit its files and look at it through /proc.
collect_ignore = [] if sys.platform == "linux" else ["serve"]


def pytest_terminal_summary(terminalreporter):
    if collect_ignore:
        terminalreporter.write_line("tests/serve was left out: it needs Linux")


@pytest.fixture
async def table(caplog):
    """A fresh group. The bot survives its own exceptions, so they are looked for in the log."""
    async with rehearsal() as chat:
        yield Table(chat)
    crashes = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not crashes, logging.Formatter().format(crashes[0])
