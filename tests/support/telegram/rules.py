"""What Telegram refuses, in its own words."""

import re
from collections import deque
from math import ceil
from typing import Any

Json = dict[str, Any]

COMMAND_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_ENTITY_TYPES = {"bold", "italic", "underline", "strikethrough", "spoiler", "code", "pre"}
_ENTITY_TYPES |= {"blockquote", "expandable_blockquote", "text_link", "date_time"}


class Refused(Exception):
    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code = code
        self.body: Json = {"ok": False, "error_code": code, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def too_many(seconds: int) -> Refused:
    return Refused(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def need(condition: object, fault: str) -> None:
    if not condition:
        raise Refused(400, f"Bad Request: {fault}")


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def check_text(text: str, entities: list[Json], limit: int) -> None:
    need(text.strip(), "message text is empty")
    need(units(text) <= limit, "message is too long")
    need(len(entities) <= 100, "ENTITIES_TOO_LONG")
    edges = {units(text[:n]) for n in range(len(text) + 1)} if units(text) > len(text) else None
    for entity in entities:
        start, end = entity["offset"], entity["offset"] + entity["length"]
        need(entity["type"] in _ENTITY_TYPES, "can't parse MessageEntity: unsupported type")
        need(0 <= start < end <= units(text), "entity ends after the end of the text")
        need(not edges or {start, end} <= edges, "entity is in the middle of a UTF-16 symbol")


def check_markup(markup: Json) -> None:
    rows = markup.get("inline_keyboard", [])
    need(sum(map(len, rows)) <= 100 and all(len(r) <= 8 for r in rows), "reply markup is too long")
    for button in (button for row in rows for button in row):
        need(button.get("text"), "can't parse inline keyboard button: text is empty")
        need(1 <= len(button.get("callback_data", "").encode()) <= 64, "BUTTON_DATA_INVALID")
        need(button.get("style") in (None, "success", "danger", "primary"), "invalid button style")


def check_commands(commands: list[Json]) -> None:
    need(len(commands) <= 100, "BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        need(re.fullmatch("[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
        need(1 <= len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")


class RateLimits:
    """Sliding windows, edits included: 30 a second, one a second a chat, 20 a minute a group."""

    def __init__(self) -> None:
        self._overall: deque[float] = deque(maxlen=30)
        self._chats: dict[int, deque[float]] = {}

    def admit(self, chat: int, now: float) -> None:
        own = self._chats.setdefault(chat, deque(maxlen=20))
        windows = [(self._overall, 30, 1), (own, 1, 1), *([(own, 20, 60)] if chat < 0 else [])]
        for sent, most, seconds in windows:
            if len(sent) >= most and (wait := sent[-most] + seconds - now) > 0:
                raise too_many(ceil(wait))
        self._overall.append(now)
        own.append(now)
