"""Uptime: Unix time less all the time that the bot was away. Deadlines live on this clock."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from bot.storage import meta
from bot.storage.database import Database

_TIME_TO_STOP = 2.0  # seconds


class Clock:
    def __init__(self, db: Database, now: Callable[[], float], lost: float, seen: float) -> None:
        self._db = db
        self.now = now
        self._lost = lost
        self._seen = seen
        self._patience = 0.0

    @classmethod
    async def open(cls, db: Database, now: Callable[[], float] = time.time) -> "Clock":
        """It stands where the last run left it until the first `beat`."""
        return cls(
            db, now, await meta.number(db, "lost") or 0, await meta.number(db, "seen") or now()
        )

    def uptime(self) -> float:
        return min(self.now(), self._seen + self._patience) - self._lost

    async def beat(self, patience: float) -> None:
        """Say that updates are arriving. Silence for longer than `patience` seconds is downtime."""
        now = self.now()
        self._lost = now - self.uptime()
        self._seen, self._patience = now, patience
        await self._db.commit([meta.put("lost", self._lost), meta.put("seen", now)])

    async def stop(self) -> None:
        """Downtime starts now. On a full disk it starts at the last beat that was stored."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_TIME_TO_STOP):
                await self.beat(0)
