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
from bot.storage import chats, outbox
from bot.storage.database import Database
from bot.storage.outbox import Parcel
from bot.telegram.lanes import Lanes
from bot.telegram.limits import Limits
from bot.telegram.methods import method_for
from bot.views.outgoing import Outgoing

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
        parcel = await outbox.first_waiting(self._db, chat)
        if not parcel:
            return False
        if self._limits and (delay := self._limits.delay(chat, background=parcel.background)):
            await self._lanes.rest(min(delay, _LOOK_AGAIN))
            return True
        try:
            async with self._limits.turn() if self._limits else nullcontext():
                newest = await outbox.first_waiting(self._db, chat) if self._limits else parcel
                if not newest or self._lanes.closing:
                    return False
                parcel = newest
                message_id = await self._call(parcel)
        except (AiogramError, ValueError) as error:
            await self._recover(parcel, error)
        else:
            await self._record(parcel, message_id)
        return True

    async def _call(self, parcel: Parcel) -> int:
        """Returns the id of the message that now shows the parcel."""
        try:
            sent = await self._bot(method_for(parcel))
            return parcel.message_id or int(sent.message_id)
        except TelegramBadRequest as error:
            if not parcel.message_id or "not modified" not in error.message:
                raise
            return parcel.message_id
        finally:
            if self._limits:
                self._limits.spend(parcel.place.chat)

    async def _record(self, parcel: Parcel, message_id: int) -> None:
        metrics.MESSAGES.labels("delivered").inc()
        self._failures.pop(parcel.place.chat, None)
        shown_at = self._clock.now()
        self._on_delivery(parcel.message)
        pinned = message_id if parcel.message.pin else None
        await self._repin(parcel.address, parcel.pinned_id, pinned)
        await self._db.commit(outbox.delivered(parcel, message_id, pinned, shown_at))

    async def _recover(self, parcel: Parcel, error: Exception) -> None:
        chat = parcel.place.chat
        if isinstance(error, TelegramRetryAfter):
            metrics.MESSAGES.labels("rate_limited").inc()
            await self._lanes.rest(error.retry_after)
        elif isinstance(error, TelegramMigrateToChat):
            await self._db.commit(chats.moved(chat, error.migrate_to_chat_id))
        elif isinstance(error, _PERMANENT):
            await self._give_up(parcel, getattr(error, "message", type(error).__name__))
        else:
            metrics.MESSAGES.labels("failed").inc()
            log.warning("sending failed", extra={"chat": chat, "cause": type(error).__name__})
            self._failures[chat] += 1
            backoff = min(0.25 * 2 ** min(self._failures[chat], 10), _LONGEST_BACKOFF)
            await self._lanes.rest(backoff)

    async def _give_up(self, parcel: Parcel, cause: str) -> None:
        if parcel.message_id and any(sign in cause.lower() for sign in _GONE):
            return await self._db.commit([outbox.message_lost(parcel)])
        metrics.MESSAGES.labels("refused").inc()
        log.warning("a message was refused", extra={"chat": parcel.place.chat, "cause": cause})
        await self._db.commit([outbox.park(parcel)])

    async def _repin(self, address: int, old: int | None, new: int | None) -> None:
        """Tried once. Without the right to pin, the card is simply not pinned."""
        if old and old != new:
            with suppress(AiogramError):
                await self._bot.unpin_chat_message(address, message_id=old)
        if new and old != new:
            with suppress(AiogramError):
                await self._bot.pin_chat_message(address, new, disable_notification=True)
