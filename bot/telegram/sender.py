"""Brings each chat's messages in line with the outbox."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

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

from bot.clock import Clock
from bot.storage import chats, outbox
from bot.storage.database import Database
from bot.storage.outbox import Parcel
from bot.telegram.lanes import Lanes
from bot.telegram.limits import Limits
from bot.telegram.methods import method_for
from bot.views.outgoing import Outgoing

log = logging.getLogger(__name__)

_PERMANENT = (TelegramBadRequest, TelegramForbiddenError, TelegramNotFound, TelegramEntityTooLarge)
_GONE = ("message to edit not found", "message can't be edited", "message_id_invalid")
_LONGEST_BACKOFF = 60.0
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
        if parcel and self._limits:
            if delay := self._limits.delay(chat, background=parcel.background):
                await asyncio.sleep(min(delay, _LOOK_AGAIN))
                return True
            await self._limits.take_turn()
            parcel = await outbox.first_waiting(self._db, chat)  # the newest content by now
        if parcel:
            await self._attempt(parcel)
        return parcel is not None

    async def _attempt(self, parcel: Parcel) -> None:
        chat = parcel.place.chat
        try:
            await self._deliver(parcel, await chats.address(self._db, chat))
        except TelegramRetryAfter as error:
            await asyncio.sleep(error.retry_after)
        except TelegramMigrateToChat as error:
            await self._db.commit(chats.moved(chat, error.migrate_to_chat_id))
        except _PERMANENT as error:
            gone = parcel.message_id and any(sign in error.message.lower() for sign in _GONE)
            if not gone:
                log.warning("a message was refused: %s", error.message, extra={"chat": chat})
            await self._db.commit([outbox.message_lost(parcel) if gone else outbox.park(parcel)])
        except AiogramError as error:
            log.warning("sending failed: %s", type(error).__name__, extra={"chat": chat})
            self._failures[chat] += 1
            await asyncio.sleep(min(0.25 * 2 ** min(self._failures[chat], 10), _LONGEST_BACKOFF))
        else:
            self._failures.pop(chat, None)

    async def _deliver(self, parcel: Parcel, address: int) -> None:
        message_id = parcel.message_id
        try:
            sent = await self._bot(method_for(parcel, address))
            message_id = message_id or sent.message_id
        except TelegramBadRequest as error:
            if not message_id or "not modified" not in error.message:
                raise
        finally:
            if self._limits:
                self._limits.spend(parcel.place.chat)
        shown_at = self._clock.now()
        self._on_delivery(parcel.message)
        pinned = message_id if parcel.message.pin else None
        await self._repin(address, parcel.pinned_id, pinned)
        await self._db.commit(outbox.delivered(parcel, message_id, pinned, shown_at))

    async def _repin(self, address: int, old: int | None, new: int | None) -> None:
        """Tried once. Without the right to pin, the card is simply not pinned."""
        if old and old != new:
            with suppress(AiogramError):
                await self._bot.unpin_chat_message(address, message_id=old)
        if new and old != new:
            with suppress(AiogramError):
                await self._bot.pin_chat_message(address, new, disable_notification=True)
