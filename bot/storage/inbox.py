"""Updates, on disk before Telegram is told that they have arrived."""

import json
from dataclasses import dataclass
from typing import Any

from bot.storage.database import Database, Statement

_REMEMBERED = 3 * 24 * 3600  # longer than Telegram keeps an update


@dataclass(frozen=True)
class InboxItem:
    id: int
    chat: int
    user: int  # 0 when nobody sent it
    payload: dict[str, Any]
    attempts: int  # those that the process did not outlive


def add(chat: int, user: int, mark: str, payload: dict[str, Any], now: float) -> Statement:
    """An item whose mark has been seen before is dropped."""
    return Statement(
        "INSERT OR IGNORE INTO inbox (mark, chat, user, payload, received_at) VALUES (?,?,?,?,?)",
        (mark, chat, user, json.dumps(payload), now),
    )


async def first_waiting(db: Database, chat: int) -> InboxItem | None:
    row = await db.row(
        "SELECT * FROM inbox WHERE chat = ? AND state = 'waiting' ORDER BY id LIMIT 1", chat
    )
    return row and _item(row)


async def next_from_same_user(db: Database, item: InboxItem) -> InboxItem | None:
    row = await db.row(
        "SELECT * FROM inbox WHERE chat = ? AND user = ? AND id > ? AND state = 'waiting'"
        " ORDER BY id LIMIT 1",
        *(item.chat, item.user, item.id),
    )
    return row and _item(row)


def _item(row: Any) -> InboxItem:
    return InboxItem(
        row["id"], row["chat"], row["user"], json.loads(row["payload"]), row["attempts"]
    )


async def waiting_chats(db: Database) -> list[int]:
    return [
        chat for (chat,) in await db.rows("SELECT DISTINCT chat FROM inbox WHERE state = 'waiting'")
    ]


async def count_waiting(db: Database) -> int:
    return int((await db.row("SELECT count(*) FROM inbox WHERE state = 'waiting'"))[0])


def done(item: InboxItem) -> Statement:
    return Statement(
        "UPDATE inbox SET state = 'done', user = 0, payload = NULL WHERE id = ?", (item.id,)
    )


def set_attempts(item: InboxItem, attempts: int) -> Statement:
    return Statement("UPDATE inbox SET attempts = ? WHERE id = ?", (attempts, item.id))


def set_aside(item: InboxItem) -> Statement:
    return Statement("UPDATE inbox SET state = 'aside' WHERE id = ?", (item.id,))


def forget_old(now: float) -> Statement:
    return Statement(
        "DELETE FROM inbox WHERE state != 'waiting' AND received_at < ?", (now - _REMEMBERED,)
    )
