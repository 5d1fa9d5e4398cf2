"""Players who leave the chat, and a group that becomes a supergroup."""

from aiogram import F, Router
from aiogram.filters import LEAVE_TRANSITION, ChatMemberUpdatedFilter
from aiogram.types import ChatMemberUpdated, Message
from aiogram.types import User as TelegramUser

from bot.storage import fights, heard
from bot.storage.database import Statement
from bot.storage.inbox import InboxItem
from bot.telegram import incoming
from bot.telegram.context import UpdateContext
from bot.telegram.heroes.endings import stored
from bot.telegram.services import Services
from bot.telegram.speed import When
from rules.engine import choices

router = Router()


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
            context.writes += await stored(
                context.db, place, session, f"{context.key}:{place.topic}"
            )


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
