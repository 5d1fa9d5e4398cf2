"""One update or alarm, from the inbox to the single transaction that holds all its effects."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from aiogram.types import Update

from bot import metrics
from bot.second.pending import Answers
from bot.storage import fights, inbox, outbox, participants, threads
from bot.storage.database import Place, Statement
from bot.storage.inbox import InboxItem
from bot.telegram import consulting, incoming, salvage, voice
from bot.telegram.context import SentAsChannel, UpdateContext
from bot.telegram.heroes.endings import hero_writes, stored
from bot.telegram.lookups import Lookups
from bot.telegram.places import place_of
from bot.telegram.routers import dispatcher, erase, personas, presence
from bot.telegram.routers.membership import forget_message_ids
from bot.telegram.services import Services
from bot.telegram.slots import fight_changes, is_urgent
from bot.views.layout import clip
from models.note import Refusal
from rules.engine import choices
from rules.engine.events import Opened

_LONGEST_TOAST = 190


class Handled(NamedTuple):
    toast: str = ""  # for a press
    chats_to_wake: Collection[int] = ()


def _source(update: Update) -> str:
    if update.callback_query:
        return f"press:{update.callback_query.id}"
    message = update.message or update.edited_message
    return f"message:{message.message_id}" if message else ""


def _job_for(item: InboxItem) -> Callable[[Services, InboxItem], Awaitable[list[Statement]]] | None:
    """For an item that no router takes."""
    if erase.JOB in item.payload:
        return erase.run_job
    if voice.JOB in item.payload:
        return presence.run_job
    return forget_message_ids if incoming.migration_of(item.payload) else None


async def handle_item(
    services: Services, item: InboxItem, answers: Answers, lookups: Lookups
) -> Handled:
    """Raises `Unanswered` or `NotLookedUp`, with nothing written, if it has to wait."""
    if job := _job_for(item):
        await services.db.commit([*await job(services, item), inbox.done(item)])
        return Handled()
    update = salvage.parse(item.payload, services.bot)
    place = await place_of(services.db, item.chat, item.payload)
    context = await UpdateContext.open(
        services, place, str(update.update_id), _source(update), answers.read_again
    )
    context.item, context.lookups = item, lookups
    if root := incoming.channel_post_of(item.payload):
        context.unconditional_writes.append(threads.add(item.chat, root))
    await _identify(context, update)
    consequences = await _route(context, update)
    await services.db.commit([*_changes(context), *consequences, inbox.done(item)])
    _count_cards(context)
    if context.world.read_again and context.live and not context.settings.told_of_reader:
        await consulting.introduce(services, place)
    return Handled(clip(context.toast, _LONGEST_TOAST), context.chats_to_wake)


def _count_cards(context: UpdateContext) -> None:
    for entry, _ in context.session.entries if context.session else ():
        if entry.turn and entry.turn.kind == "post":
            metrics.CARDS_ACCEPTED.inc()
            metrics.CARDS_UNCHANGED.inc(not entry.turn.corrections)


async def _identify(context: UpdateContext, update: Update) -> None:
    event: Any = update.event
    if event.from_user:
        context.user = incoming.user_of(event.from_user)
    context.message = update.message or update.edited_message
    if context.message and (sender := context.message.sender_chat):
        context.user = await personas.identify(context, context.message, sender)
    if update.callback_query and update.callback_query.message:
        context.pressed = update.callback_query.message.message_id


async def _route(context: UpdateContext, update: Update) -> list[Statement]:
    """Returns what the fight's changes do to heroes, who may have a reason to refuse them."""
    try:
        await dispatcher.feed_update(context.services.bot, update, context=context)
        if context.session:
            return await hero_writes(context.db, context.place, context.session, context.key)
    except SentAsChannel:
        context.discard()
        if update.message and update.message.sender_chat:
            await personas.ask_who(context, update.message, update.message.sender_chat)
    except Refusal as refusal:
        context.discard()
        if context.pressed is None:
            context.tell(refusal.note)
        else:
            context.toast = refusal.note.text
    return []


async def handle_alarm(services: Services, place: Place) -> None:
    context = await UpdateContext.open(
        services, place, f"alarm:{place.topic}:{services.clock.now()}", "alarm"
    )
    session = context.fight()
    context.key += f":{session.fight.head}"
    await asyncio.to_thread(choices.wake, session)
    changes = await stored(services.db, place, session, context.key)
    # Clearing first silences any earlier fight here; saving sets this one's next alarm.
    await services.db.commit([fights.set_alarm(place, None), *changes])


def _changes(context: UpdateContext) -> Iterator[Statement]:
    place, now = context.place, context.world.now
    urgent = bool(context.session and is_urgent(context.session))
    slots = [replace(each, urgent=urgent) for each in context.slots]
    yield from context.unconditional_writes
    yield from context.writes
    yield from (outbox.put(place, each, now) for each in slots if not each.revision)
    yield from _fight_changes(context)
    # A card with a menu open goes last, to take the place of the plain one.
    yield from (outbox.put(place, each, now) for each in slots if each.revision)


def _fight_changes(context: UpdateContext) -> Iterator[Statement]:
    session, user = context.session, context.user
    if not session or not (context.acted or session.events):
        return
    reply_to = context.message.message_id if context.message else None
    yield from fight_changes(context.place, session, context.key, reply_to, user.id)
    if session.events and user.id > 0:
        yield participants.add(session.fight.id, user)
    if Opened() in session.events and session.fight.opener != user:  # by a challenge
        yield participants.add(session.fight.id, session.fight.opener)
