"""Stores updates as they come, and works through each chat's in order, its alarms last."""

import asyncio
import logging
from collections.abc import Collection, Iterable
from time import monotonic
from typing import Any

from bot import metrics
from bot.second.pending import Answers, Unanswered
from bot.storage import chats, fights, inbox, outbox, participants
from bot.storage.database import Place, Statement
from bot.storage.inbox import InboxItem
from bot.storage.outbox import SlotContent
from bot.telegram import consulting, incoming
from bot.telegram.attempts import Attempts
from bot.telegram.flood import Allowance, FloodGuard
from bot.telegram.handling import handle_alarm, handle_item
from bot.telegram.lanes import Lanes
from bot.telegram.lookups import Lookups, NotLookedUp
from bot.telegram.places import place_of
from bot.telegram.sender import Sender
from bot.telegram.services import Services
from bot.views.layout import compose
from bot.words import say

log = logging.getLogger(__name__)

_ALARM_RETRY = 60.0  # seconds
_REPEAT_NOTICE = 60.0
_AT_ONCE = 8  # chats being handled; the rest queue, so that a burst does not finish all at its end
_PRESSES_AT_ONCE = 2


class Intake:
    def __init__(
        self,
        services: Services,
        sender: Sender,
        guard: FloodGuard | None,
        allowed: Collection[int] | None,
    ) -> None:
        self._services, self._db = services, services.db
        self._sender = sender
        self._guard = guard
        self._allowed = allowed
        self._ringing: set[int] = set()
        self._notices = Allowance(1, 1 / _REPEAT_NOTICE)
        self._permits = asyncio.Semaphore(_AT_ONCE)
        # A press must be answered within seconds, so it never queues behind other chats' posts.
        self._press_permits = asyncio.Semaphore(_PRESSES_AT_ONCE)
        self.lanes = Lanes(self._step)
        sender.on_report = self.lanes.wake
        self.attempts = Attempts(self._db, self.lanes.rest)

    async def resume(self) -> None:
        for chat in await inbox.waiting_chats(self._db):
            self.lanes.wake(chat)

    async def accept(self, updates: Iterable[dict[str, Any]]) -> None:
        """Once this returns, the raw updates are on disk and Telegram may forget them."""
        statements: list[Statement] = []
        homes: dict[int, int] = {}
        strangers = set()
        for update in updates:
            if (address := incoming.address_of(update)) is None:
                continue
            migration = incoming.migration_of(update)
            for known in {address, *(migration or ())} - homes.keys():
                homes[known] = await chats.known_as(self._db, known)
            if migration:
                homes[migration[1]] = migration[0]
            if not await self._serves(homes[address], address):
                statements += await self._turn_away(address, update)
                strangers.add(address)
                continue
            statements += chats.moved(*migration) if migration else ()
            user, mark = incoming.sender_of(update), incoming.mark_of(update)
            statements.append(inbox.add(homes[address], user, mark, update, self._now()))
        if statements:
            await self._db.commit(statements)
        for chat in homes.values():
            self.lanes.wake(chat)
        for chat in strangers:
            self._sender.wake(chat)

    def _now(self) -> float:
        return self._services.clock.now()

    async def _serves(self, chat: int, address: int) -> bool:
        """Whoever has taken part in a fight may also write in private, if only to /erase."""
        if self._allowed is None or chat in self._allowed or address in self._allowed:
            return True
        return chat > 0 and await participants.is_known(self._db, chat)

    async def _turn_away(self, chat: int, update: dict[str, Any]) -> list[Statement]:
        metrics.UPDATES.labels("not_allowed").inc()
        if not incoming.is_request(update):
            return []
        return await self._notice(
            chat, update, "not_allowed", say("chat_not_allowed", chat=str(chat))
        )

    async def _notice(
        self, chat: int, update: dict[str, Any], cause: str, text: str
    ) -> list[Statement]:
        """Said once a minute at most."""
        if self._notices.wait((chat, cause), monotonic()):
            return []
        self._notices.spend((chat, cause), 2, monotonic())
        log.info("updates are being skipped", extra={"chat": chat, "cause": cause})
        return [await self._tell(chat, update, cause, text)]

    async def _tell(self, chat: int, update: dict[str, Any], slot: str, text: str) -> Statement:
        place = await place_of(self._db, chat, update)
        content = SlotContent(f"{slot}:{place.topic}", compose([text]), last=True)
        return outbox.put(place, content, self._now())

    async def ring(self) -> None:
        """Fire the alarms that are due. Call it only when Telegram has no backlog left."""
        for place in await fights.ringing(self._db, self._services.clock.uptime()):
            self._ringing.add(place.chat)
            self.lanes.wake(place.chat)

    async def _step(self, chat: int) -> bool:
        if item := await inbox.first_waiting(self._db, chat):
            await self._take(item)
        elif chat in self._ringing:
            self._ringing.discard(chat)
            for place in await fights.ringing(self._db, self._services.clock.uptime(), chat):
                await self._ring(place)
        else:
            return False
        self._sender.wake(chat)
        return True

    async def _take(self, item: InboxItem) -> None:
        if self.attempts.is_deadly(item):
            log.error("an update keeps killing the process", extra=_about(item))
            return await self._set_aside(item)
        guard = self._guard
        if guard and (delay := guard.delay(item)):
            return await self.lanes.rest(delay)
        if guard and await guard.refuses(item):
            metrics.UPDATES.labels("flood").inc()
            notice = await self._notice(item.chat, item.payload, "flood", say("too_fast"))
            await self._db.commit([inbox.done(item), *notice])
            return self._answer(item, say("too_fast"))
        answers, lookups = Answers(), Lookups()
        while True:
            try:
                return await self._handle(item, answers, lookups)
            except NotLookedUp as lacking:
                await lookups.look_up(lacking)
            except Unanswered as wanted:
                self._answer(item, "")  # a press cannot wait that long
                answer = await consulting.consult(self._services, self._sender, item, wanted.prompt)
                answers.add(wanted.prompt, answer)

    async def _handle(self, item: InboxItem, answers: Answers, lookups: Lookups) -> None:
        permits = self._press_permits if incoming.press_of(item.payload) else self._permits
        async with self.attempts.apart_if_suspect(item), permits:
            if self.lanes.closing:
                return
            began = monotonic()
            await self._read(item, answers, lookups)
            spent = monotonic() - began
        metrics.UPDATE_SECONDS.observe(spent)
        log.debug("update", extra={**_about(item), "seconds": round(spent, 3)})
        if self._guard:
            self._guard.worked(item, spent)

    async def _read(self, item: InboxItem, answers: Answers, lookups: Lookups) -> None:
        try:
            async with self.attempts.counted(item):
                handled = await handle_item(self._services, item, answers, lookups)
        except (Unanswered, NotLookedUp):
            raise
        except Exception:
            log.exception("an update failed", extra=_about(item))
            if self.attempts.keeps_failing(item):
                await self._set_aside(item)
            return
        metrics.UPDATES.labels("handled").inc()
        if not answers:  # else the press was answered before the wait
            self._answer(item, handled.toast)
        for chat in handled.chats_to_wake:
            self.lanes.wake(chat)

    def _answer(self, item: InboxItem, toast: str) -> None:
        if press := incoming.press_of(item.payload):
            self._sender.toast(press, toast)

    async def _set_aside(self, item: InboxItem) -> None:
        notice = await self._tell(item.chat, item.payload, "aside", say("set_aside"))
        await self._db.commit([inbox.set_aside(item), notice])
        metrics.UPDATES.labels("set_aside").inc()
        self._answer(item, "")

    async def _ring(self, place: Place) -> None:
        try:
            async with self._permits:
                await handle_alarm(self._services, place)
        except Exception:
            log.exception("an alarm failed", extra={"chat": place.chat})
            retry = self._services.clock.uptime() + _ALARM_RETRY
            await self._db.commit([fights.set_alarm(place, retry)])


def _about(item: InboxItem) -> dict[str, object]:
    return {"chat": item.chat, "update": item.payload.get("update_id")}
