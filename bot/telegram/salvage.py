"""Telegram adds types faster than aiogram learns them. What cannot change a post is let go."""

import re
from collections.abc import Iterator
from typing import Any

from aiogram import Bot
from aiogram.types import Message, Update
from aiogram.utils.formatting import sizeof
from pydantic import ValidationError

from bot.telegram.parts import rich_runs

Raw = dict[str, Any]

# Without one of these a message would say something else, or come from somebody else.
_DECISIVE = frozenset(
    {"message_id", "date", "chat", "from", "sender_chat", "is_automatic_forward"}
    | {"text", "entities", "caption", "caption_entities", "left_chat_member"}
    | {"is_topic_message", "message_thread_id"}
)
_SOME_FORWARD = {"type": "hidden_user", "date": 1, "sender_user_name": ""}
_RUSSIAN_WORD = re.compile("[а-яё]+", re.IGNORECASE)


def parse(payload: Raw, bot: Bot) -> Update:
    """Raises `ValidationError` if the update cannot be understood safely."""
    try:
        return Update.model_validate(payload, context={"bot": bot})
    except ValidationError:
        return Update.model_validate(_mended_update(payload), context={"bot": bot})


def _mended_update(update: Raw) -> Raw:
    mended = {"update_id": update["update_id"]}
    for kind in ("message", "edited_message"):
        if kind in update:
            return mended | {kind: _mended(update[kind])}
    if press := update.get("callback_query"):
        return mended | {"callback_query": press | {"message": _bare(press["message"])}}
    return update


def _bare(message: Raw) -> Raw:
    return {name: value for name, value in message.items() if name in _DECISIVE}


def _faulty_fields(message: Raw) -> set[str]:
    try:
        Message.model_validate(message)
    except ValidationError as error:
        return {str(fault["loc"][0]) for fault in error.errors() if fault["loc"]}
    return set()


def _mended(message: Raw) -> Raw:
    message = dict(message)
    for name in _faulty_fields(message) - _DECISIVE:
        value = message.pop(name)
        if name == "forward_origin":
            message[name] = _SOME_FORWARD
        elif name == "rich_message":
            message |= _flattened(value) or {name: value}
        elif name == "reply_to_message" and isinstance(value, dict):
            target = _mended(value)
            message |= {} if _faulty_fields(target) else {name: target}
    return message


def _flattened(rich: Any) -> Raw | None:
    """As plain text, unless words sit where we do not look: half a post must never be priced."""
    runs = list(rich_runs(rich))
    found = [word for run, _ in runs for word in _RUSSIAN_WORD.findall(run)]
    if len(found) < sum(len(_RUSSIAN_WORD.findall(text)) for text in _strings(rich)):
        return None
    entities, offset = [], 0
    for run, mark in runs:
        if mark and run:
            entities.append({"type": mark, "offset": offset, "length": sizeof(run)})
        offset += sizeof(run)
    return {"text": "".join(run for run, _ in runs), "entities": entities}


def _strings(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, list | dict):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _strings(child)
