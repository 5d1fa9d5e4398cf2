from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.failure import Failure
from bot.settings import Address


@asynccontextmanager
async def listening(site: web.Application, address: Address, setting: str) -> AsyncIterator[None]:
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *address).start()
        except OSError as error:
            raise Failure(f"cannot listen on {setting}: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()
