"""Stores updates as they come, and works through each chat's in order, its alarms last."""

import logging
from collections.abc import Iterable
from typing import Any

from bot.storage import chats, fights, inbox, outbox
from bot.storage.database import Place, Statement
from bot.storage.inbox import Letter
from bot.storage.outbox import Show
from bot.telegram import incoming
from bot.telegram.handling import handle_alarm, handle_letter
from bot.telegram.lanes import Lanes
from bot.telegram.sender import Sender
from bot.telegram.visit import Services
from bot.views.outgoing import compose

log = logging.getLogger(__name__)

_ATTEMPTS = 3
_ALARM_RETRY = 60.0  # seconds
_SET_ASIDE = (
    "Не смог обработать одно сообщение и пропустил его. Если это был ход, пришлите его заново."
)


class Intake:
    def __init__(self, services: Services, sender: Sender) -> None:
        self._services, self._db = services, services.db
        self._sender = sender
        self._ringing: set[int] = set()
        self.lanes = Lanes(self._step)

    async def resume(self) -> None:
        for chat in await inbox.waiting_chats(self._db):
            self.lanes.wake(chat)

    async def accept(self, updates: Iterable[dict[str, Any]]) -> None:
        """Once this returns, the raw updates are on disk and Telegram may forget them."""
        statements: list[Statement] = []
        homes: dict[int, int] = {}
        for update in updates:
            if (address := incoming.address_of(update)) is None:
                continue
            if migration := incoming.migration_of(update):
                statements += chats.moved(*migration)
                homes[migration[1]] = migration[0]
            if address not in homes:
                homes[address] = await chats.known_as(self._db, address)
            statements += inbox.add(homes[address], update, self._services.clock.now())
        if statements:
            await self._db.commit(statements)
        for chat in homes.values():
            self.lanes.wake(chat)

    async def ring(self) -> None:
        """Fire the alarms that are due. Call it only when Telegram has no backlog left."""
        for place in await fights.ringing(self._db, self._services.clock.uptime()):
            self._ringing.add(place.chat)
            self.lanes.wake(place.chat)

    async def _step(self, chat: int) -> bool:
        if letter := await inbox.first_waiting(self._db, chat):
            await self._read(letter)
        elif chat in self._ringing:
            self._ringing.discard(chat)
            for place in await fights.ringing(self._db, self._services.clock.uptime(), chat):
                await self._ring(place)
        else:
            return False
        self._sender.wake(chat)
        return True

    async def _read(self, letter: Letter) -> None:
        try:
            toast = await handle_letter(self._services, letter)
        except Exception:
            log.exception("an update failed", extra={"chat": letter.chat})
            await self._fail(letter)
        else:
            if press := letter.payload.get("callback_query"):
                self._sender.toast(press["id"], toast)

    async def _fail(self, letter: Letter) -> None:
        for_good = letter.attempts + 1 >= _ATTEMPTS
        statements = [inbox.failed(letter, for_good=for_good)]
        if for_good:
            place = Place(letter.chat, incoming.topic_of(letter.payload))
            notice = Show(f"aside:{place.topic}", compose([_SET_ASIDE]), last=True)
            statements.append(outbox.put(place, notice, self._services.clock.now()))
        await self._db.commit(statements)

    async def _ring(self, place: Place) -> None:
        try:
            await handle_alarm(self._services, place)
        except Exception:
            log.exception("an alarm failed", extra={"chat": place.chat})
            retry = self._services.clock.uptime() + _ALARM_RETRY
            await self._db.commit([fights.set_alarm(place, retry)])
