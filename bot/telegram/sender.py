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
from bot.storage.database import Database, Statement
from bot.storage.outbox import PendingMessage, Rank
from bot.telegram import voice
from bot.telegram.lanes import Lanes
from bot.telegram.limits import Limits
from bot.telegram.methods import method_for
from bot.telegram.pins import repin

log = logging.getLogger(__name__)

_PERMANENT = (
    TelegramBadRequest,
    TelegramForbiddenError,
    TelegramNotFound,
    TelegramEntityTooLarge,
    ValueError,  # it cannot even be put into a request
)
_GONE = ("message to edit not found", "message can't be edited", "message_id_invalid")
_NO_REPLY_TARGET = "message to be replied not found"
_LONGEST_BACKOFF = 30.0
_LOOK_AGAIN = 1.0  # seconds; a card may have arrived behind a message that has to wait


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
        self.on_report: Callable[[int], None] = lambda chat: None  # its inbox has a new item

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
        ranks = await outbox.waiting_ranks(self._db, chat)
        if not ranks:
            return False
        delays = {rank: self._limits.delay(chat, rank) if self._limits else 0 for rank in ranks}
        rank = min(ranks, key=delays.__getitem__)
        if delays[rank]:
            await self._lanes.rest(min(delays[rank], _LOOK_AGAIN))
        else:
            await self._send(chat, rank)
        return True

    async def _send(self, chat: int, rank: Rank) -> None:
        async with self._limits.turn() if self._limits else nullcontext():
            pending = await outbox.first_waiting(self._db, chat, rank)
            if not pending or self._lanes.closing:
                return
            outcome: int | Exception
            try:
                outcome = await self._call(pending)
            except (AiogramError, ValueError) as error:
                outcome = error
        if isinstance(outcome, Exception):
            await self._recover(pending, outcome)
        else:
            await self._record(pending, outcome)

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
                self._limits.spend(pending.place.chat, pending.rank)

    async def _record(self, pending: PendingMessage, message_id: int) -> None:
        metrics.MESSAGES.labels("delivered").inc()
        self._failures.pop(pending.place.chat, None)
        shown_at = self._clock.now()
        self._on_delivery(pending.message)
        wanted = message_id if pending.message.pin else None
        pinned = await repin(self._bot, pending.address, pending.pinned_id, wanted)
        statements = outbox.delivered(pending, message_id, pinned, shown_at)
        await self._store(
            pending, statements, True if pending.slot.startswith(voice.PROBE) else None
        )

    async def _store(
        self, pending: PendingMessage, outcome: list[Statement], speaks: bool | None
    ) -> None:
        """`speaks` is what this has shown of the bot's voice, if anything."""
        if speaks is None:
            return await self._db.commit(outcome)
        await self._db.commit([*outcome, voice.report(pending, self._clock.now(), speaks=speaks)])
        self.on_report(pending.place.chat)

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
        if pending.message.reply_to and _NO_REPLY_TARGET in cause.lower():
            return await self._db.commit([outbox.reply_target_lost(pending)])
        metrics.MESSAGES.labels("refused").inc()
        log.warning("a message was refused", extra={"chat": pending.place.chat, "cause": cause})
        await self._store(
            pending, [outbox.park(pending)], False if voice.is_mute(pending, cause) else None
        )
