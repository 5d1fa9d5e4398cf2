"""Everything here runs `sekundant serve` as a process against the strict loopback server."""

import pytest_asyncio

from tests.support.serving import Group, free_port
from tests.support.telegram.process import installation


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared():
    """One process for all the tests that neither stop it nor set it up differently."""
    port = str(free_port())
    async with installation(RATE_LIMITS="off", METRICS_LISTEN=port, LOG_LEVEL="debug") as service:
        await service.start()
        yield service


@pytest_asyncio.fixture(loop_scope="session")
async def group(shared):
    """A fresh chat. Unless a test takes them, nothing may be refused in it and nothing fail."""
    group = Group(shared)
    yield group
    await shared.settled()
    assert group.chat.refused == []
    assert group.failures() == []


@pytest_asyncio.fixture(loop_scope="session")
async def service():
    """An installation of the test's own, not yet started."""
    async with installation(RATE_LIMITS="off") as service:
        yield service
