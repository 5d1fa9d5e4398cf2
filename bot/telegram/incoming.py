"""Where an update belongs, and who sent it."""

from collections.abc import Mapping
from typing import Any, TypeGuard

from aiogram.types import Message
from aiogram.types import User as TelegramUser

from bot.views.layout import clip
from bot.views.presses import CommandPress
from bot.words import say
from rules.engine.state import User

UPDATE_TYPES = ("message", "edited_message", "callback_query", "my_chat_member", "chat_member")


def _subject(update: Mapping[str, Any]) -> Mapping[str, Any]:
    """The message or membership change in a raw update. It may be of any shape at all."""
    for kind in UPDATE_TYPES:
        subject = update.get(kind)
        if kind == "callback_query" and isinstance(subject, dict):
            subject = subject.get("message")
        if isinstance(subject, dict):
            return subject
    return {}


def _is_id(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and abs(value) < 2**63


def address_of(update: Mapping[str, Any]) -> int | None:
    chat = _subject(update).get("chat")
    address = chat.get("id") if isinstance(chat, dict) else None
    return address if _is_id(address) else None


def topic_of(update: Mapping[str, Any]) -> int:
    """Replies outside forums have a thread too, but it is no topic."""
    subject = _subject(update)
    topic = subject.get("message_thread_id")
    return topic if subject.get("is_topic_message") and _is_id(topic) else 0


def thread_of(update: Mapping[str, Any]) -> int:
    root = _subject(update).get("message_thread_id")
    return root if _is_id(root) else 0


def channel_post_of(update: Mapping[str, Any]) -> int:
    """The linked channel's post that this message is, or replies to."""
    subject = _subject(update)
    for message in (subject, subject.get("reply_to_message")):
        if isinstance(message, dict) and message.get("is_automatic_forward"):
            root = message.get("message_id")
            return root if _is_id(root) else 0
    return 0


def _press(update: Mapping[str, Any]) -> Mapping[str, Any]:
    press = update.get("callback_query")
    return press if isinstance(press, dict) else {}


def press_of(update: Mapping[str, Any]) -> str:
    """The id by which a press is answered."""
    return str(_press(update).get("id", ""))


def sender_of(update: Mapping[str, Any]) -> int:
    """Channels and anonymous admins share a fake `from`."""
    event = _press(update) or _subject(update)
    user = event.get("sender_chat") or event.get("from")
    number = user.get("id") if isinstance(user, dict) else None
    return number if _is_id(number) else 0


def written_at(update: Mapping[str, Any]) -> int | None:
    date = None if _press(update) else _subject(update).get("date")
    return date if _is_id(date) else None


def mark_of(update: Mapping[str, Any]) -> str:
    """Tells a second delivery from a new update. The id alone may come round again."""
    message = _subject(update).get("message_id")
    return ascii((update.get("update_id"), address_of(update), press_of(update) or message))


def is_request(update: Mapping[str, Any]) -> bool:
    """Something that the bot answers with a message: a command, or anything said in private."""
    if press := _press(update):
        return str(press.get("data")).startswith(f"{CommandPress.__prefix__}:")
    message = _subject(update) if "message" in update else {}
    text = str(message.get("text") or message.get("caption") or "")
    return text.startswith("/") or (bool(text) and (address_of(update) or 0) > 0)


def migration_of(update: Mapping[str, Any]) -> tuple[int, int] | None:
    """The old and the new id of a group that has become a supergroup."""
    subject, here = _subject(update), address_of(update)
    old, new = subject.get("migrate_from_chat_id", here), subject.get("migrate_to_chat_id", here)
    return (old, new) if _is_id(old) and _is_id(new) and old != new else None


def user_of(user: TelegramUser) -> User:
    return User(id=user.id, name=clip(user.full_name, 32) or say("nameless_user"))


def replied_to(message: Message) -> Message | None:
    """In a topic or in comments, every message looks like a reply to the root."""
    target = message.reply_to_message
    return (
        None if target and (target.forum_topic_created or target.is_automatic_forward) else target
    )


def replies_to(message: Message, user: int) -> bool:
    target = replied_to(message)
    return bool(target and target.from_user and target.from_user.id == user)
