"""The bot's own standing in a chat: added, removed, demoted, muted, or its topic closed."""

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import ChatMemberRestricted, ChatMemberUnion, ChatMemberUpdated, Message

from bot.storage import chats, fights, memos, outbox
from bot.storage.database import Place, Statement
from bot.storage.inbox import InboxItem
from bot.storage.outbox import SlotContent
from bot.telegram import admins, incoming, outages, voice
from bot.telegram.context import UpdateContext
from bot.telegram.services import Services
from bot.telegram.slots import fight_changes
from bot.telegram.speed import When
from bot.views.help import greeting
from bot.views.layout import compose
from bot.words import say
from models.base import Frozen
from rules.engine import choices
from rules.engine.session import Session
from rules.engine.state import Outage

router = Router()

_OF_THE_CHAT: frozenset[Outage] = frozenset({"blind", "mute"})


class PausedWhileAway(Frozen):
    """Release 1.0.0 paused a fight when the bot was removed, and left this memo."""


@router.my_chat_member(When(F.chat.type != "channel"))
async def status_changed(change: ChatMemberUpdated, context: UpdateContext) -> None:
    chat, old, new = context.place.chat, change.old_chat_member, change.new_chat_member
    is_in = _is_in(new)
    if not is_in and change.chat.id != await chats.address(context.db, chat):
        return  # it has left the group that a supergroup replaced
    found = _outages(context, new)
    places = await fights.live_places(context.db, chat)
    for place in places:
        if session := await fights.latest(context.db, place, context.world):
            await _apply(context, place, session, found)
    if not is_in or "mute" in found:
        return context.writes.append(outbox.park_chat(chat))
    context.writes.append(outbox.unpark(chat))
    if not _is_in(old):
        if not context.private and not (change.chat.id != chat and context.live):
            context.reply(greeting(private=False, blind="blind" in found))
    elif not places and "blind" in _outages(context, old) - found:
        context.tell(say("sight_gained"))


def _is_in(member: ChatMemberUnion) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in ("left", "kicked")


def _outages(context: UpdateContext, member: ChatMemberUnion) -> set[Outage]:
    if not _is_in(member):
        return {"blind", "mute"}
    if context.private or member.status in admins.ADMINS:
        return set()
    found: set[Outage] = set()
    if context.lookups.get("privacy", lambda: admins.has_privacy_mode(context.services)):
        found.add("blind")
    if isinstance(member, ChatMemberRestricted) and not member.can_send_messages:
        found.add("mute")
    return found


async def _apply(
    context: UpdateContext, place: Place, session: Session, found: set[Outage]
) -> None:
    key, before = f"{context.key}:{place.topic}", set(session.fight.outages)
    if "mute" not in found and await memos.recall(context.db, place, 0, PausedWhileAway, since=0):
        choices.set_pause(session, None)
        context.writes += [
            memos.drop(place, 0, PausedWhileAway),
            *fight_changes(place, session, key),
        ]
    if found == {"blind"} and "blind" not in before:
        warning = SlotContent(
            f"blind:{key}", compose([say("blind"), say("clock_stands")]), last=True
        )
        context.writes.append(outbox.put(place, warning, context.world.now))
    if not found and not before:  # it may have got the right to pin
        context.writes.append(outbox.recheck(place.chat, session.fight.id))
    context.writes += outages.changed(place, session, key, begun=found, ended=_OF_THE_CHAT - found)


@router.message(When(F.func(lambda message: message.forum_topic_closed is not None)))
async def topic_closed(message: Message, context: UpdateContext) -> None:
    if context.live:
        context.writes += outages.changed(
            context.place, context.live, context.key, begun=["closed"]
        )


@router.message(When(F.func(lambda message: message.forum_topic_reopened is not None)))
async def topic_reopened(message: Message, context: UpdateContext) -> None:
    context.writes.append(outbox.unpark(*context.place))
    if context.live:
        context.writes += outages.changed(
            context.place, context.live, context.key, ended=["closed", "mute"]
        )


@router.message()
async def heard(message: Message, context: UpdateContext) -> None:
    """An outage may end with no update of its own, so every message puts it to the test."""
    session = context.live
    if session and "blind" in session.fight.outages and _proves_sight(context, message):
        context.unconditional_writes += outages.changed(
            context.place, session, context.key, ended=["blind"]
        )
    if session and "mute" in session.fight.outages:
        context.unconditional_writes += outages.probe(context.place, session)
    raise SkipHandler


def _proves_sight(context: UpdateContext, message: Message) -> bool:
    """Privacy mode lets through commands, mentions and replies to the bot."""
    text = message.text or ""
    is_for_bot = (
        text.startswith("/") or "@" in text or incoming.replies_to(message, context.services.bot.id)
    )
    return bool(text) and not is_for_bot


async def run_job(services: Services, item: InboxItem) -> list[Statement]:
    topic, speaks = (item.payload[voice.JOB][name] for name in ("topic", "speaks"))
    context = await UpdateContext.open(services, Place(item.chat, topic), f"{voice.JOB}:{item.id}")
    place, session = context.place, context.live
    if not session or speaks != ("mute" in session.fight.outages):
        return []
    if speaks:
        return list(outages.changed(place, session, context.key, ended=["mute"], announce=False))
    # The probe goes at once, in case the refusal is older than the rights.
    return [
        *outages.changed(place, session, context.key, begun=["mute"]),
        *outages.probe(place, session),
    ]
