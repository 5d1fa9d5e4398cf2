"""Long polling that confirms a batch only once it is on disk."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Any

from aiogram import Bot
from aiogram.exceptions import AiogramError, TelegramConflictError
from aiogram.methods import GetUpdates

from bot.app import App
from bot.service.link import Link
from bot.telegram.incoming import UPDATE_TYPES

_BATCH = 100
_WAIT = 10  # seconds
_GRACE = 10
_SHORTEST_WAIT = 0.05  # in case a server answers a long poll at once


class GetRawUpdates(GetUpdates):
    """aiogram would reject the whole batch for one field of a type that it does not know."""

    __returning__ = list[dict[str, Any]]


async def poll(app: App, link: Link) -> None:
    bot = app.services.bot
    offset: int | None = None
    previous = _BATCH
    while True:
        asked_at = monotonic()
        try:
            updates = await _fetch(bot, offset, _WAIT if link.drained else 0)
        except AiogramError as error:
            await link.failed(error, await _settle_conflict(bot, error))
            previous = _BATCH
            continue
        await app.intake.accept(updates)
        # An empty answer has confirmed everything, and the next id may be lower than the last.
        offset = _following(updates)
        # A batch is also cut short by its size in bytes, so one short batch proves little.
        link.drained = not updates or max(previous, len(updates)) < _BATCH
        previous = len(updates)
        await link.heard()
        if offset is None:
            await asyncio.sleep(asked_at + _SHORTEST_WAIT - monotonic())


async def _fetch(bot: Bot, offset: int | None, wait: int) -> list[Any]:
    method = GetRawUpdates(
        offset=offset, limit=_BATCH, timeout=wait, allowed_updates=list(UPDATE_TYPES)
    )
    return await bot(method, request_timeout=wait + _GRACE)


def _following(updates: list[dict[str, Any]]) -> int | None:
    numbers = [u["update_id"] for u in updates if isinstance(u.get("update_id"), int)]
    return numbers[-1] + 1 if numbers else None


async def _settle_conflict(bot: Bot, error: AiogramError) -> str:
    """Remove a webhook that an earlier run left, keeping its pending updates. Names the cause."""
    if not isinstance(error, TelegramConflictError):
        return ""
    if "webhook" not in error.message.lower():
        return "another program is polling with this token"
    with suppress(AiogramError):  # the next poll meets the same conflict and tries again
        await bot.delete_webhook()
    return "a webhook was set, so it is being removed"
