"""A pending message as a Bot API call."""

from typing import Any

from aiogram.methods import EditMessageText, SendDocument, SendMessage, TelegramMethod
from aiogram.types import (
    BufferedInputFile,
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    MessageEntity,
    MessageId,
    ReplyParameters,
)

from bot.models.outgoing import Outgoing
from bot.storage.outbox import PendingMessage, Rank

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


# An answer echoes the post that was replied to. Were aiogram to choke on a type in it, a
# delivered message would look lost and be sent for ever. So only the id is read.
class _Send(SendMessage):
    __returning__ = MessageId  # type: ignore[assignment]


class _SendFile(SendDocument):
    __returning__ = MessageId  # type: ignore[assignment]


class _Edit(EditMessageText):
    __returning__ = object  # type: ignore[assignment]


SENDING: tuple[type[TelegramMethod[Any]], ...] = (_Send, _SendFile, _Edit)


def _markup(message: Outgoing) -> InlineKeyboardMarkup:
    rows = [
        [InlineKeyboardButton(text=b.label, callback_data=b.data, style=b.style) for b in row]
        for row in message.keyboard
    ]
    return InlineKeyboardMarkup(inline_keyboard=rows)


def _destination(pending: PendingMessage) -> dict[str, Any]:
    """A comment stays under its post only as a reply, so there it may not go without one."""
    topic = pending.place.topic
    where: dict[str, Any] = {"chat_id": pending.address}
    if topic > 0:
        where["message_thread_id"] = topic
    if target := pending.message.reply_to or max(-topic, 0):
        where["reply_parameters"] = ReplyParameters(
            message_id=target, allow_sending_without_reply=topic >= 0
        )
    return where


def method_for(pending: PendingMessage) -> TelegramMethod[Any]:
    message = pending.message
    entities = [MessageEntity(**entity) for entity in message.entities] or None
    text: dict[str, Any] = {"text": message.text, "entities": entities}
    text["link_preview_options"] = _NO_PREVIEW
    if pending.message_id:
        markup = _markup(message)  # an empty one removes the buttons
        return _Edit(
            chat_id=pending.address, message_id=pending.message_id, reply_markup=markup, **text
        )
    where = _destination(pending)
    if message.keyboard:
        where["reply_markup"] = _markup(message)
    elif message.asks:
        where["reply_markup"] = ForceReply(selective=True)
    if message.file:
        document = BufferedInputFile(message.file.text.encode(), message.file.name)
        return _SendFile(
            document=document, caption=message.text, caption_entities=entities, **where
        )
    return _Send(**where, **text, disable_notification=pending.rank == Rank.STATUS or None)
