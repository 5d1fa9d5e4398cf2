"""For a call that a chat is waiting on, and that is safe to repeat."""

from typing import TypeVar

from aiogram import Bot
from aiogram.exceptions import ClientDecodeError, TelegramNetworkError, TelegramServerError
from aiogram.methods import TelegramMethod

T = TypeVar("T")

_PATIENCE = 4  # seconds a try


async def twice(bot: Bot, method: TelegramMethod[T]) -> T:
    try:
        return await bot(method, request_timeout=_PATIENCE)
    except (TelegramServerError, TelegramNetworkError, ClientDecodeError):
        return await bot(method, request_timeout=_PATIENCE)
