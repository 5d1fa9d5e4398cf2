"""Where an update belongs, and the post that a message carries."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeGuard

from aiogram.types import Message
from aiogram.types import User as TelegramUser

from bot.views.layout import clip
from bot.views.presses import CommandPress
from bot.words import say
from rules.engine.post import Part
from rules.engine.state import User

UPDATE_TYPES = ("message", "edited_message", "callback_query", "my_chat_member", "chat_member")

_MUTED = {"strikethrough", "blockquote", "expandable_blockquote", "pull_quote", "pullquote"}
_BLOCK_LISTS = ("blocks", "items", "cells")
_TEXT_FIELDS = ("summary", "text", "alternative_text", "caption")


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


def _press(update: Mapping[str, Any]) -> Mapping[str, Any]:
    press = update.get("callback_query")
    return press if isinstance(press, dict) else {}


def press_of(update: Mapping[str, Any]) -> str:
    """The id by which a press is answered."""
    return str(_press(update).get("id", ""))


def text_of(update: Mapping[str, Any]) -> str:
    """Of a new message."""
    text = _subject(update).get("text") if "message" in update else None
    return text if isinstance(text, str) else ""


def sender_of(update: Mapping[str, Any]) -> int:
    user = (_press(update) or _subject(update)).get("from")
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
    """In a topic, every message looks like a reply to its root."""
    target = message.reply_to_message
    return None if target and target.forum_topic_created else target


def part_of(message: Message) -> Part | None:
    if message.rich_message:
        runs = list(rich_runs(message.rich_message.model_dump(mode="json", exclude_none=True)))
    else:
        runs = list(_plain_runs(message))
    text = "".join(run for run, _ in runs)
    masked = "".join(_blank(run) if muted else run for run, muted in runs)
    if not text.strip():
        return None
    part = Part(message_id=message.message_id, text=text, sent_at=message.date.timestamp())
    return part if masked == text else part.but(masked=masked)


def _blank(text: str) -> str:
    return "".join(character if character == "\n" else " " for character in text)


def _plain_runs(message: Message) -> Iterator[tuple[str, bool]]:
    """Entity offsets count UTF-16 units, of which an emoji takes two."""
    entities = message.entities or message.caption_entities or ()
    muted = {u for e in entities if e.type in _MUTED for u in range(e.offset, e.offset + e.length)}
    text, unit = message.text or message.caption or "", 0
    for character in text if muted else (text,):
        yield character, unit in muted
        unit += 2 if character > "\uffff" else 1


def rich_runs(node: Any, muted: bool = False) -> Iterator[tuple[str, bool]]:
    if isinstance(node, str):
        yield node, muted
    elif isinstance(node, list):
        for child in node:
            yield from rich_runs(child, muted)
    elif isinstance(node, dict):
        muted = muted or node.get("type") in _MUTED
        for field in _TEXT_FIELDS:
            yield from rich_runs(node.get(field), muted)
        blocks = [block for field in _BLOCK_LISTS for block in node.get(field, ())]
        for place, block in enumerate(blocks):
            yield "\n" * bool(place or "summary" in node), False
            yield from rich_runs({"blocks": block} if isinstance(block, list) else block, muted)
