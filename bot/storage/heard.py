"""What each fighter's message last said. A reaction arrives as an edit that says the same."""

from typing import NamedTuple
from zlib import crc32

from bot.storage.database import Database, Statement
from rules.engine.post import Part


class Heard(NamedTuple):
    user: int
    checksum: int


def checksum(part: Part | None) -> int:
    return crc32(ascii((part.text, part.masked)).encode()) if part else 0


async def recall(db: Database, fight: int, message_id: int) -> Heard | None:
    sql = "SELECT user, checksum FROM heard_messages WHERE fight = ? AND message_id = ?"
    row = await db.row(sql, fight, message_id)
    return row and Heard(*row)


def keep(fight: int, message_id: int, user: int, part: Part | None) -> Statement:
    values = (fight, message_id, user, checksum(part))
    return Statement("INSERT OR REPLACE INTO heard_messages VALUES (?, ?, ?, ?)", values)


def forget(fight: int) -> Statement:
    return Statement("DELETE FROM heard_messages WHERE fight = ?", (fight,))
