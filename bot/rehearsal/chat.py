"""People in a rehearsal chat: what they can do, and what they see after it."""

import math
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aiogram import Bot
from aiogram.types import InlineKeyboardButton

from bot.app import App, running
from bot.models.chat import ChatSettings
from bot.rehearsal.transport import BOT, BotMessage, Transport
from bot.rehearsal.words import say
from bot.second.config import ReaderConfig
from bot.storage import chats, fights, outbox
from bot.storage.database import Place, open_database
from bot.telegram.context import UpdateContext
from bot.telegram.slots import card_slot
from rules.engine.session import Session

ADMIN = "Админ"  # the one name that is a chat admin
_DAY = 24 * 3600
_MOSCOW_NOON = 9 * 3600  # a fixed hour, so that a script with quiet hours always plays alike


class ScriptError(Exception):
    """A step that could not be taken at all."""


@dataclass(frozen=True)
class StepResult:
    """What one step brought."""

    messages: list[BotMessage]
    toasts: list[str]
    codes: list[str]


class Rehearsal:
    app: App

    def __init__(
        self, database: Path, settings: ChatSettings, reader: ReaderConfig | None = None
    ) -> None:
        self.database = database
        self.now = time.time() // _DAY * _DAY + _MOSCOW_NOON
        self.transport = Transport()
        self.place = Place(-1000)
        self.users: dict[str, int] = {}
        self.dice: deque[int] = deque()
        self._settings, self._reader = settings, reader
        self._codes: list[str] = []
        self._ids = count(time.time_ns() // 1000)  # new even to a database from an earlier run
        self._parts = AsyncExitStack()

    async def start(self) -> None:
        db = await self._parts.enter_async_context(open_database(self.database, durable=False))
        bot = Bot(f"{BOT['id']}:rehearsal", session=self.transport)
        app = running(
            db,
            bot,
            limits=None,
            reader=self._reader,
            now=lambda: self.now,
            rig=self._next_face,
            on_delivery=lambda message: self._codes.extend(message.codes),
        )
        self.app = await self._parts.enter_async_context(app)
        await self.app.services.clock.beat(math.inf)

    async def stop(self) -> None:
        await self.app.services.clock.beat(math.inf)
        await self._parts.aclose()

    def _next_face(self, sides: int) -> int | None:
        return (self.dice.popleft() - 1) % sides + 1 if self.dice else None

    async def fresh_chat(self) -> StepResult:
        left, self.place = self.place, Place(self.place.chat - 1)
        await self.app.services.db.commit(
            [fights.set_alarm(left, None), chats.save(self.place.chat, self._settings)]
        )
        for memory in (self.users, self.dice, self.transport.messages):
            memory.clear()
        return await self.settle()

    def user(self, name: str) -> dict[str, Any]:
        if name not in self.users:
            self.users[name] = next(self._ids)
        if name == ADMIN:
            self.transport.admins.add(self.users[name])
        return {"id": self.users[name], "is_bot": False, "first_name": name}

    def _envelope(self, place: Place) -> dict[str, Any]:
        chat = {"id": place.chat, "type": "private" if place.chat > 0 else "supergroup"}
        topic = {"is_topic_message": True, "message_thread_id": place.topic} if place.topic else {}
        return {"chat": chat, "date": int(self.now), **topic}

    def message(self, name: str, place: Place | None = None, **fields: Any) -> dict[str, Any]:
        number = next(self.transport.message_ids)
        envelope = self._envelope(place or self.place)
        return {"message_id": number, "from": self.user(name), **envelope, **fields}

    async def deliver(self, **update: Any) -> StepResult:
        await self.app.intake.accept([{"update_id": next(self._ids), **update}])
        return await self.settle()

    async def write(self, name: str, text: str) -> StepResult:
        return await self.deliver(message=self.message(name, text=text))

    async def reply(self, name: str, text: str) -> StepResult:
        """Write in reply to the open card."""
        card = await self.open_card()
        if not card:
            raise ScriptError(say("no_open_card"))
        target = {"message_id": card.id, "from": BOT, **self._envelope(self.place)}
        return await self.deliver(message=self.message(name, text=text, reply_to_message=target))

    async def find(self, word: str) -> tuple[BotMessage, InlineKeyboardButton]:
        """The newest button with this word, the open card's before any other."""
        card = await self.open_card()
        for message in (*filter(None, [card]), *reversed(self.transport.messages.values())):
            matching = [b for b in message.buttons if word.casefold() in b.text.casefold()]
            if matching:
                return message, min(matching, key=lambda button: len(button.text))
        raise ScriptError(say("no_button", word=word))

    def query(self, name: str, message: BotMessage, button: InlineKeyboardButton) -> dict[str, Any]:
        place = self.place if message.chat == self.place.chat else Place(message.chat)
        return {
            "id": str(next(self._ids)),
            "from": self.user(name),
            "chat_instance": "",
            "data": button.callback_data,
            "message": {"message_id": message.id, "from": BOT, **self._envelope(place)},
        }

    async def press(
        self, name: str, message: BotMessage, button: InlineKeyboardButton
    ) -> StepResult:
        return await self.deliver(callback_query=self.query(name, message, button))

    async def wait(self, seconds: float) -> StepResult:
        clock, db, until = self.app.services.clock, self.app.services.db, self.now + seconds
        while (alarm := await fights.first_alarm(db)) is not None:
            due = max(self.now, self.now + alarm - clock.uptime())
            if due > until:
                break
            self.now = due if due > self.now or alarm <= clock.uptime() else due + 0.001
            await self.app.intake.ring()
            await self.app.settled()
        self.now = until
        return await self.settle()

    async def settle(self) -> StepResult:
        await self.app.settled()
        transport = self.transport
        seen = StepResult(transport.fresh, transport.toasts, list(dict.fromkeys(self._codes)))
        transport.fresh, transport.toasts, self._codes = [], [], []
        return seen

    async def session(self) -> Session | None:
        place = self.place._replace(
            chat=await chats.known_as(self.app.services.db, self.place.chat)
        )
        return (await UpdateContext.open(self.app.services, place, "")).session

    async def open_card(self, session: Session | None = None) -> BotMessage | None:
        session = session or await self.session()
        if not session or not session.fight.draft:
            return None
        db, slot = self.app.services.db, card_slot(session.fight.id, session.fight.draft.id)
        number = await outbox.message_of(db, await chats.known_as(db, self.place.chat), slot)
        return self.transport.messages.get(number or 0)


@asynccontextmanager
async def rehearsal(
    settings: ChatSettings | None = None, reader: ReaderConfig | None = None
) -> AsyncIterator[Rehearsal]:
    with TemporaryDirectory(prefix="sekundant-") as folder:
        chat = Rehearsal(Path(folder, "rehearsal.db"), settings or ChatSettings(), reader)
        await chat.start()
        try:
            await chat.fresh_chat()
            yield chat
        finally:
            await chat.stop()
