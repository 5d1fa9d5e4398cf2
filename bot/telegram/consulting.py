"""Waiting for the second reader, with no thread and no share of the intake held meanwhile."""

import asyncio
from contextlib import suppress

from aiogram.exceptions import AiogramError

from bot import metrics
from bot.models.outgoing import Outgoing
from bot.second.reader import NO_ANSWER, SecondReader
from bot.storage import chats, outbox, reader_calls
from bot.storage.database import Place, Statement
from bot.storage.inbox import InboxItem
from bot.storage.outbox import SlotContent
from bot.telegram.places import place_of
from bot.telegram.sender import Sender
from bot.telegram.services import Services
from bot.views import reader as views
from bot.views.layout import compose
from bot.words import say
from nlp.second.prompt import Prompt

_TYPING_LASTS = 4.0  # seconds; Telegram shows it for five


async def introduce(services: Services, place: Place) -> None:
    """Tells a chat, once, that its posts leave the machine."""
    settings = await chats.settings(services.db, place.chat)
    if settings.uses_reader and not settings.told_of_reader:
        notice = _tell(services, place, "reader", views.state(is_on=True, private=place.chat > 0))
        await services.db.commit(
            [notice, chats.save(place.chat, settings.but(told_of_reader=True))]
        )


async def consult(services: Services, sender: Sender, item: InboxItem, prompt: Prompt) -> str:
    place, reader = await place_of(services.db, item.chat, item.payload), services.second
    if not reader:
        return NO_ANSWER
    await introduce(services, place)
    if reader.breaker.is_open:
        return await reader.fetch(prompt)  # at once, and not out of the chat's allowance
    if not await _spend_call(services, reader, place):
        metrics.READER_SKIPS.labels("limit").inc()
        return NO_ANSWER
    sender.wake(item.chat)
    typing = asyncio.create_task(_keep_typing(services, place))
    try:
        return await reader.fetch(prompt)
    finally:
        typing.cancel()


async def _spend_call(services: Services, reader: SecondReader, place: Place) -> bool:
    """Counted before the call, so that no crash gives one back."""
    if reader.daily_calls is None:
        return True
    now = services.clock.now()
    spent = await reader_calls.count(services.db, place.chat, now)
    statements = [reader_calls.put(place.chat, now, spent + 1)]
    if spent == reader.daily_calls:
        statements.append(
            _tell(services, place, "reader_limit", compose([say("reader_limit", n=spent)]))
        )
    await services.db.commit(statements)
    return spent < reader.daily_calls


def _tell(services: Services, place: Place, slot: str, message: Outgoing) -> Statement:
    return outbox.put(place, SlotContent(slot, message, last=True), services.clock.now())


async def _keep_typing(services: Services, place: Place) -> None:
    address = await chats.address(services.db, place.chat)
    while True:
        with suppress(AiogramError):
            await services.bot.send_chat_action(
                address, "typing", message_thread_id=max(place.topic, 0) or None, request_timeout=5
            )
        await asyncio.sleep(_TYPING_LASTS)
