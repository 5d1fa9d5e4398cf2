"""Who is in the chat: the bot's arrival, and departures."""

from aiogram import F, Router
from aiogram.filters import JOIN_TRANSITION, LEAVE_TRANSITION, ChatMemberUpdatedFilter
from aiogram.types import ChatMemberUpdated, Message
from aiogram.types import User as TelegramUser

from bot.storage import chats, fights, heard, memos, outbox
from bot.storage.database import Statement
from bot.storage.inbox import InboxItem
from bot.telegram import incoming
from bot.telegram.context import UpdateContext
from bot.telegram.services import Services
from bot.telegram.slots import fight_changes
from bot.telegram.speed import When
from bot.views.help import greeting
from models.base import Frozen
from rules.engine import choices
from rules.engine.state import Pause

router = Router()


class PausedWhileAway(Frozen):
    pass


@router.my_chat_member(ChatMemberUpdatedFilter(JOIN_TRANSITION), When(F.chat.type != "channel"))
async def added(change: ChatMemberUpdated, context: UpdateContext) -> None:
    moved_here = change.chat.id != context.place.chat
    context.writes.append(outbox.unpark_cards(context.place.chat))
    await _wait_for_bot(context, away=False)
    if not context.private and not (moved_here and context.live):
        is_admin = change.new_chat_member.status == "administrator"
        context.reply(greeting(private=False, blind=not is_admin and context.is_blind()))


@router.my_chat_member(ChatMemberUpdatedFilter(LEAVE_TRANSITION))
async def expelled(change: ChatMemberUpdated, context: UpdateContext) -> None:
    """Kicked or blocked. Leaving the group that a supergroup has replaced is neither."""
    if change.chat.id == await chats.address(context.db, context.place.chat):
        await _wait_for_bot(context, away=True)
        context.writes.append(outbox.park_chat(context.place.chat))


async def _wait_for_bot(context: UpdateContext, *, away: bool) -> None:
    """Nobody may lose on time while the bot cannot see their posts."""
    for place in await fights.live_places(context.db, context.place.chat):
        session = await fights.latest(context.db, place, context.world)
        if not session or (away and (session.fight.pause or session.board.phase == "lobby")):
            continue
        if away:
            choices.set_pause(session, Pause())
            context.writes.append(memos.keep(place, 0, PausedWhileAway(), context.world.now))
        elif await memos.recall(context.db, place, 0, PausedWhileAway, since=0):
            choices.set_pause(session, None)
            context.writes.append(memos.drop(place, 0, PausedWhileAway))
        context.writes += fight_changes(place, session, f"{context.key}:{place.topic}")


@router.message(When(F.left_chat_member.as_("member")))
async def left(message: Message, context: UpdateContext, member: TelegramUser) -> None:
    await _release(context, member)


@router.chat_member(ChatMemberUpdatedFilter(LEAVE_TRANSITION))
async def removed(change: ChatMemberUpdated, context: UpdateContext) -> None:
    await _release(context, change.new_chat_member.user)


async def _release(context: UpdateContext, member: TelegramUser) -> None:
    """They have left every topic's fight, not only the one where Telegram says so."""
    for place in await fights.live_places(context.db, context.place.chat):
        if session := await fights.latest(context.db, place, context.world):
            choices.leave_chat(session, incoming.user_of(member))
            context.writes += fight_changes(place, session, f"{context.key}:{place.topic}")


async def forget_message_ids(services: Services, item: InboxItem) -> list[Statement]:
    """A supergroup numbers its messages anew. Both chats report the move; the first counts."""
    statements: list[Statement] = []
    for place in await fights.live_places(services.db, item.chat):
        context = await UpdateContext.open(services, place, "")
        session = context.fight()
        if not session.fight.renumbered:
            session.fight.renumber()
            statements += [
                fights.forget_messages(session.fight),
                heard.forget(session.fight.id),
                *fights.save(place, session),
            ]
    return statements
