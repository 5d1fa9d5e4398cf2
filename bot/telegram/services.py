from collections.abc import Callable, Iterator
from dataclasses import dataclass

from aiogram import Bot

from bot.clock import Clock
from bot.second.reader import SecondReader
from bot.storage.database import Database
from models.reading import Reading
from models.scene import Scene
from rules.dice import Rig


@dataclass(frozen=True)
class Services:
    """What every update shares."""

    db: Database
    bot: Bot
    clock: Clock
    fight_ids: Iterator[int]
    read: Callable[[str, Scene], Reading]
    rig: Rig | None = None
    second: SecondReader | None = None
