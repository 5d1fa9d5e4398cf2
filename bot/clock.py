"""Uptime: a clock that stands while the bot is away. Deadlines live on it.

It counts the system's monotonic seconds, so setting the date moves no deadline. It is stored as
the Unix time of the last beat (`seen`) and how far it was behind that (`lost`).
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from bot.storage import meta
from bot.storage.database import Database

_TIME_TO_STOP = 2.0  # seconds


class Clock:
    def __init__(self, db: Database, stand_in: Callable[[], float] | None, uptime: float) -> None:
        self._db = db
        self.now = stand_in or time.time
        self._steady = stand_in or time.monotonic
        self._at_beat = uptime
        self._beaten = self._steady()
        self._patience = 0.0

    @classmethod
    async def open(cls, db: Database, stand_in: Callable[[], float] | None = None) -> "Clock":
        """It stands where the last run left it until the first `beat`."""
        seen = await meta.number(db, "seen") or (stand_in or time.time)()
        return cls(db, stand_in, seen - (await meta.number(db, "lost") or 0))

    def uptime(self) -> float:
        return self._at_beat + min(self._steady() - self._beaten, self._patience)

    async def beat(self, patience: float) -> None:
        """Say that updates are arriving. Silence for longer than `patience` seconds is downtime."""
        self._at_beat, self._beaten, self._patience = self.uptime(), self._steady(), patience
        now = self.now()
        await self._db.commit([meta.put("lost", now - self._at_beat), meta.put("seen", now)])

    async def stop(self) -> None:
        """Downtime starts now. On a full disk it starts at the last beat that was stored."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_TIME_TO_STOP):
                await self.beat(0)
