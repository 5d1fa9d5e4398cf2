"""Who is in the chat and who is speaking: the bot's arrival, departures, masks and forwards."""

from aiogram import F, Router
from aiogram.exceptions import AiogramError
from aiogram.filters import JOIN_TRANSITION, LEAVE_TRANSITION, ChatMemberUpdatedFilter
from aiogram.types import ChatMemberUpdated, Message
from aiogram.types import User as TelegramUser

from bot.storage import chats, fights, memos, outbox
from bot.storage.database import Statement
from bot.storage.inbox import InboxItem
from bot.telegram import incoming
from bot.telegram.commands import COMMANDS
from bot.telegram.context import UpdateContext
from bot.telegram.services import Services
from bot.telegram.slots import fight_changes
from bot.telegram.speed import When
from bot.views.help import greeting
from bot.words import say
from models.base import Frozen
from rules.engine import choices
from rules.engine.state import Pause

router = Router()

_REMIND_AFTER = 600  # seconds


class ToldToUnmask(Frozen):
    pass


class PausedWhileAway(Frozen):
    pass


async def is_blind(context: UpdateContext) -> bool:
    """Privacy mode hides ordinary messages from a bot that is no admin."""
    bot = context.services.bot
    if context.private or (await bot.me()).can_read_all_group_messages:
        return False
    address = await chats.address(context.db, context.place.chat)
    try:
        return (
            await bot.get_chat_member(address, bot.id, request_timeout=5)
        ).status != "administrator"
    except AiogramError:
        return True


@router.my_chat_member(ChatMemberUpdatedFilter(JOIN_TRANSITION), When(F.chat.type != "channel"))
async def added(change: ChatMemberUpdated, context: UpdateContext) -> None:
    moved_here = change.chat.id != context.place.chat
    context.writes.append(outbox.unpark_cards(context.place.chat))
    await _wait_for_bot(context, away=False)
    if not context.private and not (moved_here and context.live):
        is_admin = change.new_chat_member.status == "administrator"
        context.reply(greeting(private=False, blind=not is_admin and await is_blind(context)))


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


@router.message(When(F.forward_origin | F.is_automatic_forward))
@router.edited_message(When(F.forward_origin | F.is_automatic_forward | F.sender_chat))
async def not_their_words(message: Message) -> None:
    """A forward is neither a turn nor a command."""


@router.message(When(F.sender_chat))
async def masked(message: Message, context: UpdateContext) -> None:
    """Anonymous admins and channels share one fake sender, so they can never be players."""
    part = incoming.part_of(message)
    if not part:
        return
    word = part.text.split()[0].partition("@")[0].lower()
    is_command = word.startswith("/") and word[1:] in COMMANDS
    context.user = context.user.but(id=message.sender_chat.id if message.sender_chat else 0)
    if is_command or (context.live and not await context.recall(ToldToUnmask, _REMIND_AFTER)):
        context.keep(ToldToUnmask())
        context.tell(say("anonymous"))


async def forget_message_ids(services: Services, item: InboxItem) -> list[Statement]:
    """A supergroup numbers its messages anew. Both chats report the move; the first counts."""
    statements: list[Statement] = []
    for place in await fights.live_places(services.db, item.chat):
        context = await UpdateContext.open(services, place, "")
        session = context.fight()
        if not session.fight.renumbered:
            session.fight.renumber()
            statements += [fights.forget_messages(session.fight), *fights.save(place, session)]
    return statements
