"""Keeping the status card pinned."""

from contextlib import suppress

from aiogram import Bot
from aiogram.exceptions import AiogramError
from aiogram.methods import PinChatMessage, UnpinChatMessage

from bot.telegram.retrying import twice


async def repin(bot: Bot, address: int, old: int | None, new: int | None) -> int | None:
    """Returns what is now pinned. A pin that fails is tried with the card's next change."""
    if old == new:
        return new
    if old:
        with suppress(AiogramError):
            await twice(bot, UnpinChatMessage(chat_id=address, message_id=old))
    if new:
        with suppress(AiogramError):
            await twice(
                bot, PinChatMessage(chat_id=address, message_id=new, disable_notification=True)
            )
            return new
    return None
