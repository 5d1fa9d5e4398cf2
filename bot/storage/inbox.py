"""Updates, on disk before Telegram is told that they have arrived."""

import json
from dataclasses import dataclass
from typing import Any

from bot.storage.database import Database, Statement

# Longer than Telegram keeps an update, shorter than the idle week after which ids start anew.
_REMEMBERED = 3 * 24 * 3600


@dataclass(frozen=True)
class Letter:
    id: int
    chat: int
    payload: dict[str, Any]
    attempts: int


def add(chat: int, payload: dict[str, Any], now: float) -> list[Statement]:
    """An update that was delivered before is dropped."""
    update = payload["update_id"]
    return [
        Statement(
            "DELETE FROM inbox WHERE update_id = ? AND state != 'waiting' AND received_at < ?",
            (update, now - _REMEMBERED),
        ),
        Statement(
            "INSERT OR IGNORE INTO inbox (update_id, chat, payload, received_at) VALUES (?,?,?,?)",
            (update, chat, json.dumps(payload), now),
        ),
    ]


async def first_waiting(db: Database, chat: int) -> Letter | None:
    row = await db.row(
        "SELECT * FROM inbox WHERE chat = ? AND state = 'waiting' ORDER BY id LIMIT 1", chat
    )
    return row and Letter(row["id"], chat, json.loads(row["payload"]), row["attempts"])


async def waiting_chats(db: Database) -> list[int]:
    return [
        chat for (chat,) in await db.rows("SELECT DISTINCT chat FROM inbox WHERE state = 'waiting'")
    ]


def done(letter: Letter) -> Statement:
    return Statement("UPDATE inbox SET state = 'done', payload = NULL WHERE id = ?", (letter.id,))


def failed(letter: Letter, *, for_good: bool) -> Statement:
    return Statement(
        "UPDATE inbox SET attempts = attempts + 1, state = ? WHERE id = ?",
        ("aside" if for_good else "waiting", letter.id),
    )


def forget_old(now: float) -> Statement:
    return Statement(
        "DELETE FROM inbox WHERE state != 'waiting' AND received_at < ?", (now - _REMEMBERED,)
    )
