"""Brings each chat's messages in line with the outbox."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext, suppress

from aiogram import Bot
from aiogram.exceptions import (
    AiogramError,
    TelegramBadRequest,
    TelegramEntityTooLarge,
    TelegramForbiddenError,
    TelegramMigrateToChat,
    TelegramNotFound,
    TelegramRetryAfter,
)

from bot import metrics
from bot.clock import Clock
from bot.models.outgoing import Outgoing
from bot.storage import chats, outbox
from bot.storage.database import Database
from bot.storage.outbox import PendingMessage
from bot.telegram.lanes import Lanes
from bot.telegram.limits import Limits
from bot.telegram.methods import method_for

log = logging.getLogger(__name__)

_PERMANENT = (
    TelegramBadRequest,
    TelegramForbiddenError,
    TelegramNotFound,
    TelegramEntityTooLarge,
    ValueError,  # it cannot even be put into a request
)
_GONE = ("message to edit not found", "message can't be edited", "message_id_invalid")
_LONGEST_BACKOFF = 30.0
_LOOK_AGAIN = 1.0  # seconds; a card may have arrived behind a status that has to wait


class Sender:
    def __init__(
        self,
        db: Database,
        bot: Bot,
        clock: Clock,
        limits: Limits | None,
        on_delivery: Callable[[Outgoing], None],
    ) -> None:
        self._db, self._bot, self._clock = db, bot, clock
        self._limits = limits
        self._on_delivery = on_delivery
        self._lanes = Lanes(self._send_next)
        self._failures: Counter[int] = Counter()
        self._toasts: set[asyncio.Task[None]] = set()
        self.wake = self._lanes.wake

    async def resume(self) -> None:
        for chat in await outbox.waiting_chats(self._db):
            self.wake(chat)

    def toast(self, press_id: str, text: str) -> None:
        task = asyncio.create_task(self._answer(press_id, text))
        self._toasts.add(task)
        task.add_done_callback(self._toasts.discard)

    async def _answer(self, press_id: str, text: str) -> None:
        with suppress(AiogramError):  # a late answer fails, and the turn stands regardless
            await self._bot.answer_callback_query(press_id, text or None, request_timeout=5)

    async def idle(self) -> None:
        await self._lanes.idle()
        await asyncio.gather(*self._toasts)

    async def close(self) -> None:
        await self._lanes.close()
        await asyncio.gather(*self._toasts)

    async def _send_next(self, chat: int) -> bool:
        pending = await outbox.first_waiting(self._db, chat)
        if not pending:
            return False
        if self._limits and (delay := self._limits.delay(chat, background=pending.background)):
            await self._lanes.rest(min(delay, _LOOK_AGAIN))
            return True
        try:
            async with self._limits.turn() if self._limits else nullcontext():
                newest = await outbox.first_waiting(self._db, chat) if self._limits else pending
                if not newest or self._lanes.closing:
                    return False
                pending = newest
                message_id = await self._call(pending)
        except (AiogramError, ValueError) as error:
            await self._recover(pending, error)
        else:
            await self._record(pending, message_id)
        return True

    async def _call(self, pending: PendingMessage) -> int:
        """Returns the id of the message that now shows it."""
        try:
            sent = await self._bot(method_for(pending))
            return pending.message_id or int(sent.message_id)
        except TelegramBadRequest as error:
            if not pending.message_id or "not modified" not in error.message:
                raise
            return pending.message_id
        finally:
            if self._limits:
                self._limits.spend(pending.place.chat)

    async def _record(self, pending: PendingMessage, message_id: int) -> None:
        metrics.MESSAGES.labels("delivered").inc()
        self._failures.pop(pending.place.chat, None)
        shown_at = self._clock.now()
        self._on_delivery(pending.message)
        pinned = message_id if pending.message.pin else None
        await self._repin(pending.address, pending.pinned_id, pinned)
        await self._db.commit(outbox.delivered(pending, message_id, pinned, shown_at))

    async def _recover(self, pending: PendingMessage, error: Exception) -> None:
        chat = pending.place.chat
        if isinstance(error, TelegramRetryAfter):
            metrics.MESSAGES.labels("rate_limited").inc()
            await self._lanes.rest(error.retry_after)
        elif isinstance(error, TelegramMigrateToChat):
            await self._db.commit(chats.moved(chat, error.migrate_to_chat_id))
        elif isinstance(error, _PERMANENT):
            await self._give_up(pending, getattr(error, "message", type(error).__name__))
        else:
            metrics.MESSAGES.labels("failed").inc()
            log.warning("sending failed", extra={"chat": chat, "cause": type(error).__name__})
            self._failures[chat] += 1
            backoff = min(0.25 * 2 ** min(self._failures[chat], 10), _LONGEST_BACKOFF)
            await self._lanes.rest(backoff)

    async def _give_up(self, pending: PendingMessage, cause: str) -> None:
        if pending.message_id and any(sign in cause.lower() for sign in _GONE):
            return await self._db.commit([outbox.message_lost(pending)])
        metrics.MESSAGES.labels("refused").inc()
        log.warning("a message was refused", extra={"chat": pending.place.chat, "cause": cause})
        await self._db.commit([outbox.park(pending)])

    async def _repin(self, address: int, old: int | None, new: int | None) -> None:
        """Tried once. Without the right to pin, the card is simply not pinned."""
        if old and old != new:
            with suppress(AiogramError):
                await self._bot.unpin_chat_message(address, message_id=old)
        if new and old != new:
            with suppress(AiogramError):
                await self._bot.pin_chat_message(address, new, disable_notification=True)
