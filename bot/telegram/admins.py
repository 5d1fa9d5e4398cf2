"""What Telegram says of a chat's members: whether a user is an admin, and whether the bot sees."""

from aiogram.exceptions import AiogramError, TelegramBadRequest
from aiogram.methods import GetChatMember, GetMe

from bot.storage import chats
from bot.telegram.retrying import twice
from bot.telegram.services import Services

ADMINS = ("creator", "administrator")


async def is_admin(services: Services, chat: int, user: int) -> bool | None:
    """None if Telegram does not answer."""
    address = await chats.address(services.db, chat)
    try:
        member = await twice(services.bot, GetChatMember(chat_id=address, user_id=user))
    except TelegramBadRequest:  # it knows no such member
        return False
    except AiogramError:
        return None
    return member.status in ADMINS


async def has_privacy_mode(services: Services) -> bool:
    """Asked afresh, since the owner may switch it while the bot runs."""
    try:
        me = await twice(services.bot, GetMe())
    except AiogramError:
        me = await services.bot.me()
    return not me.can_read_all_group_messages


async def is_blind(services: Services, chat: int) -> bool:
    """Privacy mode hides ordinary messages from a bot that is no admin. Doubt is no blindness."""
    is_member = chat < 0 and await is_admin(services, chat, services.bot.id) is False
    return is_member and await has_privacy_mode(services)
