"""The bootstrap: the same parts serve Telegram and the rehearsal chat."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from itertools import count

from aiogram import Bot

import nlp
from bot.clock import Clock
from bot.models.outgoing import Outgoing
from bot.second.config import ReaderConfig
from bot.second.reader import open_reader
from bot.storage import fights, results
from bot.storage.database import Database
from bot.telegram.flood import FloodGuard
from bot.telegram.intake import Intake
from bot.telegram.limits import Limits
from bot.telegram.sender import Sender
from bot.telegram.services import Services
from models.reading import Reading
from models.scene import Scene
from rules.dice import Rig


@dataclass(frozen=True)
class App:
    services: Services
    intake: Intake
    sender: Sender

    async def settled(self) -> None:
        """Wait until every update is handled and every message sent."""
        await self.intake.lanes.idle()
        await self.sender.idle()


@asynccontextmanager
async def running(
    db: Database,
    bot: Bot,
    *,
    limits: Limits | None,
    allowed: Collection[int] | None = None,
    read: Callable[[str, Scene], Reading] = nlp.read,
    reader: ReaderConfig | None = None,
    now: Callable[[], float] | None = None,
    rig: Rig | None = None,
    on_delivery: Callable[[Outgoing], None] = lambda message: None,
) -> AsyncIterator[App]:
    """Start handling and sending, beginning with whatever the last run left unfinished."""
    async with open_reader(reader) if reader else nullcontext() as second:
        await results.catch_up(db)
        clock = await Clock.open(db, now)
        services = Services(db, bot, clock, count(await fights.last_id(db) + 1), read, rig, second)
        sender = Sender(db, bot, clock, limits, on_delivery)
        intake = Intake(services, sender, FloodGuard(db) if limits else None, allowed)
        try:
            await sender.resume()
            await intake.resume()
            yield App(services, intake, sender)
        finally:
            await intake.lanes.close()
            await sender.close()
