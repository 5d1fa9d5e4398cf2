"""Somebody else's words are neither a turn nor a command."""

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import Message, MessageOriginChannel, MessageOriginHiddenUser, MessageOriginUser

from bot.storage import personas
from bot.telegram.context import UpdateContext
from bot.telegram.speed import When

router = Router()


async def is_own(context: UpdateContext, message: Message) -> bool:
    """Written here by the user, or forwarded from what they wrote elsewhere."""
    match message.forward_origin:
        case None:
            return True
        case MessageOriginUser(sender_user=author):
            return author.id == context.user.id
        case MessageOriginHiddenUser(sender_user_name=name):
            return bool(message.from_user and message.from_user.full_name == name)
        case MessageOriginChannel(chat=channel):
            owner = await personas.owner(context.db, context.place.chat, channel.id)
            return bool(owner and owner.id == context.user.id)
    return False


@router.message(When(F.forward_origin))
async def forwarded(message: Message, context: UpdateContext) -> None:
    if await is_own(context, message):
        raise SkipHandler


@router.edited_message(When(F.forward_origin))
async def reacted_to(message: Message) -> None:
    """Nobody can edit a forward."""
